// Package weights turns what a config says about weights into a Space.
package weights

import (
	"maps"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/configs/document"
	"github.com/heurtune/heurtune/configs/internal/settings"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
)

// Plan is what a config asks of each weight. Mistakes are [*document.Error].
type Plan struct {
	requests []request
	places   map[string]int // by name
}

// Adjust returns the Plan for a game's own weights.
func Adjust(defaults heuristics.Space, entries []settings.Entry) (*Plan, error) {
	p := &Plan{places: map[string]int{}}
	for _, weight := range defaults {
		p.add(request{base: weight})
	}
	return p, p.read(entries, false)
}

// Define returns the Plan for weights that exist in the config alone.
func Define(entries []settings.Entry) (*Plan, error) {
	p := &Plan{places: map[string]int{}}
	return p, p.read(entries, true)
}

func (p *Plan) add(r request) {
	r.entry = settings.Entry{Name: r.base.Name, Keys: map[string]*document.Node{}}
	p.places[r.base.Name] = len(p.requests)
	p.requests = append(p.requests, r)
}

// read merges the entries by name, later keys over earlier ones.
func (p *Plan) read(entries []settings.Entry, defining bool) error {
	for _, entry := range entries {
		if _, known := p.places[entry.Name]; defining && !known && !entry.Amends {
			p.add(request{base: heuristics.Weight{Name: entry.Name}, own: true})
		}
		r, err := p.find(entry)
		if err != nil {
			return err
		}
		if r.entry.Line > 0 && entry.Line > 0 {
			return settings.Repeated(entry.Line, entry.Path(""), r.entry.Line)
		}
		if r.entry.Line == 0 {
			r.entry.Line = entry.Line
		}
		maps.Copy(r.entry.Keys, entry.Keys)
	}
	for i := range p.requests {
		if err := p.requests[i].read(); err != nil {
			return err
		}
	}
	return nil
}

// find takes a name in another letter case too, if only one weight fits.
func (p *Plan) find(entry settings.Entry) (*request, error) {
	if place, ok := p.places[entry.Name]; ok {
		return &p.requests[place], nil
	}
	if len(p.requests) == 0 {
		return nil, settings.Errorf(entry.Line, entry.Path(""), "unknown weight; this player has no weights")
	}
	names := make([]string, len(p.requests))
	for i, r := range p.requests {
		names[i] = r.base.Name
	}
	alike := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.EqualFold(name, entry.Name) })
	if len(alike) != 1 {
		return nil, settings.Errorf(entry.Line, entry.Path(""), "unknown weight; %s", option.Suggest(entry.Name, names))
	}
	return &p.requests[p.places[alike[0]]], nil
}

// Space returns the weights. If inherited is not nil, it has the value of
// search.start_from for each of them, which replaces any start but one from --set.
func (p *Plan) Space(inherited []float64) (heuristics.Space, error) {
	var space heuristics.Space
	for i, r := range p.requests {
		if inherited != nil && (!r.start.given || r.line("start") != settings.CommandLine) {
			r.inherit(inherited[i])
		}
		weight, err := r.weight()
		if err != nil {
			return nil, err
		}
		space = append(space, weight)
	}
	return space, nil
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
