package main

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/heurtune/heurtune/tuner/internal/cube"
)

// climber steps to both sides of a point along random signs, and moves towards
// the side that scored more.
type climber struct {
	cost int // games for each step
	// gains returns the size of step k of n, from 1, and the share of it by which
	// a difference of the usual size moves the point.
	gains func(k, n float64) (size, rate float64)
	// difference returns how much more plus scores than minus in a step, from 0.
	difference func(ctx context.Context, h *host, step int, plus, minus []float64) (float64, error)
}

// search divides each difference by the root mean square of those so far, so
// that the score's unit does not matter. It averages the last 30% of its points.
func (c climber) search(ctx context.Context, h *host) ([]float64, error) {
	point, random, steps := slices.Clone(h.cube.Start), cube.Random(h.seed, 0), h.budget/c.cost
	signs, total, squares, unaveraged := make([]float64, len(point)), make([]float64, len(point)), 0.0, steps*7/10
	moved := func(distance float64) []float64 {
		return cube.Clip(floats.AddScaledTo(make([]float64, len(point)), point, distance, signs))
	}
	for step := range steps {
		for i := range signs {
			signs[i] = float64(2*random.IntN(2) - 1)
		}
		size, rate := c.gains(float64(step+1), float64(steps))
		difference, err := c.difference(ctx, h, step, moved(size), moved(-size))
		if err != nil {
			return nil, err
		}
		if squares += difference * difference; squares > 0 {
			point = moved(rate * size * difference / math.Sqrt(squares/float64(step+1)))
		}
		if step >= unaveraged {
			floats.AddScaled(total, 1/float64(steps-unaveraged), point)
		}
	}
	return total, nil
}

// fishtestGains is the schedule of Stockfish's fishtest, with c_end a tenth of
// the range and r_end 1/√n.
func fishtestGains(k, n float64) (c, r float64) {
	const alpha, gamma, cEnd, stability = 0.602, 0.101, 0.1, 0.1
	c = cEnd * math.Pow(n/k, gamma)
	a := cEnd * cEnd / math.Sqrt(n) * math.Pow((stability*n+n)/(stability*n+k), alpha)
	return c, a / (c * c)
}

// onSharedSeeds lets both sides play the same seeds, new ones in each step.
func onSharedSeeds(games int, gains func(k, n float64) (size, rate float64)) climber {
	return climber{2 * games, gains, func(ctx context.Context, h *host, step int, plus, minus []float64) (float64, error) {
		means, err := h.play(ctx, step*games, games, plus, minus)
		if err != nil {
			return 0, err
		}
		return means[0] - means[1], nil
	}}
}

// headToHead lets the sides play each other, as fishtest does. A step then costs
// one game, not two, and has half the variance.
func headToHead(ctx context.Context, h *host, step int, plus, minus []float64) (float64, error) {
	seeds, err := h.spend(step, 1, 1)
	if err != nil {
		return 0, err
	}
	return h.duel(h.domain.Values(plus), h.domain.Values(minus), seeds[0]) - 0.5, ctx.Err()
}

// duellingSPSA returns a contender for each multiple of fishtest's size and rate,
// of which the tables show the best.
func duellingSPSA() (settings []contender) {
	for _, size := range []float64{0.7, 1, 1.5} {
		for _, rate := range []float64{0.2, 0.4, 1} {
			c := peer("spsa, head to head", climber{1, func(k, n float64) (float64, float64) {
				c, r := fishtestGains(k, n)
				return size * c, rate * r
			}, headToHead}.search)
			c.setting, c.only = fmt.Sprintf("size ×%v, rate ×%v", size, rate), problem.hasDuel
			settings = append(settings, c)
		}
	}
	return settings
}

// mirroredSteps returns a contender for each constant size and rate, of which
// the tables show the best. It leaves engines to SPSA, since at an optimum the
// best step is none.
func mirroredSteps() (settings []contender) {
	for _, size := range []float64{0.01, 0.02, 0.04, 0.08, 0.16} {
		for _, rate := range []float64{0.001, 0.003, 0.01, 0.03} {
			c := peer("mirrored steps", onSharedSeeds(2, func(_, _ float64) (float64, float64) { return size, rate }).search)
			c.setting, c.only = fmt.Sprintf("size %v, rate %v", size, rate), func(p problem) bool { return p.duel == nil }
			settings = append(settings, c)
		}
	}
	return settings
}
