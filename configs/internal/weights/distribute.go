package weights

import (
	"maps"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/configs/document"
	"github.com/heurtune/heurtune/configs/internal/settings"
	"github.com/heurtune/heurtune/heuristics"
)

// target is an entry with the weight, table, row or cell that it names.
type target struct {
	settings.Entry
	part heuristics.Group
}

// distribute hands each entry's keys to the weights that it names, later keys
// over earlier ones. Symmetries come first, as a key for one cell goes to all
// that share its value.
func (p *Plan) distribute(entries []settings.Entry) error {
	targets, err := p.findTargets(entries)
	if err != nil {
		return err
	}
	for _, t := range targets {
		if node := t.Keys["symmetry"]; node != nil {
			if err := p.readSymmetry(node, t.part); err != nil {
				return located(err, t.Entry, "symmetry")
			}
		}
	}
	tied := map[int][]int{}
	for i, r := range p.requests {
		if r.base.Tie != 0 {
			tied[r.base.Tie] = append(tied[r.base.Tie], i)
		}
	}
	for _, t := range targets {
		for _, place := range t.part.Places {
			if entry := &p.requests[place].entry; entry.Line == 0 {
				entry.Line = t.Line
			}
		}
		for _, key := range slices.Sorted(maps.Keys(t.Keys)) {
			if err := p.give(t, key, tied); err != nil {
				return located(err, t.Entry, key)
			}
		}
	}
	return nil
}

// findTargets drops each key that a later entry for the same name replaces.
func (p *Plan) findTargets(entries []settings.Entry) (targets []target, err error) {
	earlier := map[string][]settings.Entry{}
	for _, entry := range entries {
		part, err := p.find(entry)
		if err != nil {
			return nil, err
		}
		for _, other := range earlier[part.Name] {
			if other.Line > 0 && entry.Line > 0 {
				return nil, settings.Repeated(entry.Line, entry.Path(""), other.Line)
			}
			maps.DeleteFunc(other.Keys, func(key string, _ *document.Node) bool { return entry.Keys[key] != nil })
		}
		entry.Keys = maps.Clone(entry.Keys)
		earlier[part.Name], targets = append(earlier[part.Name], entry), append(targets, target{entry, part})
	}
	return targets, nil
}

// find takes a name in another letter case too, if only one fits.
func (p *Plan) find(entry settings.Entry) (heuristics.Group, error) {
	if part, ok := p.parts[entry.Name]; ok {
		return part, nil
	}
	if len(p.requests) == 0 {
		return heuristics.Group{}, settings.Errorf(entry.Line, entry.Path(""), "unknown weight; this player has no weights")
	}
	var alike []heuristics.Group
	for name, part := range p.parts {
		if strings.EqualFold(name, entry.Name) {
			alike = append(alike, part)
		}
	}
	if len(alike) != 1 {
		return heuristics.Group{}, settings.Errorf(entry.Line, entry.Path(""), "unknown weight; %s", p.defaults.Suggest(entry.Name))
	}
	return alike[0], nil
}

func (p *Plan) give(t target, key string, tied map[int][]int) error {
	node, first := t.Keys[key], p.requests[t.part.Places[0]]
	cells := slices.Repeat([]*document.Node{node}, len(t.part.Places))
	var choices heuristics.Choices
	var err error
	switch key {
	case "symmetry":
		return nil
	case "shape":
		return checkShape(node, t.part)
	case "when":
		if len(t.part.Places) != first.base.Table.Size() && first.base.Table.Name != "" {
			err = node.Errorf("a table is active as a whole, so give the condition to %s", first.base.Table.Name)
		}
	case "choices":
		choices, err = first.parseChoices(node)
	default:
		cells, err = cellsOf(node, t.part)
	}
	if err != nil {
		return err
	}
	set := func(place int, cell *document.Node, aimed int) {
		r := &p.requests[place]
		if r.entry.Keys[key], r.aimed[key] = cell, aimed; key == "choices" {
			r.base.Choices = choices
		}
	}
	// A cell that a like entry has named keeps its own, so that a clash shows.
	reached := map[int]bool{}
	for i, place := range t.part.Places {
		if tie := p.requests[place].base.Tie; !reached[tie] {
			reached[tie] = true
			for _, other := range tied[tie] {
				if p.requests[other].aimed[key] != len(cells) || t.Line == settings.CommandLine {
					set(other, cells[i], 0)
				}
			}
		}
		set(place, cells[i], len(cells))
	}
	return nil
}

func checkShape(node *document.Node, part heuristics.Group) error {
	shape, err := readShape(node)
	if err == nil && !slices.Equal(shape, part.Dimensions()) {
		return node.Errorf("cannot be changed from %s", shapeText(part.Dimensions()))
	}
	return err
}
