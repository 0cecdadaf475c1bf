package batch

import (
	"slices"
	"testing"
	"time"

	"github.com/heurtune/heurtune/heuristics"
)

func cutterOf(games int) *Cutter {
	return NewCutter([]heuristics.Job{{Seeds: make([]uint64, games)}})
}

// simulate hands each batch to the worker that is free first, and returns the
// round's length in games, and the number of batches.
func simulate(s Sizer, games, workers int) (length, batches int) {
	loads := make([]int, workers)
	for cutter := cutterOf(games); cutter.Left() > 0; batches++ {
		loads[slices.Index(loads, slices.Min(loads))] += s.Next(cutter, workers).Games
	}
	return slices.Max(loads), batches
}

func TestSlowGamesKeepEveryWorkerBusy(t *testing.T) {
	for _, limits := range []Limits{Local, Remote} {
		for games := 1; games < 1000; games++ {
			if length, _ := simulate(Sizer{Limits: limits, gameTime: 100 * time.Millisecond}, games, 64); length != (games+63)/64 {
				t.Fatalf("%+v: %d games on 64 workers take as long as %d", limits, games, length)
			}
		}
	}
}

func TestFastGamesGoOutInBulk(t *testing.T) {
	length, batches := simulate(Sizer{Limits: Remote, Efficient: 16, gameTime: 20 * time.Microsecond}, 10_000, 4)
	if length > 2750 || batches > 25 {
		t.Errorf("10,000 games on 4 workers take as long as %d, in %d batches", length, batches)
	}
	local := Sizer{Limits: Local, gameTime: 20 * time.Microsecond}
	if games := local.Next(cutterOf(10_000), 4).Games; games != 1000 {
		t.Errorf("a local batch has %d games of 20 µs", games)
	}
}

func TestOnlyLocalWorkersDivideTheLastEfficientBatch(t *testing.T) {
	for limits, want := range map[Limits][2]int{Local: {72, 13}, Remote: {80, 9}} {
		if length, batches := simulate(Sizer{Limits: limits, Efficient: 16, gameTime: time.Second}, 144, 2); [2]int{length, batches} != want {
			t.Errorf("%+v: 144 games on 2 workers take as long as %d, in %d batches; want %v", limits, length, batches, want)
		}
	}
}

func TestOnlyEvenGamesGoOutInWholeShares(t *testing.T) {
	for _, c := range []struct {
		limits            Limits
		milliseconds      []time.Duration
		games, wantedSize int
	}{
		{Remote, []time.Duration{100, 103, 101}, 192, 3},
		{Remote, []time.Duration{100, 103, 101}, 6400, 2}, // a share would take too long
		{Remote, []time.Duration{100, 70}, 192, 1},        // two kinds of machine
		{Remote, []time.Duration{100, 100, 100, 100, 100, 160}, 192, 1},
		{Local, []time.Duration{1}, 192, 2},
	} {
		s := Sizer{Limits: c.limits}
		for _, took := range slices.Repeat(c.milliseconds, 100) {
			s.Observe(1, took*time.Millisecond)
		}
		if size := s.Next(cutterOf(c.games), 64).Games; size != c.wantedSize {
			t.Errorf("%+v: got %d", c, size)
		}
	}
}

func TestTheEstimateRisesAtOnceAndFallsSlowly(t *testing.T) {
	var s Sizer
	s.Observe(10, 80*time.Second)
	if s.Observe(10, 40*time.Second); s.gameTime != 7*time.Second {
		t.Errorf("got %v", s.gameTime)
	}
}

func TestAJobThatNeedsABuildGoesToOneMachine(t *testing.T) {
	s := Sizer{Limits: Remote, WholeJobs: true, gameTime: time.Second}
	var jobs []heuristics.Job
	for _, games := range []int{8, 3, 250} {
		jobs = append(jobs, heuristics.Job{Seeds: make([]uint64, games)})
	}
	var sizes []int
	for cutter := NewCutter(jobs); cutter.Left() > 0; {
		sizes = append(sizes, s.Next(cutter, 2).Games)
	}
	if want := []int{8, 3, 100, 100, 50}; !slices.Equal(sizes, want) {
		t.Errorf("got batches of %v, want %v", sizes, want)
	}
}
