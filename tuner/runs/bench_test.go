package runs_test

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/runs"
)

// BenchmarkBusyWorkers plays a default run of 2048, from making its folder to
// writing its report, on more cores than the machine has. Games take
// simulated time, and all other code takes the time that it really does.
//
// A worker is busy while it has a game, even with most slots empty. So the
// speed-up is reported too, over a worker that only plays and has full slots.
// Other load on the machine lengthens the real parts, and lowers both figures.
func BenchmarkBusyWorkers(b *testing.B) {
	config, err := runs.Load("2048", nil)
	check(err)
	game, err := config.NewGame()
	check(err)
	played := &recording{Evaluator: tuner.NewPool(game, 1)}
	tuneOn(b, config, played)
	for _, workers := range []int{1, 2, 16} {
		b.Run(fmt.Sprint(workers), func(b *testing.B) {
			m, outputs := newMachine(game, workers), time.Duration(0)
			for b.Loop() {
				m.rounds, m.stepTimes = played.rounds, timeSteps(b, game)
				m.since = time.Now()
				tuneOn(b, config, m)
				outputs += time.Since(m.since)
			}
			total, busy := float64(m.serial+m.parallel+outputs), 100*float64(m.busy)/float64(workers)
			b.ReportMetric(total/float64(b.N), "ns/op")
			b.ReportMetric(busy/total, "%busy")
			b.ReportMetric(busy/float64(m.serial+m.parallel), "%busy-to-last-game")
			b.ReportMetric(float64(m.ideal)/total, "speed-up")
		})
	}
}

func tuneOn(b *testing.B, config configs.Config, evaluator tuner.Evaluator) {
	run, err := runs.Create(b.TempDir(), config)
	check(err)
	_, err = run.Complete(b.Context(), evaluator, runs.Observer{OnProgress: func(tuner.Progress) {}})
	check(err)
	check(run.Close())
}

// recording keeps the outcomes of each round, by job.
type recording struct {
	tuner.Evaluator
	rounds [][][]heuristics.Outcome
}

func (r *recording) Evaluate(ctx context.Context, jobs []heuristics.Job, deliver func(tuner.Piece)) error {
	var round [][]heuristics.Outcome
	for _, job := range jobs {
		round = append(round, make([]heuristics.Outcome, len(job.Seeds)))
	}
	r.rounds = append(r.rounds, round)
	return r.Evaluator.Evaluate(ctx, jobs, func(piece tuner.Piece) {
		copy(round[piece.Job][piece.First:], piece.Outcomes)
		deliver(piece)
	})
}

// timeSteps returns the real kernel's nanoseconds for a move in each of so many
// slots. It plays copies of one game, which all end together.
func timeSteps(b *testing.B, game heuristics.Game) []float64 {
	info, player := game.Info(), game.NewPlayer()
	outcomes, medians := make([]heuristics.Outcome, info.Slots), make([]float64, info.Slots+1)
	const repeats = 9
	times := make([][repeats]float64, info.Slots+1)
	for i := range repeats {
		for games := 1; games <= info.Slots; games++ {
			job, began := heuristics.Job{Weights: info.Space.Starts(), Seeds: slices.Repeat([]uint64{1}, games)}, time.Now()
			check(player.Play(b.Context(), []heuristics.Job{job}, outcomes[:games]))
			times[games][i] = float64(time.Since(began)) / float64(outcomes[0].Moves)
		}
	}
	for games, each := range times {
		slices.Sort(each[:])
		medians[games] = each[repeats/2]
	}
	return medians
}
