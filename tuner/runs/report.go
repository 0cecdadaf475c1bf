package runs

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/results/report"
	"github.com/heurtune/heurtune/store"
	"github.com/heurtune/heurtune/tuner"
)

// A deep search can take hours over a game; the page then shows how it begins.
const (
	replayTime     = 2 * time.Second
	liveReplayTime = 300 * time.Millisecond
)

// Report returns the run's HTML report. importance may be nil.
func (s Status) Report(ctx context.Context, importance *report.Importance) ([]byte, error) {
	page, err := s.page()
	if err != nil {
		return nil, err
	}
	page.Importance = importance
	if page.Replay, err = s.replay(ctx, replayTime); err != nil {
		return nil, err
	}
	return page.HTML()
}

// Watch returns a handler that serves the report of the run in folder, and
// keeps it up to date in the browser.
func Watch(folder string) http.Handler {
	const replayEvery = 30 * time.Second
	var (
		replay   report.Replay
		replayed time.Time
		weights  []float64 // of the replay
	)
	return report.Live(func(ctx context.Context) (report.Page, error) {
		s, err := Inspect(folder)
		if err != nil {
			return report.Page{}, err
		}
		page, err := s.page()
		if err == nil && !slices.Equal(page.Weights, weights) && (s.State != Running || time.Since(replayed) > replayEvery) {
			replay, err = s.replay(ctx, liveReplayTime)
			replayed, weights = time.Now(), page.Weights
		}
		page.Replay = replay
		return page, err
	})
}

func (s Status) page() (report.Page, error) {
	history, err := store.Overviews(s.Folder, report.MostGenerations)
	page := report.Page{
		Config: s.Config.WithGame(s.game), Info: s.Info, State: string(s.State), Elapsed: s.Elapsed,
		Checkpoint: s.Checkpoint, History: history, Result: s.Result, Weights: s.values(), Repeatable: s.playable() && s.Config.GoGame == nil,
	}
	if page.HasChoices() {
		page.Generations = s.generationsWithWeights()
	}
	return page, err
}

// generationsWithWeights returns nil unless the store has the weights of every
// candidate. The last generation is read first, since a large run lacks those.
func (s Status) generationsWithWeights() (generations []tuner.Generation) {
	last := s.Checkpoint.Generation
	for _, first := range []int{last, 1} {
		generations = nil
		for g, err := range store.Generations(s.Folder, first, last) {
			if err != nil || len(g.Candidates) == 0 || g.Candidates[0].Weights == nil {
				return nil
			}
			generations = append(generations, g)
		}
	}
	return generations
}

// replay plays the game that "play --seed 1" shows.
func (s Status) replay(ctx context.Context, limit time.Duration) (report.Replay, error) {
	replayer, ok := s.game.(heuristics.Replayer)
	if !ok || !s.playable() || s.Config.Program != nil { // A report never starts the user's program.
		return report.Replay{}, nil
	}
	timed, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	var replay report.Replay
	job := tuner.Match{Opponent: s.Config.Opponent, Seed: 1, Games: 1}.Job(s.values())
	_, err := replayer.Replay(timed, job, func(step heuristics.Step) error {
		replay.Steps = append(replay.Steps, step)
		return timed.Err()
	})
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		replay.CutShort, err = true, nil
	}
	return replay, err
}
