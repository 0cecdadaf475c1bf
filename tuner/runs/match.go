package runs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/results"
	"github.com/heurtune/heurtune/tuner"
)

// MatchOptions says how games are played outside a run.
type MatchOptions struct {
	// Games are played for each set of weights; 0 means as many as the hold-out has.
	Games int
	Seed  uint64
	// Workers is how many games are played at once; 0 means all cores.
	Workers int
	// SPRT may have two Elo differences. The second of two sets of weights then
	// plays the first, as [tuner.CompareSequentially] describes.
	SPRT *[2]float64
	// OnProgress may be nil. It is called one call at a time, and very often.
	OnProgress func(played, total int)
}

// Comparison is sets of weights after the same games.
type Comparison struct {
	Scores []tuner.Score
	// Differences has each later set's difference from the first.
	Differences []tuner.Difference
	// SPRT is set if the options asked for one.
	SPRT     *tuner.SPRT
	Elapsed  time.Duration
	Warnings []string
}

// Compare scores sets of weights on this machine, on games that no search and
// no hold-out plays. A game that fails on a bad seed or by chance is left out.
func Compare(ctx context.Context, config configs.Config, options MatchOptions, weights ...[]float64) (c Comparison, err error) {
	game, err := config.NewGame()
	if err != nil {
		return c, err
	}
	pool := tuner.NewPool(game, allCoresUnless(options.Workers))
	match := tuner.Match{Game: game, Evaluator: pool, Opponent: config.Opponent, Seed: options.Seed, Games: cmp.Or(options.Games, config.Holdout)}
	if game.Info().Deterministic {
		match.Games = 1
	}
	players := len(weights)
	if options.SPRT != nil {
		if players != 2 || game.Info().Opponent == "" {
			return c, errors.Join(errors.New("a sequential test needs two sets of weights, and a game with an opponent"), pool.Close())
		}
		match.Opponent, players = weights[0], 1
	}
	if played := 0; options.OnProgress != nil {
		match.OnGames = func(games int) {
			played += games
			options.OnProgress(played, match.Games*players)
		}
	}
	var lost losses
	match.OnLostGame = lost.add
	began := time.Now()
	if options.SPRT != nil {
		c.SPRT = &tuner.SPRT{}
		c.Scores, c.Differences, *c.SPRT, err = tuner.CompareSequentially(ctx, match, weights[1], *options.SPRT)
	} else {
		c.Scores, c.Differences, err = tuner.Compare(ctx, match, weights...)
	}
	if c.Elapsed = time.Since(began); err == nil {
		c.Warnings = lost.warnings(c.Scores)
	}
	return c, errors.Join(err, pool.Close())
}

// losses keeps the first failure and the first forfeit of a match.
type losses struct {
	failure, forfeit *heuristics.Failure
	forfeits         int
}

func (l *losses) add(game tuner.LostGame) {
	if game.Forfeit {
		l.forfeit, l.forfeits = cmp.Or(l.forfeit, game.Failure), l.forfeits+1
	} else {
		l.failure = cmp.Or(l.failure, game.Failure)
	}
}

func (l *losses) warnings(scores []tuner.Score) (warnings []string) {
	if l.failure != nil {
		var counts []string
		for _, score := range scores {
			counts = append(counts, strconv.Itoa(score.LostGames))
		}
		warnings = append(warnings, fmt.Sprintf("the scores leave out each seed on which a game failed, such as %d (%s); failed games: %s",
			l.failure.Seed, l.failure.Reason, strings.Join(counts, ", ")))
	}
	if l.forfeit != nil {
		warnings = append(warnings, fmt.Sprintf("%d of the pairs had a forfeit, as on seed %d: %s", l.forfeits, l.forfeit.Seed, l.forfeit.Reason))
	}
	return warnings
}

func allCoresUnless(workers int) int { return cmp.Or(workers, runtime.GOMAXPROCS(0)) }

// CompareRounded measures what rounding costs. exact comes first in the result.
func CompareRounded(ctx context.Context, config configs.Config, options MatchOptions, exact, rounded results.WeightsFile) (Comparison, error) {
	game, err := config.NewGame()
	if err != nil {
		return Comparison{}, err
	}
	before, warnings, err := exact.Values(config, game.Info())
	if err != nil {
		return Comparison{}, &configs.Error{Problem: "the weights do not fit the config: " + err.Error()}
	}
	after, _, err := rounded.Values(config, game.Info())
	if err != nil {
		return Comparison{}, fmt.Errorf("the game cannot play with the rounded weights: %w", err)
	}
	c, err := Compare(ctx, config, options, before, after)
	c.Warnings = slices.Concat(warnings[len(exact.Warnings):], c.Warnings)
	return c, err
}

// ConfigOf returns a config that plays the game of file, which [OpenWeights]
// read from reference: a run's own config, or else the built-in game that the
// file describes.
func ConfigOf(reference string, file results.WeightsFile) (configs.Config, error) {
	config := configs.Config{Game: file.Game, Rules: file.Rules, Player: file.Player}
	folder, isRun := Folder(reference)
	if isRun {
		status, err := Inspect(folder)
		if err != nil {
			return config, err
		}
		config = status.Config
	}
	game, err := config.NewGame()
	if err != nil || isRun {
		return config.WithGame(game), err
	}
	info := game.Info()
	config.Space, config.Holdout = slices.Clone(info.Space), info.Holdout
	for i := range config.Space { // the file's own config may have allowed fractions
		config.Space[i].Integer = false
	}
	if info.Opponent != "" {
		config.Opponent = info.Space.Starts()
	}
	return config.WithGame(game), nil
}

// Check tries a config on a few games, as [tuner.Check] describes. The config's
// seed picks them, and OnProgress gets no total.
func Check(ctx context.Context, config configs.Config, options MatchOptions) (tuner.Findings, error) {
	game, err := config.NewGame()
	if err != nil {
		return tuner.Findings{}, err
	}
	optimizer, _, err := config.NewOptimizer()
	if err != nil {
		return tuner.Findings{}, err
	}
	search := newSearch(config, game, optimizer)
	if options.OnProgress != nil {
		search.OnProgress = func(p tuner.Progress) { options.OnProgress(p.Games, 0) }
	}
	return tuner.Check(ctx, search, options.Games, allCoresUnless(options.Workers))
}
