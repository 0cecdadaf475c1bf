package tuner_test

import (
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/heurtune/heurtune/tuner"
)

// pacedRun plays 1,000 generations of 2.4 ms on synctest's clock. It returns
// the time taken, and the most generations that a crash would have lost.
func pacedRun(t *testing.T, costly bool, syncTime time.Duration) (took time.Duration, mostAtRisk int) {
	synctest.Test(t, func(t *testing.T) {
		game, journal := newHill(), &diary{syncTime: syncTime}
		game.info.Costly, game.onGame = costly, func() { time.Sleep(100 * time.Microsecond) }
		search := newSearch(game, journal, 1)
		search.Budget.Games = 1000 * gamesPerGeneration
		var finished atomic.Int64
		search.OnProgress = func(p tuner.Progress) { finished.Store(int64(p.Generation)) }
		journal.onCommit = func() { mostAtRisk = max(mostAtRisk, int(finished.Load())-len(journal.generations)) }
		began := time.Now()
		mustRun(t, search, tuner.Saved{})
		took = time.Since(began)
		for i, generation := range journal.generations {
			if generation.Number != i+1 {
				t.Fatalf("generation %d is stored in place %d", generation.Number, i+1)
			}
		}
		if len(journal.generations) != 1000 || journal.Checkpoint.Generation != 1000 {
			t.Errorf("%d generations are stored, and checkpoint %d", len(journal.generations), journal.Checkpoint.Generation)
		}
	})
	return took, mostAtRisk
}

func TestASlowDiskDoesNotSetThePaceOfQuickGenerations(t *testing.T) {
	if took, atRisk := pacedRun(t, false, 40*time.Millisecond); took > 2600*time.Millisecond || atRisk > 60 {
		t.Errorf("2.4 s of games took %v, with %d generations at risk", took, atRisk)
	}
}

func TestTheSearchWaitsForAStalledDisk(t *testing.T) {
	if _, atRisk := pacedRun(t, false, time.Minute); atRisk > 840 {
		t.Errorf("%d generations, over two seconds' worth, were at risk", atRisk)
	}
}

func TestCostlyGenerationsAreWrittenAtOnce(t *testing.T) {
	if _, atRisk := pacedRun(t, true, time.Millisecond); atRisk != 1 {
		t.Errorf("%d generations were at risk", atRisk)
	}
}

func TestAFullJournalStopsTheRun(t *testing.T) {
	journal := &diary{room: 3}
	if _, err := tuner.Run(t.Context(), newSearch(newHill(), journal, 2), tuner.Saved{}); !errors.Is(err, errFull) || journal.Result != nil {
		t.Errorf("got %v, and the result %v", err, journal.Result)
	}
}
