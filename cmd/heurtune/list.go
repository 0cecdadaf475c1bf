package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/heurtune/heurtune/cmd/heurtune/internal/show"
	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/games"
	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/results"
	"github.com/heurtune/heurtune/tuner/methods"
)

func newListCommand(s streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "list [GAME]",
		Short: "List games and presets, or one game's options and weights",
		Long: `List the games, presets, search methods and shipped weights. Given a game, a
preset or a config file, list its options and weights.`,
		Example: `  heurtune list
  heurtune list threes --set player.evaluator=classic`,
		Args:              arguments(0, 1),
		ValidArgsFunction: completeConfig,
	}
	sets, asJSON := addSetFlag(cmd), addJSONFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		switch {
		case len(args) > 0:
			return s.listGame(args[0], *sets, *asJSON)
		case len(*sets) > 0:
			return usagef("--set needs a game to change; usage: heurtune list GAME --set key=value")
		}
		return s.listAll(*asJSON)
	}
	return cmd
}

type entry struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
}

func (s streams) listAll(asJSON bool) error {
	var all struct {
		Games   []entry  `json:"games"`
		Presets []entry  `json:"presets"`
		Methods []entry  `json:"methods"`
		Shipped []string `json:"weights"`
	}
	for _, kind := range games.All() {
		all.Games = append(all.Games, entry{kind.Name, kind.Summary})
	}
	for _, preset := range configs.Presets() {
		all.Presets = append(all.Presets, entry{preset.Name, preset.Summary})
	}
	for _, method := range methods.All() {
		all.Methods = append(all.Methods, entry{method.Name, method.Summary})
	}
	for _, name := range results.ShippedNames() {
		all.Shipped = append(all.Shipped, "tuned:"+name)
	}
	if asJSON {
		return writeJSON(s.out, all)
	}
	rows := slices.Concat(entryRows("Games", all.Games), entryRows("Presets", all.Presets), entryRows("Search methods", all.Methods))
	show.Table(s.out, rows)
	show.Paragraph(s.out, "Shipped weights: "+strings.Join(all.Shipped, ", "))
	return nil
}

func entryRows(title string, entries []entry) [][]string {
	rows := [][]string{{title + ":", ""}}
	for _, e := range entries {
		rows = append(rows, []string{"  " + e.Name, e.Summary})
	}
	return append(rows, []string{"", ""})
}

func (s streams) listGame(source string, sets []string, asJSON bool) error {
	subject, err := s.load(source, sets)
	config := subject.config
	if err != nil {
		// A game that needs a config of the user's own still has options to list.
		isGame := func(kind heuristics.Kind) bool { return kind.Name == strings.ToLower(source) }
		if len(sets) > 0 || !slices.ContainsFunc(games.All(), isGame) {
			return err
		}
		config = configs.Config{Game: strings.ToLower(source), Space: heuristics.Space{}}
	}
	options, err := config.Options()
	if err != nil {
		return err
	}
	if asJSON {
		return writeJSON(s.out, struct {
			Game    string         `json:"game"`
			Options []option.Doc   `json:"options"`
			Weights []listedWeight `json:"weights"`
		}{config.Game, options, listed(config.Space)})
	}
	rows := [][]string{{"option", "default", "meaning"}}
	for _, doc := range options {
		rows = append(rows, []string{doc.Key, doc.Default.String(), fmt.Sprintf("%s (%s)", doc.Meaning, doc.Allowed)})
	}
	show.Table(s.out, rows)
	if len(config.Space) > 0 {
		fmt.Fprintln(s.out)
		show.Space(s.out, config.Space)
	}
	return nil
}

// listedWeight is a weight in a config's terms. Its fields hide those of Weight,
// which hold the numbers that stand for an option and for a missing bound.
type listedWeight struct {
	Name    string          `json:"name"`
	Meaning string          `json:"meaning,omitempty"`
	Start   json.RawMessage `json:"start"`
	Min     *float64        `json:"min,omitempty"`
	Max     *float64        `json:"max,omitempty"`
	heuristics.Weight
}

func listed(space heuristics.Space) []listedWeight {
	weights := make([]listedWeight, len(space))
	for i, w := range space {
		l := listedWeight{Name: w.Name, Meaning: w.Meaning, Start: w.JSON(w.Start), Weight: w}
		if w.Choices.Numeric() && w.Min > -heuristics.Unbounded {
			l.Min = &w.Min
		}
		if w.Choices.Numeric() && w.Max < heuristics.Unbounded {
			l.Max = &w.Max
		}
		weights[i] = l
	}
	return weights
}
