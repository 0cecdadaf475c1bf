package tuner

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner/stats"
)

// Findings is what a few games tell of a search to come.
type Findings struct {
	Weights int `json:"weights"` // those that are tuned
	// Games and Estimate are the start weights'.
	Games int `json:"games"`
	stats.Estimate
	*stats.Match
	LostGames int `json:"lost_games,omitempty"`
	// Deviation is the noise of one score. Start weights that play themselves
	// may show none, and it is then that of weights near them.
	Deviation float64 `json:"stddev"`
	// Repeatable says that the same weights and seed gave the same score. If
	// not, KeepsOldWeights says that weights played earlier were the cause.
	Repeatable      bool `json:"repeatable"`
	KeepsOldWeights bool `json:"keeps_old_weights"`
	// WeightsMatter says that other weights gave another score, or all failed.
	// It means nothing unless the scores are Repeatable.
	WeightsMatter bool `json:"weights_matter"`
	// Edits are the numbers that each candidate replaces in its copy of the user's files.
	Edits []heuristics.Edit `json:"edits,omitempty"`

	Workers int `json:"workers"`
	// StartupSeconds is what a worker's first game takes on top of GameSeconds.
	StartupSeconds float64 `json:"startup_seconds"`
	GameSeconds    float64 `json:"game_seconds"` // on one worker
	// BuildSeconds is what a candidate's build takes, if there is one.
	BuildSeconds float64 `json:"build_seconds,omitempty"`
	// RunSeconds is 0 if neither games nor time limit the run.
	RunSeconds float64  `json:"run_seconds,omitempty"`
	Warnings   []string `json:"warnings,omitempty"`
}

// editor is a Game that may write the weights into copies of files.
type editor interface {
	// Edits returns every number that is replaced, which may be none.
	Edits() ([]heuristics.Edit, error)
	// WhyIgnored returns the likely causes if there are edits and they change no score.
	WhyIgnored() []string
}

// checker has what the steps of a check share.
type checker struct {
	Search
	found Findings
	games gameList
	start *outcomeList
	// compared counts the games that other weights finished on the start's seeds.
	compared int
	// otherFailure is one of the failures of other weights.
	otherFailure *heuristics.Failure
	// lopsided says that the start weights did not come out level against themselves.
	lopsided bool
	// varied says that their games differed from seed to seed, even if the scores did not.
	varied bool

	mu       sync.Mutex // guards progress
	progress Progress
}

// Check plays the start weights on so many games, or for 0 on as many as take
// about half a second, and then other weights and the start again. It plays on
// Players of its own, and leaves search.Optimizer unfit for a run.
func Check(ctx context.Context, search Search, games, workers int) (Findings, error) {
	c := checker{Search: search, games: newGameList(newSeedList(search.Seed, 0, forMatch), opponents(search.Opponent))}
	c.found = Findings{Weights: len(search.Space.Tuned()), Workers: workers}
	near, gamesEach := c.firstCandidates()

	// This Player stays open, so that the others find its build.
	builder := search.Game.NewPlayer()
	defer func() { _ = builder.Close() }()
	if err := c.buildStart(ctx, builder); err != nil {
		return Findings{}, err
	}
	if err := c.timeStart(ctx, games); err != nil {
		return Findings{}, err
	}
	if err := c.tryOthers(ctx, near); err != nil {
		return Findings{}, err
	}
	c.found.RunSeconds, c.found.Warnings = c.runSeconds(gamesEach), append(c.warnings(), c.buildAdvice(gamesEach)...)
	return c.found, nil
}

func (c *checker) buildStart(ctx context.Context, player heuristics.Player) (err error) {
	if editor, ok := c.Game.(editor); ok {
		if c.found.Edits, err = editor.Edits(); err != nil {
			return err
		}
	}
	if builder, ok := player.(builder); ok {
		took, err := builder.Build(ctx, c.Space.Starts())
		if err != nil {
			return fmt.Errorf("with the start weights: %w", err)
		}
		if c.Game.Info().Builds {
			c.found.BuildSeconds = took.Seconds()
		}
	}
	return nil
}

