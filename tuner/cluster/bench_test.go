package cluster

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner"
)

// BenchmarkCeiling plays games that take no time, so it measures what the
// cluster itself costs, with coordinator, server and workers in one process.
// heap-MB must not depend on -benchtime.
func BenchmarkCeiling(b *testing.B) {
	for _, games := range []int{1, 1000} {
		b.Run(fmt.Sprintf("%d-games-a-task", games), func(b *testing.B) {
			const workers = 64
			c, _ := host(b, Options{}, Run{Game: fakeGame{batch: games}})
			for range workers {
				startWorker(b, Worker{URL: c.URL()}, fakeGame{})
			}
			eventually(b, "the workers", func() bool { return c.Workers() == workers })
			jobs := makeJobs(workers, games) // a core's share is one job, and so is a task
			for b.Loop() {
				if err := c.Evaluate(b.Context(), jobs, func(tuner.Piece) {}); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(c.nextID-1)/b.Elapsed().Seconds(), "tasks/s")
			b.ReportMetric(float64(b.N*heuristics.CountGames(jobs))/b.Elapsed().Seconds(), "games/s")
			var memory runtime.MemStats
			runtime.GC()
			runtime.GC() // the second empties sync.Pools
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.HeapAlloc)/1e6, "heap-MB")
		})
	}
}
