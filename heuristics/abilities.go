package heuristics

import (
	"context"
	"encoding/json"
	"slices"
)

// Replayer is a Game that can show a game move by move.
type Replayer interface {
	// Replay plays the job's one seed exactly as a Player would, and passes
	// each step to show, whose error ends it.
	Replay(ctx context.Context, job Job, show func(Step) error) (Outcome, error)
}

// Step is one position or event of a game.
type Step struct {
	Text string          // for people; no final newline
	JSON json.RawMessage // for programs; one line
	// Board has the tiles of a board game by row, with 0 for an empty cell, and
	// Caption then says the rest in one line.
	Board   [][]int
	Caption string
}

// Adviser is a Game that can explain the best move in a position.
type Adviser interface {
	// Advise reads a position as a person types it, and judges it with the
	// job's weights. The job's one seed drives any sampling. A mistake in the
	// position is a [*PositionError].
	Advise(ctx context.Context, position string, job Job) (Advice, error)
}

// Advice is the same answer twice: for people and for programs.
type Advice struct {
	Text string // no final newline
	JSON json.RawMessage
}

// PositionError says why a position is unreadable or impossible.
type PositionError struct{ Problem string }

func (e *PositionError) Error() string { return "position: " + e.Problem }

// Limiter is a Game that cannot play with every finite value.
type Limiter interface {
	// CheckWeights names a value that the game cannot play with. If it accepts
	// all lower bounds and all upper bounds, it accepts everything between.
	CheckWeights(values []float64) error
}

// Normalizer is a Game whose weights are handed out in a particular form.
type Normalizer interface {
	// Normalize returns new values that play exactly as the given ones do.
	Normalize(values []float64) []float64
}

// HandOut returns values in the form that the game's users get them.
func HandOut(game Game, values []float64) []float64 {
	if normalizer, ok := game.(Normalizer); ok {
		return normalizer.Normalize(values)
	}
	return values
}

// HandOut is the function [HandOut], unless that form would break a step, a
// choice or a constraint of s, or could change which weights are active.
func (s Space) HandOut(game Game, values []float64) []float64 {
	normal := HandOut(game, values)
	if slices.Equal(normal, values) || slices.ContainsFunc(s, func(w Weight) bool { return w.When != "" }) || s.Domain().Check(normal) != nil {
		return values
	}
	return normal
}

// Appraiser is a Game that can judge weights exactly, without sampling.
type Appraiser interface {
	// Appraise returns nil if the game's options allow no exact figure.
	Appraise(values []float64) []Figure
}

// Figure is an exact quantity, such as the distance from perfect play.
type Figure struct {
	Name  string  `json:"name"`
	Label string  `json:"label"`
	Value float64 `json:"value"`
}

// Fingerprinter is a Game whose behaviour depends on files.
type Fingerprinter interface {
	// Fingerprint returns a hash of each file, by the name that the config uses.
	Fingerprint() (map[string]string, error)
}

// Edit is a number in a user's file that a weight's value replaces in each
// candidate's copy.
type Edit struct {
	Weight string `json:"weight"`
	Table  string `json:"table,omitempty"` // set for a cell
	File   string `json:"file"`
	Line   int    `json:"line"`
	// Name and Text are as the file spells them.
	Name string `json:"name"`
	Text string `json:"text"`
}
