package weights

import (
	"fmt"
	"math"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
)

// Stated returns the weights as [heuristics.Kind.Defaults] gets them.
func (p *Plan) Stated() (space heuristics.Space) {
	for _, r := range p.requests {
		space = append(space, heuristics.Weight{
			Name: r.base.Name, Table: r.base.Table, Choices: r.base.Choices,
			Start: r.start.or(math.NaN()), Min: -heuristics.Unbounded, Max: heuristics.Unbounded,
		})
	}
	return space
}

// Supply takes the answer of [heuristics.Kind.Defaults]. It warns of starts other
// than the program's own values, since the result is measured against the start.
func (p *Plan) Supply(defaults heuristics.Space) (warnings []string, err error) {
	var differing []string
	for _, w := range defaults {
		r := &p.requests[p.parts[w.Name].Places[0]]
		if err := r.supply(w); err != nil {
			return nil, err
		}
		if !r.fixedAt.given && r.start.value != w.Start {
			differing = append(differing, fmt.Sprintf("%s starts at %s (the program has %s)", w.Name, r.base.Literal(r.start.value), r.base.Literal(w.Start)))
		}
	}
	if differing != nil {
		warnings = []string{option.SomeOf(differing, 5) + ": leave start out to measure the gain against the program's own values"}
	}
	return warnings, nil
}

// supply takes the program's value as a stated start, so that bounds which
// exclude it are a mistake and do not move it.
func (r *request) supply(w heuristics.Weight) error {
	if w.Integer && !r.base.Integer && r.entry.Keys["type"] != nil {
		return r.refuse("type", "must be int, since the program holds only whole numbers there")
	}
	r.base.Start, r.base.Min, r.base.Max, r.base.Place = w.Start, w.Min, w.Max, w.Place
	if r.base.Choices.Len() == 0 {
		r.base.Choices = w.Choices
	}
	r.base.Integer = r.base.Integer || w.Integer && r.base.Choices.Numeric()
	r.start, r.supplied = number{r.start.or(w.Start), true}, true
	return nil
}
