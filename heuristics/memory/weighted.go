package memory

import (
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/memory/internal/exact"
)

// features describe a position, each from -1 to 1.
type features [3]float64

var featureDocs = [len(features{})]struct{ name, meaning string }{
	{"bias", "1"},
	{"parity", "1 if n + k is even, else -1, with n pairs left and k single cards known"},
	{"known", "2k/n - 1"},
}

func describe(n, k int) features {
	return features{1, float64(1 - (n+k)%2*2), float64(2*k-n) / float64(n)}
}

// weightedSpace starts at 0, where all moves tie and the 2-move is made.
func weightedSpace(players int) (space heuristics.Space) {
	for _, move := range []struct{ name, label string }{{"pass", "0-move"}, {"one", "1-move"}} {
		for _, feature := range featureDocs {
			space = append(space, heuristics.Weight{
				Name: move.name + "_" + feature.name, Meaning: "in the " + move.label + "'s score: " + feature.meaning,
				Min: -1, Max: 1, Fixed: players == 1 && move.name == "pass",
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
