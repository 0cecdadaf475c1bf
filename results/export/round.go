package export

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/results"
	"github.com/heurtune/heurtune/results/internal/spelling"
)

// Round returns the file with every number rounded to an integer.
func Round(file results.WeightsFile) results.WeightsFile {
	return roundSome(file.Explained(), func(int) bool { return true })
}

// RoundWithin is [Round] for weights that were tuned in space. A weight gets a
// farther integer where the nearest would break a step or a constraint. It
// fails if it finds none, or if a choice or a condition would change.
func RoundWithin(file results.WeightsFile, space heuristics.Space) (results.WeightsFile, error) {
	return keepRules(file.Explained(), Round(file), space)
}

// roundSome drops the held-out score if it is no longer that of the weights.
func roundSome(file results.WeightsFile, chosen func(place int) bool) results.WeightsFile {
	file.Weights = slices.Clone(file.Weights)
	for i := range file.Weights {
		if w := &file.Weights[i]; w.IsNumber() && chosen(i) && math.Abs(w.Value) <= 1<<53 {
			if math.Round(w.Value) != w.Value {
				file.Holdout = nil
			}
			w.Value, w.Integer = math.Round(w.Value), true
		}
	}
	return file
}

// keepRules returns rounded with the changes that the rules of space call for.
// Only the weights that rounding changed can move.
func keepRules(exact, rounded results.WeightsFile, space heuristics.Space) (results.WeightsFile, error) {
	before, whole := space.Starts(), slices.Clone(space)
	for i := range whole {
		whole[i].Fixed = true
	}
	moved := map[int]int{} // places in the file, by those in space
	for i, place := range placesIn(space, exact) {
		if place < 0 {
			continue
		}
		w, value := space[place], exact.Weights[i].Value
		if w.Choices.Len() > 0 {
			value, _ = w.Choices.Find(literalOf(exact.Weights[i]))
		}
		before[place], whole[place].Start = value, value
		if rounded.Weights[i].Value != exact.Weights[i].Value {
			var err error
			if whole[place], err = asInteger(w, exact.Weights[i].Value); err != nil {
				return exact, fmt.Errorf("cannot round: %w", err)
			}
			moved[place] = i
		}
	}
	if len(moved) == 0 {
		return rounded, nil
	}
	after := whole.Values(whole.Point(whole.Starts()))
	if err := checkRules(space, before, after); err != nil {
		return exact, fmt.Errorf("cannot round: %w; tune them with type: int", err)
	}
	for place, i := range moved {
		rounded.Weights[i].Value = after[place]
	}
	return rounded, nil
}

func literalOf(w results.Weight) heuristics.Literal {
	if w.IsNumber() {
		return heuristics.Literal{Text: option.FormatNumber(w.Value)}
	}
	return w.Choice
}

// placesIn returns where each of the file's weights is in space, or -1.
func placesIn(space heuristics.Space, file results.WeightsFile) []int {
	names, places := spelling.NewIndex(space.Names()), slices.Repeat([]int{-1}, len(file.Weights))
	for i, w := range file.Weights {
		if place, ok := names.Find(w.Name); ok {
			places[i] = place
		}
	}
	return places
}

// asInteger returns w as an integer weight that starts at the allowed integer nearest to value.
func asInteger(w heuristics.Weight, value float64) (heuristics.Weight, error) {
	if w.Choices.Len() > 0 {
		return w, fmt.Errorf("%s is a choice, and its option %v is a fraction", w.Name, value)
	}
	start := math.Round(value)
	if w.Step > 0 && !w.Fixed {
		const farthest = 1000
		// This tries the integers in order of their distance, on alternating sides.
		side := math.Copysign(1, value-start)
		for tried := 1.0; w.Nearest(start) != start; tried++ {
			if start, side = start+side*tried, -side; tried > farthest {
				return w, fmt.Errorf("%s is %v, and its steps of %v reach no integer near that", w.Name, value, w.Step)
			}
		}
	}
	w.Min, w.Max = min(math.Ceil(w.Min), start), max(math.Floor(w.Max), start)
	w.Fixed = w.Fixed || w.Step > 0 || w.Min == w.Max
	w.Start, w.Integer, w.Log = start, true, false
	return w, nil
}

// checkRules blames rounding only for what the exact values did not break themselves.
func checkRules(space heuristics.Space, before, after []float64) error {
	domain := space.Domain()
	if !slices.Equal(domain.Active(before), domain.Active(after)) {
		return errors.New("a weight's condition would change with the weights that it reads")
	}
	if domain.Check(before) == nil {
		return domain.Check(after)
	}
	return nil
}
