package tuner

import (
	"cmp"
	"math"
	"slices"

	"github.com/heurtune/heurtune/heuristics"
)

// record describes the generation that sheets have just played.
func (r *run) record(sheets []*sheet) Generation {
	generation := Generation{
		Overview:   Overview{Number: r.checkpoint.Generation + 1, Games: r.checkpoint.Games, Elapsed: r.elapsed()},
		Candidates: make([]Candidate, len(sheets)),
	}
	for i, s := range sheets {
		candidate := Candidate{Weights: s.weights, Games: len(s.outcomes), Failure: s.failure}
		if s.failure != nil {
			generation.Failures++
		} else {
			candidate.Mean = meanScore(s.outcomes)
		}
		generation.Candidates[i] = candidate
		generation.Games += candidate.Games
	}
	generation.Score = populationScore(sheets)
	return generation
}

// populationScore uses only the seeds that every candidate played, since a
// race gives the later ones to the lucky.
func populationScore(sheets []*sheet) (mean float64) {
	scored := slices.DeleteFunc(slices.Clone(sheets), func(s *sheet) bool { return s.failure != nil })
	shared := math.MaxInt
	for _, s := range scored {
		shared = min(shared, len(s.outcomes))
	}
	for _, s := range scored {
		mean += meanScore(s.outcomes[:shared]) / float64(len(scored))
	}
	return mean
}

func meanScore(outcomes []heuristics.Outcome) float64 {
	total := 0.0
	for _, outcome := range outcomes {
		total += outcome.Score
	}
	return total / float64(len(outcomes))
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