func (c *checker) count(games int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.progress.Games += games; c.OnProgress != nil {
		c.OnProgress(c.progress)
	}
}

// firstCandidates returns two of the search's own first candidates, and how
// many games it would give each.
func (c *checker) firstCandidates() (weights [][]float64, gamesEach int) {
	points := c.Optimizer.Ask(Turn{Generation: 1, Seed: c.Seed, GamesLeft: c.Budget.gamesLeft(0)})
	if len(points) == 0 {
		return nil, 1
	}
	for _, point := range points[1:] {
		if values := c.Space.Values(point); len(weights) < 2 && !slices.Equal(values, c.Space.Starts()) {
			weights = append(weights, values)
		}
	}
	return weights, c.Optimizer.Race(make([]Trial, len(points)))[0]
}

// playStart extends the start weights' list, and returns how long that took.
func (c *checker) playStart(ctx context.Context, runner *gameRunner, games int) (time.Duration, error) {
	c.start.ask(games)
	began := time.Now()
	err := runner.fill(ctx, c.start)
	if err == nil && c.start.failure != nil {
		err = &FailureError{Who: "the start weights", Failure: c.start.failure}
	}
	return time.Since(began), err
}

// timeStart keeps each worker's first game apart, which pays for its start-up.
func (c *checker) timeStart(ctx context.Context, games int) error {
	const enoughTime, enoughGames = 400 * time.Millisecond, 2000
	// A stale cache changes only some scores, so a few more games are worth some seconds.
	const tooLong, tooFew = 3 * time.Second, 16
	f, next := &c.found, games
	if games == 0 {
		next = max(4, 2*f.Workers)
	}
	c.start = c.games.newOutcomeList(c.Space.Starts(), longTolerance)
	c.start.vital = true
	pool := NewPool(c.Game, f.Workers)
	runner := &gameRunner{evaluator: pool, played: func(Note) {}, counted: c.count}
	first, err := c.playStart(ctx, runner, min(f.Workers, next/2))
	for more := true; more && err == nil; next *= 4 {
		before := c.start.reviewed
		var took time.Duration
		took, err = c.playStart(ctx, runner, next)
		if played := c.start.reviewed - before; played > 0 {
			f.GameSeconds = took.Seconds() * float64(min(f.Workers, played)) / float64(played)
		}
		more = games == 0 && (took < enoughTime && next <= enoughGames || took < tooLong && next < tooFew)
	}
	t, details := newTally(c.Game.Info()), map[uint64]bool{}
	for at := range c.start.reviewed {
		if _, ok := c.start.score(at); ok {
			t.add(c.start.outcomes[at])
			details[c.start.outcomes[at].Detail] = true
		}
	}
	c.varied = len(details) > 1
	f.Games, f.Estimate, f.Match, f.LostGames = t.scores.Count(), t.scores.Estimate(), t.score(false).Match, len(c.start.failedAt)
	c.lopsided = spared(c.Game.Info(), c.start.weights, c.Opponent) && t.highest-t.lowest+math.Abs(f.Mean-c.Game.Info().Level) > 1e-6
	f.Deviation, f.StartupSeconds = deviation(t.scores), max(first.Seconds()-f.GameSeconds, 0)
	return errors.Join(err, pool.Close())
}

func deviation(scores stats.Sample) float64 {
	return scores.Student().Stderr * math.Sqrt(float64(scores.Count()))
}

func (c *checker) runSeconds(gamesEach int) float64 {
	f, workers := c.found, float64(c.found.Workers)
	seconds := f.StartupSeconds + f.GameSeconds*float64(c.Budget.Games+c.HoldoutGames())/workers
	if c.Game.Info().Restarts { // each worker that plays a candidate starts anew
		seconds += f.StartupSeconds * float64(c.Budget.Games) / max(float64(gamesEach), workers)
	}
	seconds += f.BuildSeconds * (1 + float64(c.Budget.Games)/float64(max(gamesEach, 1))/workers)
	if limit := c.Budget.Time.Seconds(); c.Budget.Games == 0 || limit > 0 && limit < seconds {
		return limit
	}
	return seconds
}

