package ga

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/internal/cube"
)

// landscape is a loss on the cube, searched from one coordinate on every axis.
type landscape struct {
	numbers     int
	options     []int // of the choices, which come after the numbers
	start       float64
	loss        func(x []float64) float64
	noise       func(random *rand.Rand) float64
	generations int
	// most is the highest median loss that may be left, as a share of the start's.
	most float64
}

func bowl(numbers int, best float64) func([]float64) float64 {
	return func(x []float64) (loss float64) {
		for _, coordinate := range x[:numbers] {
			loss += square(coordinate - best)
		}
		return loss
	}
}

func normal(deviation float64) func(*rand.Rand) float64 {
	return func(random *rand.Rand) float64 { return deviation * random.NormFloat64() }
}

func (l landscape) medianLoss(t *testing.T) float64 {
	t.Helper()
	problem := tuner.Problem{Start: slices.Repeat([]float64{l.start}, l.numbers), Steps: make([]float64, l.numbers+len(l.options))}
	for _, n := range l.options {
		problem.Start = append(problem.Start, 0.5/float64(n))
		problem.Options = append(make([]int, l.numbers), l.options...)
	}
	var losses []float64
	for run := range uint64(7) {
		o, err := newOptimizer(problem, option.NewReader("search", nil))
		if err != nil {
			t.Fatal(err)
		}
		random := cube.Random(run, 0)
		for generation := 1; generation <= l.generations; generation++ {
			evolveSeeded(o.(*optimizer), generation, 1000*run+uint64(generation), func(x []float64) float64 { return l.noise(random) - l.loss(x) })
		}
		losses = append(losses, l.loss(o.Recommend())/l.loss(problem.Start))
	}
	return median(losses)
}

func TestHardLandscapes(t *testing.T) {
	for name, l := range map[string]landscape{
		"an optimum near the far bounds": {numbers: 20, start: 0.1, loss: bowl(20, 0.9), noise: normal(0.01), generations: 25, most: 0.003},
		"good weights in wide bounds": {
			numbers: 160, start: 0.49, generations: 30, most: 1, noise: normal(0.1),
			loss: func(x []float64) float64 { return 1 - 1/(1+10*bowl(160, 0.5)(x)) },
		},
		"a wall behind the optimum": {
			numbers: 5, start: 0.5, generations: 150, most: 0.001, noise: normal(0),
			loss: func(x []float64) (loss float64) {
				for _, coordinate := range x {
					loss += square(math.Pow(10, 8*coordinate-4) - 30)
				}
				return loss
			},
		},
		"outliers": {
			numbers: 8, start: 0.3, loss: bowl(8, 0.6), generations: 40, most: 0.05,
			noise: func(random *rand.Rand) float64 {
				if random.IntN(20) == 0 {
					return 100 * random.NormFloat64()
				}
				return 0.1 * random.NormFloat64()
			},
		},
		"choices without effect": {
			numbers: 5, options: slices.Repeat([]int{4}, 6), start: 0.3, loss: bowl(5, 0.6), noise: normal(0.05), generations: 40, most: 0.01,
		},
		"one bad option, the start's, among equals": {
			numbers: 1, options: []int{20}, start: 0.5, noise: normal(1), generations: 100, most: 0,
			loss: func(x []float64) float64 { return max(1-math.Floor(20*x[1]), 0) },
		},
	} {
		if loss := l.medianLoss(t); loss > l.most {
			t.Errorf("%s: %.3g of the loss is left, want %g at most", name, loss, l.most)
		}
	}
}
