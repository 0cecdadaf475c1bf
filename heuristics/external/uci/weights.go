package uci

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
)

// declaredOptions starts the engine to ask it.
func (g *game) declaredOptions() (optionList, error) {
	e := newEngine(&g.program)
	defer e.close()
	if err := e.start(context.Background()); err != nil {
		return nil, &option.Error{Key: "program.command", Problem: err.Error()}
	}
	return e.declared, nil
}

// engineDefaults is [heuristics.Kind.Defaults].
func engineDefaults(setup heuristics.Setup) (known heuristics.Space, err error) {
	g, err := readGame(setup)
	if err != nil {
		return nil, err
	}
	declared, err := g.declaredOptions()
	if err != nil {
		return nil, err
	}
	if len(setup.Space) == 0 {
		return declared.likelyWeights(), nil
	}
	for _, stated := range setup.Space {
		o, err := declared.find(stated.Name)
		if err != nil {
			return nil, &option.Error{Key: "weights." + stated.Name, Problem: err.Error()}
		}
		if w, ok := o.weight(stated); ok {
			known = append(known, w)
		} else if o.kind == "button" {
			return nil, &option.Error{Key: "weights." + stated.Name, Problem: "is a button of the engine, and has no value to tune"}
		}
	}
	return known, nil
}

// weight adds what the engine says to w, unless its default is no value of w.
// An option of type string can hold a real number, which spin cannot.
func (o engineOption) weight(w heuristics.Weight) (_ heuristics.Weight, ok bool) {
	if w.Choices.Len() == 0 && o.kind == "check" {
		w.Choices = heuristics.ChoicesOf(false, true)
	} else if w.Choices.Len() == 0 {
		w.Choices = heuristics.ChoicesOf(o.choices...)
	}
	w.Min, w.Max, w.Integer = o.min, o.max, o.kind == "spin"
	if w.Choices.Len() == 0 {
		start, err := option.ParseNumber(o.fallback)
		w.Start = start
		return w, err == nil
	}
	for _, value := range w.Choices.Values() {
		if spelled, _ := o.spell(w.Literal(value).Text); strings.EqualFold(spelled, o.fallback) {
			w.Start, ok = value, true
		}
	}
	return w, ok
}

// resource matches the usual options that give an engine memory, processors or time, or hold it back.
var resource = regexp.MustCompile(`(?i)^UCI_|^Syzygy|^(MultiPV|Skill Level|nodestime|Search (Time|Depth))$|Hash|Cache|Threads|Overhead`)

func (l optionList) likelyWeights() (space heuristics.Space) {
	for _, o := range l {
		if w, ok := o.weight(heuristics.Weight{Name: o.name}); ok && w.Choices.Len() == 0 && w.Min < w.Max && !resource.MatchString(o.name) {
			space = append(space, w)
		}
	}
	return space
}

// Vet implements the vetter of package configs.
func (g *game) Vet(space heuristics.Space) (warnings []string, err error) {
	declared, err := g.declaredOptions()
	if err != nil {
		return nil, err
	}
	if _, err := declared.commands(g.options); err != nil {
		return nil, &option.Error{Key: "program.options", Problem: err.Error()}
	}
	for _, w := range space {
		if err := g.vetWeight(declared, w); err != nil {
			return nil, err
		}
	}
	if err := g.vetBook(); err != nil {
		return nil, &option.Error{Key: "rules.openings", Problem: err.Error()}
	}
	if g.base > 0 {
		warnings = append(warnings, "games on a clock do not repeat: a resumed run keeps the games that it has, but then differs from an unbroken one, "+
			"and a busier or slower machine changes the scores. Use rules.nodes or rules.depth for a run that repeats")
	}
	return warnings, nil
}

func (g *game) vetWeight(declared optionList, w heuristics.Weight) error {
	if slices.ContainsFunc(g.options, func(s setting) bool { return strings.EqualFold(s.name, w.Name) }) {
		return &option.Error{Key: "program.options", Problem: fmt.Sprintf("sets %s, which is also a weight; leave out one of the two", w.Name)}
	}
	keys, values := []string{"start", "min", "max"}, []float64{w.Start, w.Min, w.Max}
	if w.Choices.Len() > 0 {
		values = w.Choices.Values()
		keys = slices.Repeat([]string{"choices"}, len(values))
	} else if w.Fixed {
		keys = []string{"fixed"}
	}
	for i, key := range keys {
		if _, err := declared.commands([]setting{{w.Name, w.Literal(values[i]).Text}}); err != nil {
			return &option.Error{Key: "weights." + w.Name + "." + key, Problem: err.Error()}
		}
	}
	return nil
}

// vetBook reads all of a small book, and an even sample of a large one.
func (g *game) vetBook() error {
	const sample = 200
	b, err := g.book()
	for i := 0; err == nil && i < len(b.entries); i += max(len(b.entries)/sample, 1) {
		_, err = b.board(i)
	}
	return err
}

// settings returns the active weights as the engine's options.
func (g *game) settings(values []float64) (settings []setting) {
	for i, active := range g.domain().Active(values) {
		if w := g.info.Space[i]; active {
			settings = append(settings, setting{w.Name, w.Literal(values[i]).Text})
		}
	}
	return settings
}
