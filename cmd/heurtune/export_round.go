package main

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/heurtune/heurtune/cmd/heurtune/internal/show"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/results"
	"github.com/heurtune/heurtune/tuner/runs"
)

// showRounding tells w what rounding costs. It returns nil if no game was played.
func (e *exporter) showRounding(ctx context.Context, w io.Writer, exact, rounded results.WeightsFile) (*comparisonJSON, error) {
	if !e.round {
		return nil, nil
	}
	if slices.EqualFunc(exact.Weights, rounded.Weights, func(a, b results.Weight) bool { return a.Value == b.Value }) {
		fmt.Fprintln(w, "Rounding changes no weight.")
		return nil, nil
	}
	subject, err := e.subject(exact)
	if err != nil && e.config == "" {
		e.warn("the cost of rounding is not measured, as these weights do not say how to play their game: give --config CONFIG, whose steps and constraints rounding then keeps")
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	played, err := subject.withProgress(runs.MatchOptions{Games: *e.games, Seed: 1, Workers: *e.workers}, func(options runs.MatchOptions) (runs.Comparison, error) {
		return runs.CompareRounded(ctx, subject.config, options, exact, rounded)
	})
	if err != nil {
		return nil, err
	}
	names := []string{"exact", "rounded"}
	show.Comparison(w, subject.info, names, played.Scores, played.Differences)
	fmt.Fprintln(w)
	return new(newComparisonJSON(names, played)), nil
}

// subject is the game of --config, or else the weights' own.
func (e *exporter) subject(file results.WeightsFile) (subject, error) {
	if e.config != "" {
		return e.configured()
	}
	return e.newSubject(runs.ConfigOf(e.reference, file))
}

// space has the rules that rounding keeps. It is nil if they are unknown, of
// which showRounding tells. A run has its rules even if its game cannot be played.
func (e *exporter) space(file results.WeightsFile) heuristics.Space {
	if e.config != "" {
		subject, _ := e.configured()
		return subject.config.Space
	}
	config, _ := runs.ConfigOf(e.reference, file)
	return config.Space
}
