package weights

import (
	"math"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
)

// maxSize keeps the arithmetic on steps and on weights without bounds finite.
const maxSize = 1e100

var show = option.FormatNumber

// weight resolves the request. Defaults give way to what the user stated;
// two stated things that clash are a mistake.
func (r *request) weight() (heuristics.Weight, error) {
	w := r.base
	if w.Choices.Len() > 0 {
		return r.choice(w)
	}
	if w.Integer {
		if err := r.checkIntegers(); err != nil {
			return w, err
		}
		w.Start, w.Min, w.Max = round(w.Start), math.Ceil(w.Min)+0, math.Floor(w.Max)
	}
	if r.min.given && r.max.given && r.min.value > r.max.value {
		return w, r.refuse(r.blame("min", "max"), "min %s is above max %s", show(r.min.value), show(r.max.value))
	}
	if w.Fixed {
		return r.fixed(w)
	}
	return r.tuned(w)
}

func (r *request) checkIntegers() error {
	if r.inherited {
		r.start.value = round(r.start.value)
	}
	stated := []number{r.start, r.min, r.max, r.fixedAt, {value: r.base.Step}}
	for i, key := range []string{"start", "min", "max", "fixed", "step"} {
		switch x := stated[i].value; {
		case x != math.Trunc(x):
			return r.refuse(key, "%s is not a whole number, and the weight's type is int", show(x))
		case math.Abs(x) > heuristics.MaxInteger:
			return r.refuse(key, "%s is beyond the limit of 1e15 for type int", show(x))
		}
	}
	return nil
}

// fixed keeps the bounds around the value, though nothing searches them.
func (r *request) fixed(w heuristics.Weight) (heuristics.Weight, error) {
	if r.own && !r.fixedAt.given && !r.start.given {
		return w, r.refuse("fixed", "needs a value: write fixed: NUMBER")
	}
	w.Start = r.fixedAt.or(r.start.or(w.Start))
	if r.own {
		w.Min, w.Max = w.Start, w.Start
	}
	w.Min, w.Max = min(r.min.or(w.Min), w.Start), max(r.max.or(w.Max), w.Start)
	w.Log = w.Log && w.Min > 0
	return w, nil
}

func (r *request) tuned(w heuristics.Weight) (heuristics.Weight, error) {
	if r.own && !r.supplied {
		w.Min, w.Max = -heuristics.Unbounded, heuristics.Unbounded
	}
	if r.start.given {
		w.Min, w.Max = min(w.Min, r.start.value), max(w.Max, r.start.value)
	}
	w.Min, w.Max = r.min.or(w.Min), r.max.or(w.Max)
	if r.own && !r.start.given && !w.Bounded() {
		return w, r.refuse("", "needs a start, or both min and max, or choices, or a fixed value")
	}
	w.Start = r.start.or(min(max(w.Start, w.Min), w.Max))
	if err := r.checkBounds(w); err != nil {
		return w, err
	}
	if r.own && !r.start.given {
		w.Start = middle(w)
	}
	if w.Start >= w.Min && w.Start <= w.Max {
		return w, r.checkStep(w)
	}
	bound := "min"
	if w.Start > w.Max {
		bound = "max"
	}
	if r.inherited {
		return w, r.refuse(bound, "search.start_from gives %s, outside the bounds %s to %s; widen them, or choose its start with --set %s=NUMBER",
			show(w.Start), showBound(w.Min), showBound(w.Max), r.entry.Path("start"))
	}
	return w, r.refuse(r.blame("start", bound), "start %s is outside the bounds %s to %s; change start or %s",
		show(w.Start), showBound(w.Min), showBound(w.Max), bound)
}

func (r *request) checkBounds(w heuristics.Weight) error {
	low, high := showBound(w.Min), showBound(w.Max)
	// On a log scale, a missing bound does not cross zero.
	positive := w.Min > 0 || w.Min == -heuristics.Unbounded && w.Start > 0
	negative := w.Max < 0 || w.Max == heuristics.Unbounded && w.Start < 0
	switch {
	case w.Min >= w.Max && r.min.given && !r.max.given:
		return r.refuse("min", "min %s is not below the default max %s; set max too, or fixed for one value", low, high)
	case w.Min >= w.Max && r.max.given && !r.min.given:
		return r.refuse("max", "max %s is not above the default min %s; set min too, or fixed for one value", high, low)
	case w.Min >= w.Max:
		return r.refuse(r.blame("min", "max", "type", "fixed"), "min %s and max %s leave nothing to search; widen them, or set fixed to a value", low, high)
	case !w.Bounded() && math.Abs(w.Start) > maxSize:
		return r.refuse("start", "is beyond the limit of 1e100 for a weight without both bounds")
	case w.Bounded() && math.IsInf(w.Max-w.Min, 0):
		return r.refuse(r.blame("max", "min"), "the range from %s to %s is too wide to search", low, high)
	case w.Log && !positive && !negative:
		return r.refuse(r.blame("scale", "min", "start"),
			"a log scale cannot reach zero, and this one runs from %s to %s; keep the bounds and the start on one side of 0, or set scale to linear", low, high)
	}
	return nil
}

func showBound(bound float64) string {
	if math.Abs(bound) == heuristics.Unbounded {
		return show(math.Inf(int(math.Copysign(1, bound))))
	}
	return show(bound)
}

func (r *request) checkStep(w heuristics.Weight) error {
	if w.Step > 0 && w.Nearest(w.Min) >= w.Nearest(w.Max) {
		return r.refuse("step", "one step of %s from the start %s leaves the bounds, so there is nothing to search", show(w.Step), show(w.Start))
	}
	return nil
}

// middle returns the centre of a weight's range, on its scale. Steps count from min.
func middle(w heuristics.Weight) float64 {
	centre := w.Min/2 + w.Max/2
	if w.Log {
		if centre = math.Sqrt(w.Min * w.Max); centre == 0 || math.IsInf(centre, 0) {
			centre = math.Sqrt(math.Abs(w.Min)) * math.Sqrt(math.Abs(w.Max))
		}
		centre = math.Copysign(centre, w.Min)
	}
	w.Start = w.Min
	return w.Nearest(centre)
}

// round never returns -0.
func round(x float64) float64 { return math.Round(x) + 0 }
