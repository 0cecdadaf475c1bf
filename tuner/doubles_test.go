package tuner_test

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner"
)

// hill is a noisy game whose best weights are (3, -2). It records every game.
type hill struct {
	info heuristics.Info
	// fails and onGame may be nil.
	fails  func(weights []float64, seed uint64) *heuristics.Failure
	onGame func()

	mu    sync.Mutex
	games []heuristics.Job // one seed each
}

func newHill() *hill {
	return &hill{info: heuristics.Info{
		Name: "hill", Revision: 1, Metric: "score",
		Space:    heuristics.Space{{Name: "x", Min: -10, Max: 10, Start: -7.3}, {Name: "y", Min: -10, Max: 10, Start: 6.1}},
		Measures: []heuristics.Measure{{Name: "odd", Rate: true, Of: func(o heuristics.Outcome) float64 { return float64(o.Detail) }}},
	}}
}

func (h *hill) Info() heuristics.Info        { return h.info }
func (h *hill) NewPlayer() heuristics.Player { return h }
func (h *hill) Close() error                 { return nil }

func (h *hill) Play(ctx context.Context, jobs []heuristics.Job, outcomes []heuristics.Outcome) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	for _, job := range jobs {
		for i, seed := range job.Seeds {
			h.mu.Lock()
			h.games = append(h.games, heuristics.Job{Weights: job.Weights, Opponents: job.Opponents, Seeds: job.Seeds[i : i+1]})
			if h.onGame != nil {
				h.onGame()
			}
			h.mu.Unlock()
			outcomes[0], outcomes = h.outcome(job.Weights, seed), outcomes[1:]
		}
	}
	return nil
}

func (h *hill) outcome(weights []float64, seed uint64) heuristics.Outcome {
	if h.fails != nil {
		if failure := h.fails(weights, seed); failure != nil {
			return heuristics.Outcome{Failure: failure}
		}
	}
	noise := rng.New(seed, 0)
	x, y := weights[0]-3, weights[1]+2
	score := 100 - x*x - y*y + 10*(noise.Float64()-0.5)
	if h.info.Minimize {
		score = -score
	}
	return heuristics.Outcome{Score: score, Moves: 2, Detail: seed & 1}
}

// climber is a small optimizer with a race: 8 candidates play 2 games, the
// first 4 play 2 more, and the best becomes the centre.
type climber struct {
	Centre []float64
	points [][]float64
}

const gamesPerGeneration = 24

func (c *climber) Ask(turn tuner.Turn) [][]float64 {
	if turn.GamesLeft < gamesPerGeneration {
		return nil
	}
	stream := rng.New(turn.Seed, 0)
	c.points = [][]float64{c.Centre}
	for range 7 {
		c.points = append(c.points, []float64{c.Centre[0] + 0.2*(stream.Float64()-0.5), c.Centre[1] + 0.2*(stream.Float64()-0.5)})
	}
	return c.points
}

func (c *climber) Race(trials []tuner.Trial) []int {
	if !slices.ContainsFunc(trials, func(t tuner.Trial) bool { return len(t.Scores) > 0 }) {
		return []int{2, 2, 2, 2, 2, 2, 2, 2}
	}
	return []int{4, 4, 4, 4, 2, 2, 2, 2}
}

func (c *climber) Tell(trials []tuner.Trial) {
	best := -1
	for i, trial := range trials {
		if !trial.Failed && (best < 0 || trial.Scores[0] > trials[best].Scores[0]) {
			best = i
		}
	}
	c.Centre = c.points[best]
}

func (c *climber) Recommend() []float64           { return c.Centre }
func (c *climber) MarshalBinary() ([]byte, error) { return json.Marshal(c) }

func (c *climber) UnmarshalBinary(data []byte) error {
	*c = climber{}
	return json.Unmarshal(data, c)
}

// diary is a Journal in memory, which has room for so many generations.
type diary struct {
	tuner.Saved
	generations []tuner.Generation
	room        int           // 0 for no limit
	syncTime    time.Duration // what each Commit takes
	onCommit    func()        // may be nil
}

var errFull = errors.New("no space left")

func (d *diary) Commit(generations []tuner.Generation, checkpoint tuner.Checkpoint) error {
	if d.room > 0 && len(d.generations)+len(generations) > d.room {
		return errFull
	}
	time.Sleep(d.syncTime)
	if d.onCommit != nil {
		d.onCommit()
	}
	d.generations = append(d.generations, generations...)
	d.Saved = tuner.Saved{Checkpoint: checkpoint, Elapsed: checkpoint.Elapsed}
	return nil
}

func (d *diary) Note(notes []tuner.Note, elapsed time.Duration) error {
	d.Notes, d.Elapsed = append(d.Notes, notes...), elapsed
	return nil
}

func (d *diary) Finish(result tuner.Result, elapsed time.Duration) error {
	d.Saved = tuner.Saved{Checkpoint: d.Checkpoint, Elapsed: elapsed, Result: &result}
	return nil
}

func newSearch(game *hill, journal *diary, workers int) tuner.Search {
	return tuner.Search{
		Game: game, Space: game.info.Space, Seed: 1, Budget: tuner.Budget{Games: 500}, Holdout: 100,
		Optimizer: &climber{Centre: tuner.NewProblem(game.info.Space).Start},
		Evaluator: tuner.NewPool(game, workers), Journal: journal,
	}
}
