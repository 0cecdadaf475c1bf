// Package weights turns what a config says about weights into a Space.
package weights

import (
	"slices"

	"github.com/heurtune/heurtune/configs/document"
	"github.com/heurtune/heurtune/configs/internal/settings"
	"github.com/heurtune/heurtune/heuristics"
)

// Plan is what a config asks of each weight. Mistakes are [*document.Error].
type Plan struct {
	requests     []request
	defaults     heuristics.Space
	parts        map[string]heuristics.Group
	tiedByValues []heuristics.Group
	constraints  *document.Node // may be nil
}

// Adjust returns the Plan for a game's own weights.
func Adjust(defaults heuristics.Space, entries []settings.Entry, constraints *document.Node) (*Plan, error) {
	return newPlan(defaults, false, entries, constraints)
}

// Define returns the Plan for weights that exist in the config alone.
func Define(entries []settings.Entry, constraints *document.Node) (*Plan, error) {
	names, err := layOut(entries)
	if err != nil {
		return nil, err
	}
	return newPlan(names, true, entries, constraints)
}

func newPlan(defaults heuristics.Space, own bool, entries []settings.Entry, constraints *document.Node) (*Plan, error) {
	p := &Plan{defaults: defaults, parts: defaults.Parts(), constraints: constraints}
	renumbered := map[int]int{0: 0} // as ties numbers them
	for i, w := range defaults {
		if _, known := renumbered[w.Tie]; !known {
			renumbered[w.Tie] = i + 1
		}
		w.Tie = renumbered[w.Tie]
		entry := settings.Entry{Name: w.Name, Keys: map[string]*document.Node{}}
		p.requests = append(p.requests, request{entry: entry, aimed: map[string]int{}, base: w, own: own})
	}
	if err := p.distribute(entries); err != nil {
		return nil, err
	}
	options := 0
	for i := range p.requests {
		r := &p.requests[i]
		if options += r.base.Choices.Len(); options > maxOptions {
			return nil, r.refuse("choices", "brings the options past the limit of %d, counting those of each cell", maxOptions)
		}
		if err := r.read(); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// Space returns the weights. If inherited is not nil, it has the value of
// search.start_from for each of them, which replaces any start but one from --set.
func (p *Plan) Space(inherited []float64) (heuristics.Space, error) {
	var stated heuristics.Space
	for _, r := range p.requests {
		weight, err := r.weight()
		if err != nil {
			return nil, err
		}
		stated = append(stated, weight)
	}
	p.tieByValues(stated)
	if err := p.checkTies(stated); err != nil {
		return nil, err
	}
	space, err := p.inherit(stated, inherited)
	if err == nil {
		giveSpreads(space, stated)
		err = p.addConstraints(space)
	}
	if err != nil {
		return nil, err
	}
	return space, p.checkExpressions(space)
}

func (p *Plan) inherit(stated heuristics.Space, inherited []float64) (heuristics.Space, error) {
	space := slices.Clone(stated)
	if inherited == nil {
		return space, nil
	}
	inherited = fit(stated, inherited)
	for i, r := range p.requests {
		if r.entry.Keys["start"] != nil && r.line("start") == settings.CommandLine {
			continue
		}
		r.inherit(inherited[i])
		weight, err := r.weight()
		if err != nil {
			return nil, err
		}
		weight.Tie = stated[i].Tie
		space[i] = weight
	}
	return space, p.checkTies(space)
}

// fit moves a former run's values onto the config's symmetries, steps and
// choices. Numbers that share a value take their mean.
func fit(space heuristics.Space, values []float64) []float64 {
	offsets, counts := map[int]float64{}, map[int]float64{}
	for i, w := range space {
		if w.Tie != 0 && w.Choices.Len() == 0 {
			offsets[w.Tie] += values[i] - values[w.Tie-1] // exact if they are equal
		}
		counts[w.Tie]++
	}
	fitted := slices.Clone(values)
	for i, w := range space {
		if w.Tie != 0 {
			fitted[i] = values[w.Tie-1] + offsets[w.Tie]/counts[w.Tie]
		}
		if w.Choices.Len() > 0 || w.Step > 0 && !w.Fixed && fitted[i] >= w.Min && fitted[i] <= w.Max {
			fitted[i] = w.Nearest(fitted[i])
		}
	}
	return fitted
}

// Opponent returns the opponent's values if the entries spell them out, which
// they do for all weights or for none.
func (p *Plan) Opponent() ([]float64, error) {
	if !slices.ContainsFunc(p.requests, func(r request) bool { return r.opponent.given }) {
		return nil, nil
	}
	values := make([]float64, len(p.requests))
	for i, r := range p.requests {
		if !r.opponent.given {
			return nil, r.refuse("opponent", "is missing: give it for every weight or for none")
		}
		values[i] = r.opponent.value
	}
	return values, nil
}
