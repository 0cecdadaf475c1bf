package tuner

import (
	"cmp"
	"math"
	"slices"

	"github.com/heurtune/heurtune/tuner/stats"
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
			for _, outcome := range s.outcomes {
				candidate.Mean += outcome.Score / float64(len(s.outcomes))
			}
		}
		generation.Candidates[i] = candidate
		generation.Games += candidate.Games
	}
	population := populationScore(sheets)
	generation.Score, generation.Stderr = population.Mean, population.Stderr
	return generation
}

// populationScore uses only the seeds that every candidate played, since a
// race gives the later ones to the lucky. The seed is the unit of sampling,
// because games on one seed are not independent.
func populationScore(sheets []*sheet) stats.Estimate {
	scored := slices.DeleteFunc(slices.Clone(sheets), func(s *sheet) bool { return s.failure != nil })
	if len(scored) == 0 {
		return stats.Estimate{}
	}
	shared := math.MaxInt
	for _, s := range scored {
		shared = min(shared, len(s.outcomes))
	}
	var bySeed stats.Sample
	for seed := range shared {
		mean := 0.0
		for _, s := range scored {
			mean += s.outcomes[seed].Score / float64(len(scored))
		}
		bySeed.Add(mean)
	}
	return bySeed.Estimate()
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
