//go:build unix

package external

import (
	"fmt"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/internal/gametest"
	"github.com/heurtune/heurtune/tuner"
)

// ownTime is the CPU time of this process, without that of its children.
func ownTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func warmPool(b *testing.B, game heuristics.Game, workers int, jobs []heuristics.Job) (evaluate func()) {
	pool := tuner.NewPool(game, workers)
	b.Cleanup(func() { _ = pool.Close() })
	evaluate = func() {
		err := pool.Evaluate(b.Context(), jobs, func(piece tuner.Piece) {
			if failure := piece.Outcomes[0].Failure; failure != nil {
				b.Error(failure)
			}
		})
		if err != nil {
			b.Fatal(err)
		}
	}
	evaluate()
	return evaluate
}

// BenchmarkOwnCost reports the CPU time that the tuner's side of jsonl spends
// on a game, with ten weights and a program that answers at once.
func BenchmarkOwnCost(b *testing.B) {
	space := slices.Clone(botSpace)
	for len(space) < 10 {
		space = append(space, heuristics.Weight{Name: fmt.Sprint("weight_", len(space)), Max: 1})
	}
	for _, seeds := range []int{1, 10, 100} {
		b.Run(fmt.Sprint("seeds=", seeds), func(b *testing.B) {
			game := fixtureOf(b, space, botProgram("jsonl", "honest", "timeout=30s"))
			var jobs []heuristics.Job
			for candidate := range uint64(50) {
				jobs = append(jobs, gametest.Job(game, gametest.RandomWeights(space, candidate), seeds))
			}
			evaluate, before := warmPool(b, game, 2, jobs), ownTime()
			for b.Loop() {
				evaluate()
			}
			b.ReportMetric(float64((ownTime()-before).Microseconds())/float64(b.N*heuristics.CountGames(jobs)), "own-µs/game")
		})
	}
}

// BenchmarkUnevenGames reports the share of eight workers' time that goes into
// games of 2 ms and 200 ms. The games sleep, so it needs no eight cores.
func BenchmarkUnevenGames(b *testing.B) {
	const workers = 8
	game := newFixture(b, "jsonl", "uneven")
	jobs := slices.Repeat([]heuristics.Job{gametest.Job(game, botSpace.Starts(), 50)}, 24)
	var played time.Duration
	for _, seed := range jobs[0].Seeds {
		played += unevenLength(seed) * time.Duration(len(jobs))
	}
	evaluate := warmPool(b, game, workers, jobs)
	for b.Loop() {
		evaluate()
	}
	b.ReportMetric(100*played.Seconds()*float64(b.N)/(workers*b.Elapsed().Seconds()), "%busy")
}
