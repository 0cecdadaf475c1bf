// Package choice searches the axes of unordered options. Each option has a
// share of a generation, which grows when its candidates become parents. This is
// population-based incremental learning (Baluja, 1994).
package choice

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/internal/state"
)

// Shares has the shares of all of a problem's options. For a problem without
// choices it does nothing, draws no random number and saves nothing.
type Shares struct{ axes []axis }

type axis struct {
	index  int // in a point
	shares []float64
	floor  float64
	best   int
}

// New returns equal shares, with the start's options as the answer.
func New(problem tuner.Problem) *Shares {
	s := &Shares{}
	for index, n := range problem.Options {
		if n > 0 {
			shares := slices.Repeat([]float64{1 / float64(n)}, n)
			s.axes = append(s.axes, axis{index: index, shares: shares, best: option(problem.Start[index], n)})
		}
	}
	// The floors leave this share of candidates with all the best options, as the
	// margin of CatCMA does (Hamano et al., 2024), but are never near an equal share.
	const undisturbed, mostOfEqual = 0.73, 0.3
	for i := range s.axes {
		n := float64(len(s.axes[i].shares))
		s.axes[i].floor = min((1-math.Pow(undisturbed, 1/float64(len(s.axes))))/(n-1), mostOfEqual/n)
	}
	return s
}

// Numbers returns the axes of a problem that are not choices.
func Numbers(problem tuner.Problem) (axes []int) {
	for index := range problem.Start {
		if problem.Options == nil || problem.Options[index] == 0 {
			axes = append(axes, index)
		}
	}
	return axes
}

func option(coordinate float64, n int) int { return min(max(int(coordinate*float64(n)), 0), n-1) }

func (a *axis) coordinate(option int) float64 {
	return (float64(option) + 0.5) / float64(len(a.shares))
}

// Draw gives the points their options, and leaves their other axes alone. Each
// option gets its share of the points to within one, by stochastic universal
// sampling (Baker, 1987).
func (s *Shares) Draw(points [][]float64, random *rand.Rand) {
	for _, a := range s.axes {
		options, pointer := random.Perm(len(a.shares)), random.Float64()
		reached := a.shares[options[0]]
		for k, i := range random.Perm(len(points)) {
			for len(options) > 1 && reached <= (float64(k)+pointer)/float64(len(points)) {
				options = options[1:]
				reached += a.shares[options[0]]
			}
			points[i][a.index] = a.coordinate(options[0])
		}
	}
}

// Learn takes a whole generation as it was played. weights has each point's
// weight as a parent, which is 0 if it was not selected; they add up to 1. active
// has each point's [tuner.Problem.Active], or is nil. A rate of 1 hands the next
// generation to the parents' options, and a lower one evens out more noise.
//
// An option gains what its points weigh beyond the average of the points in which
// its axis was active. So no share moves for games that it had no part in, or
// because a repair made its option rare.
func (s *Shares) Learn(points [][]float64, weights []float64, active [][]bool, rate float64) {
	for i := range s.axes {
		a := &s.axes[i]
		var options []int
		var own []float64
		for k, point := range points {
			if active == nil || active[k][a.index] {
				options, own = append(options, option(point[a.index], len(a.shares))), append(own, weights[k])
			}
		}
		if len(options) > 0 && slices.Min(options) < slices.Max(options) && floats.Min(own) < floats.Max(own) {
			a.learn(options, own, rate)
		}
	}
}

func (a *axis) learn(options []int, weights []float64, rate float64) {
	average := floats.Sum(weights) / float64(len(weights))
	for k, o := range options {
		a.shares[o] += rate * (weights[k] - average)
	}
	for o, share := range a.shares {
		a.shares[o] = max(share-a.floor, 0)
	}
	floats.Scale((1-a.floor*float64(len(a.shares)))/floats.Sum(a.shares), a.shares)
	floats.AddConst(a.floor, a.shares)
	// The points' order is random, so that a tie is not decided by the list.
	for _, o := range options {
		if a.shares[o] > a.shares[a.best] {
			a.best = o
		}
	}
	if top := floats.MaxIdx(a.shares); a.shares[top] > a.shares[a.best] {
		a.best = top
	}
}

// Answer gives point the options with the largest shares. In a tie, the earlier
// answer stands.
func (s *Shares) Answer(point []float64) {
	for _, a := range s.axes {
		point[a.index] = a.coordinate(a.best)
	}
}

// Fields saves or restores the shares.
func (s *Shares) Fields(c *state.Codec) {
	for i := range s.axes {
		a := &s.axes[i]
		c.Floats(a.shares)
		c.Count(&a.best, len(a.shares)-1)
	}
}
