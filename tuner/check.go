package tuner

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner/stats"
)

// Findings is what a few games tell of a search to come.
type Findings struct {
	Weights int `json:"weights"` // those that are tuned
	// Games and Estimate are the start weights'.
	Games int `json:"games"`
	stats.Estimate
	LostGames int `json:"lost_games,omitempty"`
	// Deviation is the noise of one score. Start weights that play themselves
	// may show none, and it is then that of weights near them.
	Deviation float64 `json:"stddev"`
	// Repeatable says that the same weights and seed gave the same score. If
	// not, KeepsOldWeights says that weights played earlier were the cause.
	Repeatable      bool `json:"repeatable"`
	KeepsOldWeights bool `json:"keeps_old_weights"`
	// WeightsMatter says that other weights gave another score, or failed.
	WeightsMatter bool `json:"weights_matter"`

	Workers int `json:"workers"`
	// StartupSeconds is what a worker's first game takes on top of GameSeconds.
	StartupSeconds float64 `json:"startup_seconds"`
	GameSeconds    float64 `json:"game_seconds"` // on one worker
	// RunSeconds is 0 if only a number of generations limits the run.
	RunSeconds float64  `json:"run_seconds,omitempty"`
	Warnings   []string `json:"warnings,omitempty"`
}

// checker plays a search's game on one Pool after another.
type checker struct {
	Search
	found    Findings
	games    gameList
	start    *outcomeList
	progress Progress
}

// Check plays the start weights on so many games, or for 0 on as many as take
// about half a second, and then other weights and the start again. It plays on
// Pools of its own, and leaves search.Optimizer unfit for a run.
func Check(ctx context.Context, search Search, games, workers int) (Findings, error) {
	c := checker{Search: search, games: newGameList(newSeedList(search.Seed, 0, forMatch), opponents(search.Opponent))}
	c.found = Findings{Weights: len(search.Space.Tuned()), Workers: workers}
	near, gamesEach := c.firstCandidates()

	err := c.onNewPool(func(runner *gameRunner) error { return c.timeStart(ctx, runner, games) })
	if err == nil {
		err = c.onNewPool(func(runner *gameRunner) (err error) {
			if err = c.tryOthers(ctx, runner, near); err == nil {
				c.found.Repeatable, err = c.repeatStart(ctx, runner, 0)
			}
			return err
		})
	}
	if err == nil && !c.found.Repeatable {
		err = c.onNewPool(func(runner *gameRunner) (err error) {
			c.found.KeepsOldWeights, err = c.repeatStart(ctx, runner, c.start.asked/2)
			return err
		})
	}
	if err != nil {
		return Findings{}, err
	}
	c.found.RunSeconds, c.found.Warnings = c.runSeconds(gamesEach), c.found.warnings()
	return c.found, nil
}

func (c *checker) onNewPool(play func(*gameRunner) error) error {
	pool := NewPool(c.Game, c.found.Workers)
	return errors.Join(play(&gameRunner{evaluator: pool, played: func(Note) {}, counted: c.count}), pool.Close())
}

func (c *checker) count(games int) {
	if c.progress.Games += games; c.OnProgress != nil {
		c.OnProgress(c.progress)
	}
}

const othersTried = 4

// firstCandidates returns a few of the search's own first candidates, and how
// many games it would give each.
func (c *checker) firstCandidates() (weights [][]float64, gamesEach int) {
	points := c.Optimizer.Ask(Turn{Generation: 1, Seed: c.Seed, GamesLeft: c.Budget.gamesLeft(0)})
	if len(points) == 0 {
		return nil, 1
	}
	for _, point := range points[1:] {
		if values := c.Space.Values(point); len(weights) < othersTried && !slices.Equal(values, c.Space.Starts()) {
			weights = append(weights, values)
		}
	}
	return weights, c.Optimizer.Race(make([]Trial, len(points)))[0]
}

// playStart extends a list of the start weights, and returns how long that took.
func playStart(ctx context.Context, runner *gameRunner, games gameList, l *outcomeList, upTo int) (time.Duration, error) {
	l.vital = true
	l.ask(upTo)
	began := time.Now()
	err := runner.fill(ctx, games, l)
	if err == nil && l.failure != nil {
		err = &FailureError{Who: "the start weights", Failure: l.failure}
	}
	return time.Since(began), err
}

