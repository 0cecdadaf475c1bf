package memory

import (
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/memory/internal/exact"
)

// features describe a position, each from -1 to 1.
type features [3]float64

// The weight of known has the widest range, so that most points of the space
// make a move from some share of known cards on. Those that make it always or
// never form plateaus, on which a search gets stuck.
var featureDocs = [len(features{})]struct {
	name, meaning string
	reach         float64
}{
	{"even", "1 if n + k is even, else 0, with n pairs left and k single cards known", 1},
	{"odd", "1 if n + k is odd, else 0", 1},
	{"known", "2k/n - 1", 3},
}

func describe(n, k int) features {
	odd := float64((n + k) % 2)
	return features{1 - odd, odd, float64(2*k-n) / float64(n)}
}

// weightedSpace starts at 0, where all moves tie and the 2-move is made.
func weightedSpace(players int) (space heuristics.Space) {
	for _, move := range []struct{ name, label string }{{"pass", "0-move"}, {"one", "1-move"}} {
		for _, feature := range featureDocs {
			space = append(space, heuristics.Weight{
				Name: move.name + "_" + feature.name, Meaning: "in the " + move.label + "'s score: " + feature.meaning,
				Min: -feature.reach, Max: feature.reach, Fixed: players == 1 && move.name == "pass",
			})
		}
	}
	return space
}

// weightedScores measures the other moves against the 2-move, which scores 0.
func weightedScores(weights []float64, n, k int) (scores moveScores) {
	position := describe(n, k)
	for i, feature := range position {
		scores[exact.Pass] += float64(weights[i] * feature)
		scores[exact.One] += float64(weights[len(position)+i] * feature)
	}
	return scores
}
