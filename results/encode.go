package results

import (
	"maps"
	"slices"
	"strconv"

	"github.com/heurtune/heurtune/configs/document"
	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/results/internal/datafile"
	"github.com/heurtune/heurtune/tuner/stats"
)

type node = *document.Node

// JSON returns the weights file. Every number reads back exactly.
func (f WeightsFile) JSON() []byte {
	root := mapping("", count("format", f.format()))
	root.Add(f.purpose()...)
	root.Add(f.weightNodes()...)
	if f.Holdout != nil {
		root.Add(f.holdoutNode())
	}
	if len(f.Undetermined) > 0 {
		names := list("undetermined")
		for _, name := range f.Undetermined {
			names.Add(text("", name))
		}
		root.Add(names)
	}
	if f.Origin != (Origin{}) {
		root.Add(f.Origin.node())
	}
	return []byte(datafile.JSON(root) + "\n")
}

// purpose says what the weights are for, as far as that is known.
func (f WeightsFile) purpose() (nodes []node) {
	if f.Game != "" {
		nodes = append(nodes, text("game", f.Game))
	}
	if f.Revision != 0 {
		nodes = append(nodes, count("revision", f.Revision))
	}
	if f.Evaluator != "" && f.Evaluator != f.Player["evaluator"].String() {
		nodes = append(nodes, text("evaluator", f.Evaluator))
	}
	if f.Game != "" || len(f.Rules)+len(f.Player) > 0 {
		nodes = append(nodes, settings("rules", f.Rules), settings("player", f.Player))
	}
	return nodes
}

func (f WeightsFile) holdoutNode() node {
	h := f.Holdout
	interval := list("ci95", number("", h.CI95[0]), number("", h.CI95[1]))
	n := mapping("holdout", count("games", h.Games), number("mean", h.Mean), interval, number("start_mean", h.StartMean))
	if m := h.Match; m != (stats.Match{}) {
		pairs := list("pentanomial")
		for _, times := range m.Pentanomial {
			pairs.Add(count("", times))
		}
		n.Add(number("elo", m.Elo), list("elo_ci95", number("", m.EloCI95[0]), number("", m.EloCI95[1])),
			count("wins", m.Wins), count("draws", m.Draws), count("losses", m.Losses), pairs)
	}
	if _, knowsItsGoal := builtIn(f.Game); f.goal != "" && !knowsItsGoal {
		n.Add(text("goal", string(f.goal)))
	}
	return n
}

func (o Origin) node() node {
	n := mapping("origin", literal("seed", strconv.FormatUint(o.Seed, 10)), count("games", o.Games))
	if o.Method != "" {
		n.Add(text("method", o.Method))
	}
	if o.Generation != 0 {
		n.Add(count("generation", o.Generation))
	}
	return n
}

func settings(key string, values option.Values) node {
	section := mapping(key)
	for _, name := range slices.Sorted(maps.Keys(values)) {
		// A Value is always valid JSON.
		encoded, _ := values[name].MarshalJSON()
		setting, _ := document.Parse(document.JSON, string(encoded))
		if setting.Key = name; setting.Kind != document.Empty {
			section.Add(setting)
		}
	}
	return section
}

func mapping(key string, entries ...node) node {
	return &document.Node{Key: key, Kind: document.Map, Children: entries}
}

func list(key string, items ...node) node {
	return &document.Node{Key: key, Kind: document.List, Children: items}
}

func text(key, s string) node { return &document.Node{Key: key, Kind: document.Scalar, Text: s} }
func literal(key, s string) node {
	return &document.Node{Key: key, Kind: document.Scalar, Literal: true, Text: s}
}
func count(key string, n int) node      { return literal(key, strconv.Itoa(n)) }
func number(key string, x float64) node { return literal(key, document.Number(x, false)) }
