package synthetic

import (
	"context"
	"math"
	"slices"

	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner/internal/cube"
)

// Polished returns problems whose start is at the optimum or near it.
func Polished() []*Problem {
	return append(Engines(),
		table("tables", "condition 1,000, steeper on one side; a fifth to gain", 0.04, 80, lopsided),
		table("cliffs", "condition 1,000, far steeper on one side; a tenth to gain", 0.02, 90, func(x float64) float64 { return lopsided(4 * x) }),
	)
}

// Engines returns the problems in which two sets of weights can play each other.
func Engines() []*Problem {
	return []*Problem{
		engine("peak", "starts at its optimum; condition 10", 8, 0, sum(8, 10, square)),
		engine("peak", "starts at its optimum; condition 100, steeper on one side", 30, 0, turning(sum(30, 100, lopsided))),
		engine("shoulder", "peak-30, with 10 Elo to gain", 30, 0.06, turning(sum(30, 100, lopsided))),
		engine("peak", "starts at its optimum; condition 100, steeper on one side", 20, 0, turning(sum(20, 100, lopsided))),
		engine("shoulder", "peak-20, with 16 Elo to gain", 20, 0.091, turning(sum(20, 100, lopsided))),
	}
}

// table has many good weights, and noise like that of 2048.
func table(name, summary string, distance, startScore float64, cost func(float64) float64) *Problem {
	const n, games = 200, 100_000
	p := place(n, Problem{
		Name: name, Summary: summary, SmallBudget: games, LargeBudget: games,
		loss: turning(sum(n, 1000, cost)), payoff: levelling(100, startScore), noise: skewed(0.5), shared: 0.1,
	})
	p.startNear(distance)
	p.setLoss(p.loss)
	return p
}

// engine is a simulated chess engine whose loss is in Elo. A game is a pair
// against the start weights. A weight that is off by a tenth of its range costs
// 1 Elo on average.
func engine(name, summary string, n int, distance float64, l loss) *Problem {
	const pairs = 30_000
	p := place(n, Problem{Name: name, Summary: summary, SmallBudget: pairs, LargeBudget: pairs, loss: l, noise: pairOfGames})
	p.startNear(distance)
	p.unit = l(slices.Repeat([]float64{0.1}, n)) / float64(n)
	start := p.Loss(p.space.Starts())
	p.payoff = func(loss float64) float64 { return eloScore(start - loss) }
	p.Duel = func(first, second []float64, seed uint64) float64 {
		return pairOfGames(eloScore(p.Loss(second)-p.Loss(first)), cube.Random(seed, Identity(first)).NormFloat64())
	}
	return p
}

// SelfPlay returns a problem that has a Duel as a game in which candidates play each other.
func (p *Problem) SelfPlay() heuristics.Game { return selfPlay{player{p}} }

type selfPlay struct{ player }

func (g selfPlay) Info() heuristics.Info {
	info := g.player.Info()
	info.Opponent, info.Symmetric, info.Level = heuristics.OpponentSelf, true, 0.5
	return info
}

func (g selfPlay) NewPlayer() heuristics.Player { return g }

func (g selfPlay) Play(ctx context.Context, jobs []heuristics.Job, outcomes []heuristics.Outcome) error {
	for _, job := range jobs {
		for i, seed := range job.Seeds {
			outcomes[i] = heuristics.Outcome{Score: g.Duel(job.Weights, job.Opponent(seed), seed), Moves: 1}
		}
		outcomes = outcomes[len(job.Seeds):]
	}
	return ctx.Err()
}

func eloScore(lead float64) float64 { return 1 / (1 + math.Pow(10, -lead/400)) }

// startNear puts each start this share of its range to one side of the optimum.
func (p *Problem) startNear(distance float64) {
	stream := rng.New(uint64(len(p.space)), 2)
	for i := range p.space {
		w := &p.space[i]
		w.Start = p.optimum[i] + float64(2*stream.IntN(2)-1)*distance*(w.Max-w.Min)
	}
}
