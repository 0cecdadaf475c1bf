package heuristics

import (
	"math"
	"slices"

	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/heuristics/internal/condition"
)

// Repair returns a point near the given one whose values meet every constraint,
// provided that the starts do. It returns the same coordinates if they already
// do, moves only axes that broken constraints depend on, and depends on the
// point alone.
//
// A point is reflected in each boundary that it is beyond, which is the
// relaxation method of Motzkin and Schoenberg (1954). Unlike a projection, this
// keeps candidates apart: for a < b on like axes it swaps the two, so ascending
// weights are sorted. Where that makes no headway, one weight takes another
// option or step. What is still broken in the end moves towards the start.
func (d *Domain) Repair(point []float64) []float64 {
	if len(d.constraints) == 0 {
		return point
	}
	r := repair{Domain: d, point: slices.Clone(point), values: d.raw(point)}
	r.active = d.Active(r.values)
	var seed uint64
	for _, coordinate := range point {
		seed = rng.Derive(seed, math.Float64bits(coordinate))
	}
	r.random = rng.New(seed, 0)
	if !r.relax() {
		r.retreat()
	}
	return r.point
}

// repair is a point on its way to meeting the constraints.
type repair struct {
	*Domain
	point, values []float64
	active        []bool
	// random breaks ties, so that no option is favoured by its place in a list.
	random rng.Stream
}

// move is a new coordinate for an axis.
type move struct {
	axis       int
	coordinate float64
}

// apply makes the moves, and returns those that undo them.
func (r *repair) apply(moves []move) (undo []move) {
	for _, m := range moves {
		undo = append(undo, move{m.axis, r.point[m.axis]})
		r.point[m.axis] = m.coordinate
		r.place(r.values, m.axis, m.coordinate)
	}
	return undo
}

func (r *repair) commit(moves []move) {
	if r.apply(moves); len(r.conditions) > 0 {
		r.active = r.Active(r.values)
	}
}

// relax mends one comparison at a time, and reports whether all constraints hold.
func (r *repair) relax() bool {
	const mostRounds, movesInRound = 100, 32
	for round := range mostRounds {
		mended := false
		for _, c := range r.constraints {
			for range min(1+round, movesInRound) {
				culprits := c.Culprits(r.values, r.active)
				if culprits == nil {
					break
				}
				r.commit(r.shortest(culprits, round))
				mended = true
			}
		}
		if !mended {
			break
		}
	}
	return r.Broken(r.values) == nil
}

// shortest returns the shortest way to mend one of the culprits. Later rounds
// leave more to chance, since the shortest ways may undo each other.
func (r *repair) shortest(culprits []*condition.Comparison, round int) (best []move) {
	least := math.Inf(1)
	for _, c := range culprits {
		moves := r.mend(c)
		length := 0.0
		for _, m := range moves {
			length += r.axes[m.axis].distance(r.point[m.axis], m.coordinate)
		}
		if length += (1e-9 + float64(round*round)/16) * r.random.Float64(); moves != nil && length < least {
			best, least = moves, length
		}
	}
	return best
}

// mend returns moves that meet a comparison or come nearer to it.
func (r *repair) mend(c *condition.Comparison) []move {
	before := r.shortfall(c, nil)
	if moves := r.reflect(c); r.shortfall(c, moves) < before {
		return moves
	}
	var best []move
	least := math.Inf(1)
	for _, axis := range r.axesOf(c.Weights) {
		a := &r.axes[axis]
		for _, coordinate := range a.neighbours(r.point[axis]) {
			moves := []move{{axis, coordinate}}
			cost := a.distance(r.point[axis], coordinate) + 1e-9*r.random.Float64()
			if after := r.shortfall(c, moves); after > 0 {
				cost = 1e6 * (1 + after/before + 1e-3*r.random.Float64())
			}
			if cost < least {
				best, least = moves, cost
			}
		}
	}
	return best
}

// shortfall returns 0 if c would hold after the moves, and else by how much it would fail.
func (r *repair) shortfall(c *condition.Comparison, moves []move) float64 {
	defer r.apply(r.apply(moves))
	if c.Holds(r.values) {
		return 0
	}
	return max(math.Abs(c.Excess(r.values)), 1e-300)
}

// reflect moves the numbers in c down its slopes: as far past the boundary as
// they are short of it, or for an equation onto it. Each moves in proportion to
// the square of its usual mutation.
func (r *repair) reflect(c *condition.Comparison) (moves []move) {
	axes := r.axesOf(c.Weights)
	slopes := make([]float64, len(axes))
	c.Slopes(r.values, func(place int, slope float64) {
		if i, ok := slices.BinarySearch(axes, r.axisOf[place]); ok {
			slopes[i] += slope
		}
	})
	excess, total := c.Excess(r.values), 0.0
	for i, axis := range axes {
		a, value, slope := &r.axes[axis], r.values[r.places[axis][0]], slopes[i]
		if falls := slope*excess > 0; len(a.options) > 0 || falls && value <= a.least || !falls && value >= a.most {
			slope = 0
		}
		stride := a.stride(r.point[axis])
		slopes[i] = slope * stride * stride
		total += slope * slopes[i]
	}
	for i, axis := range axes {
		a, value, shift := &r.axes[axis], r.values[r.places[axis][0]], -excess*slopes[i]/total
		if slopes[i] == 0 || math.IsNaN(shift) {
			continue
		}
		target := a.limit(value + shift)
		if c.Relation != condition.Equal {
			target = r.beyond(a, target, shift)
		}
		moves = append(moves, move{axis, a.coordinate(target)})
	}
	return moves
}

// beyond returns boundary plus shift. If that is out of bounds, it is anywhere
// short of the bound, so that candidates do not pile up on it.
func (r *repair) beyond(a *axis, boundary, shift float64) float64 {
	target := a.limit(boundary + shift)
	if target != boundary+shift {
		target += (boundary - target) * r.random.Float64()
	}
	return target
}

// axesOf returns the axes of these weights, in order.
func (d *Domain) axesOf(places []int) (axes []int) {
	for _, place := range places {
		if axis := d.axisOf[place]; axis >= 0 {
			axes = append(axes, axis)
		}
	}
	slices.Sort(axes)
	return slices.Compact(axes)
}

// retreat moves what the broken constraints depend on towards the start: by
// halves, and then all the way, where they hold.
func (r *repair) retreat() {
	const halvings = 12
	for round := 0; ; round++ {
		var places []int
		for _, c := range r.constraints {
			if !c.Holds(r.values, r.active, true) {
				places = append(places, c.Weights()...)
			}
		}
		if round > halvings {
			places = r.withGovernors(places)
		}
		var moves []move
		for _, axis := range r.axesOf(places) {
			a, coordinate := &r.axes[axis], r.point[axis]
			switch {
			case coordinate == a.start:
			case round >= halvings:
				moves = append(moves, move{axis, a.start})
			case len(a.options) == 0 || a.Ordered:
				moves = append(moves, move{axis, (coordinate + a.start) / 2})
			}
		}
		if places == nil || moves == nil && round > halvings {
			return
		}
		r.commit(moves)
	}
}

// withGovernors adds the weights that decide whether the given ones are active.
func (d *Domain) withGovernors(places []int) []int {
	for _, c := range slices.Backward(d.conditions) {
		if slices.ContainsFunc(places, func(place int) bool { return d.space[place].When == c.text }) {
			places = append(places, c.Weights()...)
		}
	}
	return places
}
