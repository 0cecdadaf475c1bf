// Package results holds the weights file: what a run hands out, and what every
// command takes back in.
package results

import (
	"math"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/stats"
)

// The layouts of a weights file. The second adds tables, strings and booleans,
// and only a file with those has it, so that older programs can read the others.
const plainFormat, newestFormat = 1, 2

// WeightsFile is a set of weights, with what they are for and where they come
// from. A file of nothing but names and values leaves the rest zero.
type WeightsFile struct {
	Game string
	// Revision is the game's, when the weights were made.
	Revision      int
	Evaluator     string
	Rules, Player option.Values
	Weights       []Weight
	// Holdout is nil for weights that have no held-out score.
	Holdout *Holdout
	Origin  Origin
	// Undetermined names the weights whose best value the search has not pinned down.
	Undetermined []string
	// Warnings tells of parts of the file that were not used.
	Warnings []string

	// typed says that the file told which weights are integers. Otherwise the
	// integers are the weights that were written without a point.
	typed bool
	goal  goal
}

// Weight is one named value.
type Weight struct {
	Name    string
	Value   float64
	Integer bool
	// Meaning is the weight's formula. It may be empty.
	Meaning string
	// Table is set for a cell of a table. Name is then the cell's.
	Table heuristics.Table
	// Choice is set for a string or a boolean, and Value then means nothing.
	Choice heuristics.Literal

	line int
}

// Holdout is the weights' score on games that the search never saw.
type Holdout struct {
	Games int
	Mean  float64
	CI95  [2]float64
	// StartMean is the start weights' score on the same games.
	StartMean float64
	// Match is zero unless the game is a match.
	Match stats.Match
}

// Origin describes the search that found the weights.
type Origin struct {
	Seed   uint64
	Games  int
	Method string
	// Generation is the one that the weights are from, or 0 if unknown.
	Generation int
}

// NewWeightsFile describes values, which has one for each weight of the config.
// games counts those of the search. result is nil for weights that have no
// held-out score. Inactive weights are left out. The caller may add Origin.Generation.
func NewWeightsFile(config configs.Config, info heuristics.Info, values []float64, games int, result *tuner.Result) WeightsFile {
	f := WeightsFile{
		Game: info.Name, Revision: info.Revision, Evaluator: info.Evaluator, Rules: config.Rules, Player: config.Player,
		Origin: Origin{Seed: config.Seed, Games: games, Method: config.Method},
		typed:  true, goal: goalOf(info),
	}
	active := config.Space.Active(values)
	for i, w := range config.Space {
		weight := Weight{Name: w.Name, Value: values[i], Integer: w.Integer && whole(values[i]), Meaning: w.Meaning, Table: w.Table}
		if literal := w.Literal(values[i]); !w.Choices.Numeric() && !literal.IsNumber() {
			weight.Value, weight.Choice = 0, literal
		} else if !w.Choices.Numeric() {
			weight.Value, _ = option.ParseNumber(literal.Text)
			weight.Integer = whole(weight.Value)
		}
		if active[i] {
			f.Weights = append(f.Weights, weight)
		}
	}
	if result != nil {
		f.Holdout = &Holdout{Games: result.Tuned.Games, Mean: result.Tuned.Mean, CI95: result.Tuned.CI95, StartMean: result.Start.Mean}
		if match := result.Tuned.Match; match != nil {
			f.Holdout.Match = *match
		}
		f.Undetermined = result.Undetermined
	}
	return f
}

// Names returns the weights' names.
func (f WeightsFile) Names() []string {
	names := make([]string, len(f.Weights))
	for i, w := range f.Weights {
		names[i] = w.Name
	}
	return names
}

// IsNumber reports whether w has a Value, and no Choice.
func (w Weight) IsNumber() bool { return w.Choice == heuristics.Literal{} }

// Space returns the weights as fixed ones, for their Groups and Tables.
func (f WeightsFile) Space() heuristics.Space {
	space := make(heuristics.Space, len(f.Weights))
	for i, w := range f.Weights {
		space[i] = heuristics.Weight{Name: w.Name, Start: w.Value, Fixed: true, Integer: w.Integer, Table: w.Table}
	}
	return space
}

// whole reports whether x is an integer that every format can hold exactly.
func whole(x float64) bool { return x == math.Trunc(x) && math.Abs(x) <= 1<<53 }
