package tuner

import (
	"cmp"
	"math"
	"slices"
)

// record begins the record of the generation that these candidates have just played.
func (r *run) record(candidates []Candidate) Generation {
	generation := Generation{Overview: Overview{Number: r.checkpoint.Generation + 1, Games: r.checkpoint.Games}, Candidates: candidates}
	for _, candidate := range candidates {
		if generation.Games += candidate.Games; candidate.Failure != nil {
			generation.Failures++
		}
	}
	return generation
}

func newCandidate(l *outcomeList) Candidate {
	candidate := Candidate{Weights: l.weights, Games: l.asked, Failure: l.failure}
	if l.failure == nil {
		candidate.Mean = meanScore(l)
	}
	return candidate
}

// populationScore uses only the seeds that every candidate played, since a
// race gives the later ones to the lucky.
func populationScore(survivors []*outcomeList) (mean float64) {
	shared := math.MaxInt
	for _, l := range survivors {
		shared = min(shared, l.reviewed)
	}
	var means []float64
	for _, l := range survivors {
		if sum, scored := l.total(shared); scored > 0 {
			means = append(means, sum/float64(scored))
		}
	}
	for _, each := range means {
		mean += each / float64(len(means))
	}
	return mean
}

// meanScore takes a list that has survived, and so has at least one score.
func meanScore(l *outcomeList) float64 {
	sum, scored := l.total(l.reviewed)
	return sum / float64(scored)
}

// allAlike reports whether no seed told any candidate from the first.
func allAlike(lists []*outcomeList) bool {
	for _, l := range lists {
		if l.failure != nil {
			return false
		}
		for at := range l.reviewed {
			first, hasFirst := lists[0].score(at)
			if score, ok := l.score(at); ok && hasFirst && score != first {
				return false
			}
		}
	}
	return true
}

// recentScore averages over about the last eighth of the games played.
func recentScore(last Checkpoint, latest Overview) float64 {
	share := min(8*float64(latest.Games-last.Games)/float64(latest.Games), 1)
	return (1-share)*last.Score + share*latest.Score
}

// leader returns the best of the candidates that lasted longest in the race.
// One candidate at least has not failed.
func (r *run) leader(candidates []Candidate) Candidate {
	lasted := func(c Candidate) int {
		if c.Failure != nil {
			return -1
		}
		return c.Games
	}
	return slices.MaxFunc(candidates, func(a, b Candidate) int {
		return cmp.Or(cmp.Compare(lasted(a), lasted(b)), cmp.Compare(merit(r.info, a.Mean), merit(r.info, b.Mean)))
	})
}
