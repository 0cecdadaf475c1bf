package runs

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/tuner"
)

// Function is a Go function to tune.
type Function struct {
	// Score plays one game, with a value for each of Weights in order. It must
	// depend on its arguments alone, and be safe for concurrent use. The slice
	// is its own until it returns. NaN or a score beyond [heuristics.MaxScore]
	// rules the weights out, and a panic counts as a crash.
	Score func(weights []float64, seed uint64) float64
	// Version names Score's behaviour. Change it whenever that changes, and a
	// folder with the old scores is refused instead of continued.
	Version string
	// Weights each need a Name, and Min and Max unless they are Fixed or have
	// Choices. A Start of 0 outside those becomes the nearer of the two, or the
	// first choice. [heuristics.Table.Cells] makes a table.
	Weights heuristics.Space
	// Minimize says that a lower score is better.
	Minimize bool
	// Settings are a config's keys as --set takes them, such as
	// "budget.games=50000", "seed=2" or "search.method=cmaes". The defaults are
	// 10,000 games and a hold-out of 1,000.
	Settings []string
	// Workers is how many games are played at once; 0 means all cores.
	Workers int
	Observer
}

// Tune finds the weights that give f its best mean score. It keeps the run in
// folder, and continues the run that is there, so a program that was stopped
// need only be started again. Only the budget and the hold-out may differ then:
// a larger budget extends a finished run, and a smaller one ends a search sooner.
func Tune(ctx context.Context, folder string, f Function) (_ tuner.Result, err error) {
	if folder == "" {
		return tuner.Result{}, errors.New("a run needs a folder")
	}
	game := functionGame{score: f.Score, space: f.Weights, minimize: f.Minimize, version: f.Version}
	config, err := f.config(game)
	if err != nil {
		return tuner.Result{}, err
	}
	run, err := Create(folder, config)
	if err != nil && holdsRun(folder) {
		run, err = open(folder, Changes{}, func(stored configs.Config) (configs.Config, error) {
			if part := firstDifference(stored, config); part != "" {
				return config, fmt.Errorf("%s holds a run that differs in its %s: use a new folder", folder, part)
			}
			return config, nil
		})
	}
	if err != nil {
		return tuner.Result{}, err
	}
	pool := tuner.NewPool(game, allCoresUnless(f.Workers))
	defer func() { err = errors.Join(err, pool.Close(), run.Close()) }()
	return run.Complete(ctx, pool, f.Observer)
}

func (f Function) config(game functionGame) (configs.Config, error) {
	switch {
	case f.Score == nil:
		return configs.Config{}, errors.New("the Function has no Score")
	case len(f.Weights) == 0:
		return configs.Config{}, errors.New("the Function has no Weights")
	case f.Workers < 0:
		return configs.Config{}, fmt.Errorf("the Function has %d Workers", f.Workers)
	}
	for i, weight := range f.Weights {
		if problem := weightProblem(weight, f.Weights[:i]); problem != "" {
			return configs.Config{}, fmt.Errorf("the Function's Weights[%d], %q, %s", i, weight.Name, problem)
		}
	}
	for _, group := range f.Weights.Groups() {
		if len(group.Places) != group.Size() {
			return configs.Config{}, fmt.Errorf("the Function's table %q has %d of its %d cells in a row", group.Name, len(group.Places), group.Size())
		}
	}
	config, err := configs.ForGame(game, f.Settings)
	if mistake, ok := errors.AsType[*configs.Error](err); ok && mistake.Source != "" {
		mistake.Source = "the Function's Settings"
	}
	config.Program = game.program()
	return config, err
}

// weightProblem finds what a config takes on trust from a game's own weights.
func weightProblem(w heuristics.Weight, earlier heuristics.Space) string {
	finite := func(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
	switch {
	case w.Name == "":
		return "needs a Name"
	case earlier.Index(w.Name) >= 0:
		return "has the Name of an earlier one"
	case !finite(w.Start) || !finite(w.Min) || !finite(w.Max):
		return "needs a finite Start, Min and Max; use heuristics.Unbounded for no bound"
	case !finite(w.Spread) || !finite(w.Step) || w.Spread < 0 || w.Step < 0:
		return "needs a finite Spread and Step that are not negative"
	case w.Choices.Len() > 0 && w.Start != 0 && w.Choices.Index(w.Start) < 0:
		return fmt.Sprintf("starts at %v, which stands for none of its Choices", w.Start)
	case w.Fixed, w.Choices.Len() > 0:
	case w.Min >= w.Max:
		return "needs a Min below its Max, or to be Fixed"
	case w.Start != 0 && (w.Start < w.Min || w.Start > w.Max):
		return fmt.Sprintf("starts at %v, outside %v to %v", w.Start, w.Min, w.Max)
	}
	return ""
}

// firstDifference names what would give a stored run's scores another meaning.
func firstDifference(stored, now configs.Config) string {
	switch {
	case stored.Game != now.Game:
		return "game"
	case !slices.Equal(stored.Space, now.Space):
		return "weights"
	case !maps.EqualFunc(stored.Program, now.Program, option.Value.Equal):
		return "goal or version"
	case stored.Seed != now.Seed:
		return "seed"
	case stored.Method != now.Method || !maps.EqualFunc(stored.Search, now.Search, option.Value.Equal):
		return "search settings"
	}
	return ""
}
