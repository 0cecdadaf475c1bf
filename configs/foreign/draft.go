package foreign

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
)

// draft is a config in the making.
type draft struct {
	command  []string
	protocol string
	program  []setting // the other keys of that section
	top      []setting // keys outside the sections
	weights  heuristics.Space
	notes    []string
	noted    map[string]bool
}

// setting is a key with a value that is YAML already.
type setting struct{ key, value string }

// notef records something that the user must know, as one printable line, once.
func (d *draft) notef(format string, args ...any) {
	if note := printable(fmt.Sprintf(format, args...)); !d.noted[note] {
		d.notes, d.noted[note] = append(d.notes, note), true
	}
}

func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, text)
}

// add checks a weight, so that a mistake is reported with its own line.
func (d *draft) add(w heuristics.Weight) error {
	var problem string
	switch {
	case len(d.weights) == heuristics.MaxWeights:
		return fmt.Errorf("more than the limit of %d parameters", heuristics.MaxWeights)
	case w.Name == "":
		return errors.New("a parameter has no name")
	case d.weights.Index(w.Name) >= 0:
		problem = "is there twice"
	case w.Min > w.Max:
		problem = "has its minimum above its maximum"
	case w.Log && w.Min <= 0:
		problem = "is on a log scale, so its minimum must be above 0"
	case w.Integer && !(isWhole(w.Min) && isWhole(w.Max)):
		problem = "is an integer, but its bounds are not"
	case w.Start < w.Min || w.Start > w.Max:
		problem = "starts outside its bounds"
	default:
		w.Fixed = w.Min == w.Max
		d.weights = append(d.weights, w)
		return nil
	}
	return fmt.Errorf("parameter %.60q %s", w.Name, problem)
}

func isWhole(x float64) bool { return x == math.Trunc(x) }

// parseNumbers fills each target from the text in the same place.
func parseNumbers(texts []string, targets ...*float64) (err error) {
	for i, target := range targets {
		if *target, err = option.ParseNumber(texts[i]); err != nil {
			return err
		}
	}
	return nil
}

// middle is the start of a weight that has only bounds.
func middle(w heuristics.Weight) float64 {
	value := w.Min/2 + w.Max/2
	if w.Log && w.Min > 0 && w.Max > 0 {
		value = math.Sqrt(w.Min) * math.Sqrt(w.Max)
	}
	if w.Integer {
		return math.Round(value) + 0
	}
	if short, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 6, 64), 64); w.Min < short && short < w.Max {
		return short
	}
	return min(max(value, w.Min), w.Max)
}

const middleNote = "in the middle of their ranges: set each start to the value in use, since the result is compared with those"
