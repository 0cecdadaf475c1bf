package show

import (
	"fmt"
	"io"
	"strings"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
)

// Space writes each weight's start, range and meaning, and then the constraints.
func Space(w io.Writer, space heuristics.Space) {
	rows := [][]string{{"weight", "start", "range", "meaning"}}
	tied := map[int]string{}
	for _, weight := range space {
		allowed := rangeOf(weight)
		if first, ok := tied[weight.Tie]; ok {
			allowed = "same as " + first
		} else if weight.Tie != 0 && !weight.Fixed {
			tied[weight.Tie] = weight.Name
		}
		rows = append(rows, []string{weight.Name, weight.Literal(weight.Start).Text, allowed, weight.Meaning})
	}
	Table(w, rows)
	for _, constraint := range space.Constraints() {
		fmt.Fprintln(w, "Constraint:", constraint)
	}
}

func rangeOf(w heuristics.Weight) string {
	var words []string
	add := func(word string, applies bool) {
		if applies {
			words = append(words, word)
		}
	}
	switch low, high := option.FormatNumber(w.Min), option.FormatNumber(w.Max); {
	case w.Fixed:
		add("fixed", true)
	case w.Choices.Len() > 0:
		for i, o := range w.Choices.Options() {
			add("|", i > 0)
			add(o.Text, true)
		}
		add("in order", w.Ordered)
	default:
		hasMin, hasMax := w.Min > -heuristics.Unbounded, w.Max < heuristics.Unbounded
		add(low+" to "+high, hasMin && hasMax)
		add("from "+low, hasMin && !hasMax)
		add("up to "+high, !hasMin && hasMax)
		add("any", !hasMin && !hasMax)
		add("int", w.Integer)
		add("log", w.Log)
		add("step "+option.FormatNumber(w.Step), w.Step > 0)
		add("spread "+option.FormatNumber(w.Spread), w.Spread > 0)
	}
	add("when "+w.When, w.When != "")
	return strings.Join(words, " ")
}
