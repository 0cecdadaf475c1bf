package store

import (
	"slices"

	"github.com/heurtune/heurtune/tuner"
)

// allowedWeights is how many weights of candidates a run keeps: 4 MiB. They would
// be nearly all of a large run, and no result, report or export needs them.
const allowedWeights = 1 << 19

// withinAllowance leaves out the candidates' weights from the generation on that
// takes the run past allowedWeights. The checkpoint is the last generation's.
func withinAllowance(generations []tuner.Generation, checkpoint tuner.Checkpoint) []tuner.Generation {
	generations = slices.Clone(generations)
	candidates := checkpoint.Candidates
	for i := len(generations) - 1; i >= 0 && candidates > allowedWeights/max(len(checkpoint.Recommended), 1); i-- {
		bare := slices.Clone(generations[i].Candidates)
		for j := range bare {
			bare[j].Weights = nil
		}
		generations[i].Candidates, candidates = bare, candidates-len(bare)
	}
	return generations
}