// timeStart keeps each worker's first game apart, which pays for its start-up.
func (c *checker) timeStart(ctx context.Context, runner *gameRunner, games int) error {
	const enoughTime, enoughGames = 400 * time.Millisecond, 2000
	// A stale cache changes only some scores, so a few more games are worth some seconds.
	const tooLong, tooFew = 3 * time.Second, 16
	f, next := &c.found, games
	if games == 0 {
		next = max(4, 2*f.Workers)
	}
	c.start = c.games.newOutcomeList(c.Space.Starts(), longTolerance)
	first, err := playStart(ctx, runner, c.games, c.start, min(f.Workers, next/2))
	for more := true; more && err == nil; next *= 4 {
		before := c.start.reviewed
		var took time.Duration
		took, err = playStart(ctx, runner, c.games, c.start, next)
		if played := c.start.reviewed - before; played > 0 {
			f.GameSeconds = took.Seconds() * float64(min(f.Workers, played)) / float64(played)
		}
		more = games == 0 && (took < enoughTime && next <= enoughGames || took < tooLong && next < tooFew)
	}
	scores := sampleOf(c.start)
	f.Games, f.Estimate, f.LostGames = scores.Count(), scores.Estimate(), len(c.start.failedAt)
	f.Deviation, f.StartupSeconds = deviation(scores), max(first.Seconds()-f.GameSeconds, 0)
	return err
}

func sampleOf(l *outcomeList) (scores stats.Sample) {
	for at := range l.reviewed {
		if score, ok := l.score(at); ok {
			scores.Add(score)
		}
	}
	return scores
}

func deviation(scores stats.Sample) float64 {
	return scores.Student().Stderr * math.Sqrt(float64(scores.Count()))
}

// tryOthers plays weights near the start, and if those change nothing, weights
// from anywhere in their ranges.
func (c *checker) tryOthers(ctx context.Context, runner *gameRunner, near [][]float64) error {
	for _, others := range [][][]float64{near, c.farWeights()} {
		var lists []*outcomeList
		for _, weights := range others {
			l := c.games.newOutcomeList(weights, shortTolerance)
			l.ask(max(c.start.asked/2, 2))
			lists = append(lists, l)
		}
		if err := runner.fill(ctx, c.games, lists...); err != nil {
			return err
		}
		if c.found.Deviation == 0 {
			c.found.Deviation = pooledDeviation(surviving(lists))
		}
		if c.found.WeightsMatter = !allAlike(append([]*outcomeList{c.start}, lists...)); c.found.WeightsMatter {
			break
		}
	}
	return nil
}

func pooledDeviation(lists []*outcomeList) (pooled float64) {
	for _, l := range lists {
		pooled = math.Hypot(pooled, deviation(sampleOf(l))/math.Sqrt(float64(len(lists))))
	}
	return pooled
}

// farWeights returns points of the cube that cover each axis evenly, in an order of its own.
func (c *checker) farWeights() (weights [][]float64) {
	for i := range uint64(othersTried) {
		point := make([]float64, c.found.Weights)
		for axis := range point {
			place := (i + rng.Derive(c.Seed, uint64(axis))%othersTried) % othersTried
			point[axis] = (float64(place) + 0.5) / othersTried
		}
		weights = append(weights, c.Space.Values(point))
	}
	return weights
}

// repeatStart plays the start's games again, from this one to the end and then
// those before. From the first, it meets whatever other weights have just left
// in a cache; from the middle, it exposes state that leaks between games.
func (c *checker) repeatStart(ctx context.Context, runner *gameRunner, first int) (same bool, err error) {
	for _, part := range [][2]int{{first, c.start.asked}, {0, first}} {
		games := newGameList(c.games.seeds.from(part[0]), c.games.opponents)
		again := games.newOutcomeList(c.start.weights, longTolerance)
		if _, err := playStart(ctx, runner, games, again, part[1]-part[0]); err != nil {
			return false, err
		}
		differ := func(a, b heuristics.Outcome) bool { return a != b && !failed(a) && !failed(b) }
		for at, outcome := range again.outcomes[:again.asked] {
			if differ(outcome, c.start.outcomes[part[0]+at]) {
				return false, nil
			}
		}
	}
	return true, nil
}

func (c *checker) runSeconds(gamesEach int) float64 {
	f, workers := c.found, float64(c.found.Workers)
	seconds := f.StartupSeconds + f.GameSeconds*float64(c.Budget.Games+2*c.Holdout)/workers
	if c.Game.Info().Restarts { // each worker that plays a candidate starts anew
		seconds += f.StartupSeconds * float64(c.Budget.Games) / max(float64(gamesEach), workers)
	}
	if limit := c.Budget.Time.Seconds(); c.Budget.Games == 0 || limit > 0 && limit < seconds {
		return limit
	}
	return seconds
}

func (f Findings) warnings() (warnings []string) {
	if !f.WeightsMatter {
		warnings = append(warnings, weightsIgnored)
	}
	if f.KeepsOldWeights {
		warnings = append(warnings, "a score depends on the weights that the same process played before, as when a cache outlives them: "+
			"clear it for each request, or set program.restart to true")
	}
	if f.Deviation == 0 {
		warnings = append(warnings, "every seed gave the same score; if the game involves chance, make sure that it uses the seed")
	}
	if f.LostGames > 0 {
		warnings = append(warnings, fmt.Sprintf("the start weights failed in %d of %d games; a run can do without several per cent", f.LostGames, f.Games+f.LostGames))
	}
	return warnings
}
