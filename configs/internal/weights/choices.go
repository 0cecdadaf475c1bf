package weights

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/heurtune/heurtune/configs/document"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
)

const (
	maxChoiceLength = 1000
	// maxOptions is for all weights together, since each request reads them all.
	maxOptions = 100_000
)

// literal gives a scalar the type that it looks like, unless it has quotes.
func literal(node *document.Node) heuristics.Literal {
	if number, err := option.ParseNumber(node.Text); err == nil && !node.Quoted {
		return heuristics.Literal{Text: show(number + 0)}
	}
	if word := (heuristics.Literal{Text: strings.ToLower(node.Text)}); word.IsBool() && !node.Quoted {
		return word
	}
	return heuristics.Literal{Text: node.Text, IsString: true}
}

// parseChoices reads the key once for all the cells of a table.
func (r *request) parseChoices(list *document.Node) (none heuristics.Choices, err error) {
	switch count := len(list.Children); {
	case count == 0:
		return none, list.Errorf("must be a list of options, such as [fast, exact]")
	case count > heuristics.MaxChoices:
		return none, list.Errorf("%d options are more than the limit of %d", count, heuristics.MaxChoices)
	}
	var options []heuristics.Literal
	seen := map[string]bool{}
	for _, item := range list.Children {
		o := literal(item)
		switch {
		case item.Kind == document.List || len(o.Text) > maxChoiceLength || strings.ContainsFunc(o.Text, unicode.IsControl):
			return none, item.Errorf("an option is a number, true, false, or at most %d bytes of text on one line", maxChoiceLength)
		case seen[o.Text]:
			return none, item.Errorf("%.40s is listed twice", o)
		}
		options, seen[o.Text] = append(options, o), true
	}
	choices := heuristics.NewChoices(options...)
	if !r.own && choices != r.base.Choices && (!choices.Numeric() || !r.base.Choices.Numeric()) {
		return none, list.Errorf("only a number of the game can be given choices, and they must be numbers")
	}
	return choices, nil
}

func (r *request) readChoices(keys *option.Reader) {
	keys.List("choices", "") // the Plan has put them in base
	r.base.Ordered = keys.Bool("ordered", r.base.Ordered, "")
	if r.base.Choices.Len() == 0 {
		if keys.Has("ordered") {
			keys.Refuse("ordered", "is only for a weight with choices")
		}
		return
	}
	for _, key := range []string{"min", "max", "step", "spread", "scale", "type"} {
		if keys.Has(key) {
			keys.Refuse(key, "has no meaning for a weight with choices")
		}
	}
}

// isOption tells "fixed: false" as a value from the same words as a switch.
func (r *request) isOption(text string) bool {
	return slices.ContainsFunc(r.base.Choices.Options(), func(o heuristics.Literal) bool { return strings.EqualFold(o.Text, text) })
}

func (r *request) readOption(keys *option.Reader, key string) number {
	if keys.Text(key, "", ""); !keys.Has(key) {
		return number{}
	}
	node := r.entry.Keys[key]
	value, ok := r.base.Choices.Find(heuristics.Literal{Text: node.Text, IsString: node.Quoted})
	if !ok {
		keys.Refuse(key, r.base.Choices.Unknown(node.Text))
	}
	return number{value, true}
}

// choice resolves a weight with choices. One with a single option is fixed.
func (r *request) choice(w heuristics.Weight) (heuristics.Weight, error) {
	values := w.Choices.Values()
	if r.own || !slices.Contains(values, w.Start) {
		w.Start = values[0]
	}
	if w.Start = r.fixedAt.or(r.start.or(w.Start)); !slices.Contains(values, w.Start) {
		return w, r.refuse(r.blame("fixed", "start"), "%s", w.Choices.Unknown(show(w.Start)))
	}
	whole := !slices.ContainsFunc(values, func(x float64) bool { return x != math.Trunc(x) || math.Abs(x) > heuristics.MaxInteger })
	if w.Integer && !whole {
		return w, r.refuse("choices", "must be whole numbers, as the weight's type is int")
	}
	w.Integer = w.Integer || r.own && whole && w.Choices.Numeric()
	w.Min, w.Max, w.Log, w.Step, w.Spread = slices.Min(values), slices.Max(values), false, 0, 0
	w.Fixed = w.Fixed || len(values) == 1
	return w, nil
}