func (c *checker) warnings() (warnings []string) {
	f := c.found
	switch editor, _ := c.Game.(editor); {
	case len(f.Edits) > 0 && c.compared == 0 && c.otherFailure != nil:
		warnings = append(warnings, "all other weights failed, so the edits may break the program: "+c.otherFailure.Error())
	case len(f.Edits) > 0 && !f.WeightsMatter:
		warnings = append(warnings, fmt.Sprintf("the edits changed no score in %d games, so tuning would find nothing. "+
			"If that is too few to tell, give more --games. Otherwise the likely causes are:\n  - %s", c.compared, strings.Join(editor.WhyIgnored(), "\n  - ")))
	case !f.WeightsMatter:
		warnings = append(warnings, fmt.Sprintf("no weight changed any score in %d games; if that is too few to tell, give more --games, and otherwise %s", c.compared, ignoredAdvice))
	}
	if c.lopsided && f.Repeatable {
		warnings = append(warnings, "the start weights won or lost a pair against themselves, though both games should be the same game: "+
			"make sure that the program plays with the opponent's weights, from the side that it is told, and answers for the right player")
	}
	if f.KeepsOldWeights {
		warnings = append(warnings, "a score depends on the weights that the same process played before, as when a cache outlives them: "+
			"clear it for each request, or set program.restart to true")
	}
	switch info := c.Game.Info(); {
	case info.Deterministic && (f.Deviation > 0 || c.varied || !f.Repeatable):
		warnings = append(warnings, "the same weights gave different scores, so program.deterministic would make the search chase luck: set it to false")
	case info.Deterministic || f.Deviation > 0 || c.varied:
	case info.Pair != nil:
		warnings = append(warnings, "every seed gave the same pair of results; make sure that the opening comes from the seed")
	default:
		warnings = append(warnings, "every seed gave the same score; if the game involves chance, make sure that it uses the seed, "+
			"and otherwise save games with program.deterministic")
	}
	if f.LostGames > 0 {
		warnings = append(warnings, fmt.Sprintf("the start weights failed in %d of %d games; a run can do without several per cent", f.LostGames, f.Games+f.LostGames))
	}
	if forfeited := slices.DeleteFunc(slices.Clone(c.start.outcomes), func(o heuristics.Outcome) bool { return o.Forfeit == nil }); len(forfeited) > 0 {
		warnings = append(warnings, fmt.Sprintf("%d of the start weights' %d games had a forfeit, as on seed %d: %s",
			len(forfeited), f.Games, forfeited[0].Forfeit.Seed, forfeited[0].Forfeit.Reason))
	}
	return warnings
}

// buildAdvice is left to the user to follow, since a search must not depend on a clock.
func (c *checker) buildAdvice(gamesEach int) []string {
	const dear, mostAdvised = 3, 100
	f := c.found
	if c.Game.Info().Deterministic || f.Deviation == 0 || f.GameSeconds == 0 || f.BuildSeconds <= dear*f.GameSeconds*float64(gamesEach) {
		return nil
	}
	games := min(int(f.BuildSeconds/f.GameSeconds), mostAdvised)
	if games < 2*gamesEach {
		return nil
	}
	advice := fmt.Sprintf("a build takes as long as %.0f games, and the search gives a candidate only %d at first, so most of the run would go into builds: "+
		"set search.games to %d and search.population to 15", f.BuildSeconds/f.GameSeconds, gamesEach, games)
	if c.Budget.Games > 0 {
		advice += fmt.Sprintf(". With budget.games at %d, that is as many builds and at most about twice the time", c.Budget.Games/max(gamesEach, 1)*games)
	}
	return []string{advice}
}
