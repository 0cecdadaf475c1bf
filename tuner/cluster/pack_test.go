package cluster

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner/internal/batch"
)

// simulate hands each task to the core that is free first, and returns the
// round's length in games, and the number of tasks.
func simulate(s sizer, games, cores int) (length, tasks int) {
	loads := make([]int, cores)
	for left := games; left > 0; tasks++ {
		size := min(s.games(left, games, cores), left)
		loads[slices.Index(loads, slices.Min(loads))] += size
		left -= size
	}
	return slices.Max(loads), tasks
}

func TestSlowGamesKeepEveryCoreBusy(t *testing.T) {
	for games := 1; games < 1000; games++ {
		if length, _ := simulate(sizer{smallest: 1, gameTime: 100 * time.Millisecond}, games, 64); length != (games+63)/64 {
			t.Fatalf("%d games on 64 cores take as long as %d", games, length)
		}
	}
}

func TestFastGamesTravelInBulk(t *testing.T) {
	length, tasks := simulate(sizer{smallest: 16, gameTime: 20 * time.Microsecond}, 10_000, 4)
	if length > 2750 || tasks > 25 {
		t.Errorf("10,000 games on 4 cores take as long as %d, in %d tasks", length, tasks)
	}
	if _, tasks := simulate(sizer{smallest: 16, gameTime: time.Second}, 160, 2); tasks != 10 {
		t.Errorf("160 games in batches of 16 make %d tasks", tasks)
	}
}

func TestOnlyEvenGamesGoOutInWholeShares(t *testing.T) {
	for _, c := range []struct {
		milliseconds      []time.Duration
		games, wantedSize int
	}{
		{[]time.Duration{100, 103, 101}, 192, 3},
		{[]time.Duration{100, 103, 101}, 6400, 2}, // a share would take too long
		{[]time.Duration{100, 70}, 192, 1},        // two kinds of machine
		{[]time.Duration{100, 100, 100, 100, 100, 160}, 192, 1},
	} {
		s := sizer{smallest: 1}
		for _, took := range slices.Repeat(c.milliseconds, 50) {
			s.observe(1, took*time.Millisecond)
		}
		if size := s.games(c.games, c.games, 64); size != c.wantedSize {
			t.Errorf("%+v: got %d", c, size)
		}
	}
}

func TestTheEstimateRisesAtOnceAndFallsSlowly(t *testing.T) {
	var s sizer
	s.observe(10, 80*time.Second)
	if s.observe(10, 40*time.Second); s.gameTime != 7*time.Second {
		t.Errorf("got %v", s.gameTime)
	}
}

func TestPackedTasksAndTheirLargestAnswersFit(t *testing.T) {
	widest := heuristics.Outcome{Score: -0.0000012345678901234567, Moves: math.MaxUint32, Detail: math.MaxUint64}
	noise := strings.Repeat("\x00", 300)
	failed := heuristics.Outcome{Failure: &heuristics.Failure{Seed: math.MaxInt32, Reason: noise, Output: noise, Timeout: true}}
	rapid.Check(t, func(t *rapid.T) {
		jobs := makeJobs(rapid.IntRange(1, 12).Draw(t, "jobs"), rapid.IntRange(1, 100).Draw(t, "games"))
		limit, seen := rapid.IntRange(1400, 20_000).Draw(t, "limit"), 0
		tasks, err := pack(batch.NewCutter(jobs).Cut(math.MaxInt), limit)
		if err != nil {
			t.Fatal(err)
		}
		for _, p := range tasks {
			a := answer{Name: strings.Repeat("n", 80), Took: math.MaxInt64, Results: make([]result, len(p.Jobs))}
			for i, job := range p.Jobs {
				if place := p.Places[i]; place.Job*len(jobs[0].Seeds)+place.First != seen || job.Seeds[0] != jobs[0].Seeds[place.First] {
					t.Fatalf("game %d is placed at %+v", seen, place)
				}
				seen += len(job.Seeds)
				a.Results[i] = newResult(append(slices.Repeat([]heuristics.Outcome{widest}, len(job.Seeds)-1), failed))
			}
			if size := len(a.encode(limit)); len(p.data) > limit || size > limit {
				t.Fatalf("a task of %d bytes has an answer of %d", len(p.data), size)
			}
		}
		if seen != heuristics.CountGames(jobs) {
			t.Fatalf("%d games are packed", seen)
		}
	})
}
