//go:build unix

package external

import (
	"fmt"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/internal/gametest"
	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/tuner"
)

// cpuTime is the CPU time of this process, or of the children that it has waited for.
func cpuTime(who int) time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(who, &usage)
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
			evaluate, before := warmPool(b, game, 2, jobs), cpuTime(syscall.RUSAGE_SELF)
			for b.Loop() {
				evaluate()
			}
			b.ReportMetric(float64((cpuTime(syscall.RUSAGE_SELF)-before).Microseconds())/float64(b.N*heuristics.CountGames(jobs)), "own-µs/game")
		})
	}
}

// BenchmarkClose reports the CPU time that closing takes for each worker, which
// should not grow with their number. It includes the whole life of the bots.
func BenchmarkClose(b *testing.B) {
	both := func() time.Duration { return cpuTime(syscall.RUSAGE_SELF) + cpuTime(syscall.RUSAGE_CHILDREN) }
	for name, script := range map[string]string{"alone": shellBot, "engine": "sleep 600 >/dev/null 2>&1 &\n" + shellBot} {
		for _, workers := range []int{8, 32, 128} {
			b.Run(fmt.Sprint(name, "/workers=", workers), func(b *testing.B) {
				game := fixtureOf(b, botSpace, option.Values{"command": option.List("sh", "-c", script)})
				var spent time.Duration
				for b.Loop() {
					players := make([]heuristics.Player, workers)
					for i := range players {
						players[i] = game.NewPlayer()
						playOnce(b, players[i], startJob(1))
					}
					var closing sync.WaitGroup
					spent -= both()
					for _, player := range players {
						closing.Go(func() { _ = player.Close() })
					}
					closing.Wait()
					spent += both()
				}
				b.ReportMetric(spent.Seconds()*1000/float64(b.N*workers), "cpu-ms/worker")
			})
		}
	}
}

// BenchmarkNewProcess plays each game in a new process that does next to nothing.
func BenchmarkNewProcess(b *testing.B) {
	for name, program := range map[string]option.Values{
		"restart": {"command": option.List("sh", "-c", shellBot), "restart": option.Bool(true)},
		"clop":    {"command": option.List("sh", "-c", "echo W"), "protocol": option.Text("clop")},
	} {
		b.Run(name, func(b *testing.B) {
			player := fixtureOf(b, botSpace, program).NewPlayer()
			for x := 0.0; b.Loop(); x++ {
				playOnce(b, player, heuristics.Job{Weights: []float64{x, 0}, Seeds: []uint64{1}})
			}
			_ = player.Close()
		})
	}
}

// shellBot answers requests for one game, and starts much faster than the test binary.
const shellBot = `while read -r _ id _; do echo "{\"id\": $id \"scores\": [1]}"; done`

func playOnce(b *testing.B, player heuristics.Player, job heuristics.Job) {
	outcomes := make([]heuristics.Outcome, 1)
	if err := player.Play(b.Context(), []heuristics.Job{job}, outcomes); err != nil || outcomes[0].Failure != nil {
		b.Error(err, outcomes[0].Failure)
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
