package synthetic

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/tuner/internal/cube"
)

// loss is zero where all offsets from the optimum are zero, and never negative.
type loss func(offsets []float64) float64

// sum adds a cost for each axis; the first counts condition times the last.
func sum(n int, condition float64, cost func(float64) float64) loss {
	importance := floats.LogSpan(make([]float64, n), condition, 1)
	return func(offsets []float64) float64 {
		total := 0.0
		for i, offset := range offsets {
			total += importance[i] * cost(offset)
		}
		return total
	}
}

func square(x float64) float64 { return x * x }

// lopsided rises steeply on one side and gently on the other.
func lopsided(x float64) float64 { return math.Expm1(5*x) - 5*x }

// turning is inner with every other axis reversed, so that the steep sides of a
// lopsided loss do not all face one way.
func turning(inner loss) loss {
	return func(offsets []float64) float64 {
		turned := slices.Clone(offsets)
		for i := 0; i < len(turned); i += 2 {
			turned[i] = -turned[i]
		}
		return inner(turned)
	}
}

// terraced is flat but for steps.
func terraced(x float64) float64 { return math.Floor(math.Abs(x) * 12) }

// rippled has a local optimum every eighth of the range.
func rippled(x float64) float64 { return x*x + 0.01*(1-math.Cos(16*math.Pi*x)) }

// valley is Rosenbrock's function, on axes of this width.
func valley(width float64) loss {
	return func(offsets []float64) float64 {
		total := 0.0
		for i := range len(offsets) - 1 {
			x, next := 1+width*offsets[i], 1+width*offsets[i+1]
			total += 100*square(next-x*x) + square(x-1)
		}
		return total
	}
}

// ratios depends only on the direction of the weights, as a linear evaluation
// function does. best is the optimum, measured from all weights being zero.
func ratios(best []float64, inner loss) loss {
	return func(offsets []float64) float64 {
		x := floats.AddTo(make([]float64, len(best)), best, offsets)
		floats.Scale(floats.Norm(best, 2)/max(floats.Norm(x, 2), 1e-12), x)
		floats.Sub(x, best)
		return inner(x)
	}
}

// rotated turns inner's axes at random, so that all weights interact.
func rotated(n int, inner loss) loss {
	random := cube.Random(rng.Derive(uint64(n)), 0)
	axes := make([][]float64, n)
	for i := range axes {
		axes[i] = cube.Normal(n, random)
		for _, earlier := range axes[:i] {
			floats.AddScaled(axes[i], -floats.Dot(axes[i], earlier), earlier)
		}
		floats.Scale(1/floats.Norm(axes[i], 2), axes[i])
	}
	return func(offsets []float64) float64 {
		turned := make([]float64, n)
		for i, axis := range axes {
			turned[i] = floats.Dot(axis, offsets)
		}
		return inner(turned)
	}
}
