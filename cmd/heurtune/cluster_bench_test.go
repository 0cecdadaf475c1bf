package main

import (
	"fmt"
	"testing"
	"time"

	"github.com/heurtune/heurtune/store"
)

// timeTune returns how long a tune command takes, from its start to its end.
func (s site) timeTune(arguments string) float64 {
	began := time.Now()
	tune := s.start("tune " + arguments + " --out " + s.TempDir())
	<-tune.ended
	tune.exits(0)
	return time.Since(began).Seconds()
}

// startWorkers starts one-core workers, and waits until each is connected or waiting to be.
func (s site) startWorkers(count int, arguments string) {
	var workers []node
	for range count {
		workers = append(workers, s.with("GOMAXPROCS=1").start("worker --workers 1 "+arguments))
	}
	for _, worker := range workers {
		worker.await("waiting for")
	}
}

// BenchmarkClusterAgainstLocalCores times the same run on two local cores and
// on two one-core workers.
func BenchmarkClusterAgainstLocalCores(b *testing.B) {
	const config = "2048-deep"
	s := newSite(b)
	address := s.freeAddress()
	s.startWorkers(2, "--nats "+address)
	var local, remote float64
	for b.Loop() {
		local += s.timeTune(config + " --workers 2")
		remote += s.timeTune(config + " --workers 0 --listen " + address)
	}
	b.ReportMetric(local/float64(b.N), "local-s")
	b.ReportMetric(100*(remote/local-1), "%-slower")
}

// BenchmarkClusterOfSleepers compares a whole run on 64 worker processes, whose
// program sleeps 100 ms a game, with 640 games a second.
// The short run shows what starting and ending 64 programs costs. Without
// noise, the search plays generations that are too small for so many workers.
func BenchmarkClusterOfSleepers(b *testing.B) {
	for _, noise := range []int{20, 0} {
		for _, games := range []int{10_000, 40_000} {
			b.Run(fmt.Sprintf("noise-%d/%d", noise, games), func(b *testing.B) { benchmarkSleepers(b, noise, games) })
		}
	}
}

func benchmarkSleepers(b *testing.B, noise, games int) {
	const workers, holdout, pause = 64, 640, 100 * time.Millisecond
	s := newSite(b, "BOT_SLEEP="+pause.String(), fmt.Sprint("BOT_NOISE=", noise))
	address := s.freeAddress()
	s.startWorkers(workers, "bot.yaml --nats "+address)
	var played int
	for b.Loop() {
		folder := b.TempDir()
		s.start(fmt.Sprintf("tune bot.yaml --set budget.games=%d --set holdout.games=%d --workers 0 --listen %s --out %s",
			games, holdout, address, folder)).exits(0)
		snapshot, err := store.Read(folder)
		s.check(err)
		played += snapshot.Checkpoint.Games + 2*holdout
	}
	rate := float64(played) / b.Elapsed().Seconds()
	b.ReportMetric(rate, "games/s")
	b.ReportMetric(100*rate*pause.Seconds()/workers, "%-of-ideal")
}
