package tuner

import (
	"encoding"

	"github.com/heurtune/heurtune/heuristics/option"
)

// Method is an optimizer as a config names it.
type Method struct {
	Name    string
	Summary string
	// Revision rises whenever the same options and scores would lead to other
	// candidates, or the saved state changes its form. The Optimizer must then
	// take over the runs of earlier revisions, as package runs describes.
	Revision int
	// New reads the optimizer's options from the config's search section. The
	// caller checks the reader for mistakes and unknown keys afterwards.
	New func(problem Problem, options *option.Reader) (Optimizer, error)
}

// Problem is all that an Optimizer knows of the weights.
type Problem struct {
	// Start is the start weights' point in the unit cube.
	Start []float64
	// Steps has, for each axis, the width of one integer near the start, or 0
	// if the weight is real.
	Steps []float64

	// The fields below are nil if no weight needs them.

	// Spreads has, for each axis, the first size of a mutation, or 0 to leave
	// it to the Optimizer. With a spread, the axis's length says nothing of scale.
	Spreads []float64
	// Options has, for each axis, the number of its unordered options, or 0 if
	// it is a number. Option k of n lies at (k+0.5)/n.
	Options []int
	// Active reports, for each axis, whether it has a part in a point's games.
	Active func(point []float64) []bool
	repair func(point []float64) []float64
}

// Optimizer searches the unit cube for the highest mean score. A generation is
// one Ask, then Race until it wants no more games, then one Tell.
//
// An Optimizer draws randomness from [Turn.Seed] alone. Its binary form, taken
// after Tell, is its whole state: a new Optimizer with the same problem and
// options that unmarshals it goes on identically.
type Optimizer interface {
	// Ask returns the generation's candidates, or none if turn.GamesLeft is
	// too few for one. The first candidate of generation 1 is Problem.Start.
	Ask(turn Turn) [][]float64
	// Race returns how many games each candidate should have played after the
	// next round. All play a prefix of one list of seeds. The first call sees
	// no scores and gives each candidate a game at least; the generation ends
	// when no candidate that has not failed gets more. The total stays within
	// turn.GamesLeft.
	Race(trials []Trial) []int
	// Tell learns from the finished generation.
	Tell(trials []Trial)
	// Recommend returns the best estimate of the optimum, which need not be a
	// candidate. Before any Tell it is Problem.Start.
	Recommend() []float64

	encoding.BinaryMarshaler
	encoding.BinaryUnmarshaler
}

// Turn is where a run stands when a generation begins.
type Turn struct {
	Generation  int    // from 1
	Seed        uint64 // derived from the run's seed and the generation
	GamesPlayed int
	GamesLeft   int // math.MaxInt if the budget does not count games
	// SelfPlay says that the candidates play each other. Each game then counts as
	// two, here and in Race, since it gives two of them a score.
	SelfPlay bool
	// Slots is that of [heuristics.Info]. If it is set, it takes large
	// generations to keep many cores busy.
	Slots int
	// Interrupted is closed when the run is stopping. A slow Ask may then
	// return at once: its answer and the Optimizer's state are thrown away.
	Interrupted <-chan struct{}
}

// Trial is how one candidate has done so far in its generation.
type Trial struct {
	// Scores has a score for each seed played, in the list's order. Higher is
	// better, whatever the game's goal. A game that was lost to a crash has
	// the worst score that any candidate got on its seed.
	Scores []float64
	// Failed marks a candidate that must rank last and must never be
	// recommended. Its Scores are empty, though its games count as spent.
	Failed bool
}
