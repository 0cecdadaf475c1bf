package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/heurtune/heurtune/cmd/heurtune/internal/show"
	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/results"
	"github.com/heurtune/heurtune/tuner/runs"
)

// measureRounding plays exact and rounded weights on the same games, and tells
// w the outcome. It returns nil if no game was played.
func (e *exporter) measureRounding(ctx context.Context, w io.Writer, exact, rounded results.WeightsFile) (*comparisonJSON, error) {
	if !e.round {
		return nil, nil
	}
	if slices.EqualFunc(exact.Weights, rounded.Weights, func(a, b results.Weight) bool { return a.Value == b.Value }) {
		fmt.Fprintln(w, "Rounding changes no weight.")
		return nil, nil
	}
	subject, err := e.subject(exact)
	if err != nil && e.config == "" {
		e.warn("the cost of rounding is not measured, as these weights do not say how to play their game: give --config CONFIG")
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	weights, err := e.exactAndRounded(subject, exact, rounded)
	if err != nil {
		return nil, err
	}
	played, err := subject.score(ctx, subject.match(1, cmp.Or(*e.games, subject.config.Holdout)), *e.workers, weights...)
	if err != nil {
		return nil, err
	}
	names := []string{"exact", "rounded"}
	show.Comparison(w, subject.info, names, played.scores, played.differences)
	fmt.Fprintln(w)
	return new(newComparisonJSON(names, played)), nil
}

func (e *exporter) exactAndRounded(s subject, exact, rounded results.WeightsFile) ([][]float64, error) {
	before, warnings, err := exact.Values(s.config, s.info)
	if err != nil {
		return nil, usagef("%s: %w", e.reference, err)
	}
	for _, warning := range warnings[len(exact.Warnings):] {
		e.warn(e.reference + ": " + warning)
	}
	after, _, err := rounded.Values(s.config, s.info)
	if err != nil {
		return nil, fmt.Errorf("the game cannot play with the rounded weights: %w", err)
	}
	return [][]float64{before, after}, nil
}

// subject is the game of --config, of the run, or that the file names.
func (e *exporter) subject(file results.WeightsFile) (subject, error) {
	if e.config != "" {
		return e.load(e.config, *e.sets)
	}
	config := configs.Config{Game: file.Game, Rules: file.Rules, Player: file.Player}
	if e.isRun() {
		status, err := runs.Inspect(runFolder(e.reference))
		if err != nil {
			return subject{}, err
		}
		config = status.Config
	}
	game, err := config.NewGame()
	if err != nil {
		return subject{}, err
	}
	info := game.Info()
	if !e.isRun() {
		config.Space, config.Holdout = slices.Clone(info.Space), info.Holdout
		for i := range config.Space { // the file's own config may have allowed fractions
			config.Space[i].Integer = false
		}
		if info.Opponent != "" {
			config.Opponent = info.Space.Starts()
		}
	}
	return subject{streams: e.streams, config: config, game: game, info: info}, nil
}
