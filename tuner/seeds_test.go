package tuner

import (
	"testing"

	"github.com/heurtune/heurtune/heuristics"
)

func TestGamesCanTellHeldOutSeeds(t *testing.T) {
	for p, want := range map[purpose]bool{forSearch: false, forHoldout: true, forMatch: true} {
		for _, seed := range newSeedList(7, 3, p).first(1000) {
			if heuristics.HeldOut(seed) != want {
				t.Fatalf("seed %d of purpose %d: want held out to be %v", seed, p, want)
			}
		}
	}
}
