package runs_test

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"sync"
	"time"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner"
)

// machine is a real Pool whose Players are simulated cores. They run one at a
// time, and the next is always the one whose clock is furthest behind.
type machine struct {
	heuristics.Game
	*tuner.Pool
	rounds    [][][]heuristics.Outcome // those of a recording that are still to come
	stepTimes []float64                // as timeSteps returns them

	// The round under way, in which clocks start at 0.
	jobs     []heuristics.Job
	arrived  sync.WaitGroup
	mu       sync.Mutex
	cores    []*core       // those that are not yet finished
	unlocked time.Duration // when the Pool's mutex is next free
	ended    time.Duration

	// The run's time is serial between rounds, and parallel within them.
	since            time.Time
	serial, parallel time.Duration
	// busy sums the time that cores play, and ideal what full slots would need.
	busy, ideal time.Duration
}

// wakeUp is assumed for waking a thread. Go wakes the workers' one after
// another, and at the end of a round the loop's.
const wakeUp = 10 * time.Microsecond

func newMachine(game heuristics.Game, workers int) *machine {
	m := &machine{Game: game}
	m.Pool = tuner.NewPool(m, workers)
	return m
}

func (m *machine) NewPlayer() heuristics.Player {
	return &core{machine: m, turn: make(chan struct{}, 1)}
}

func (m *machine) Evaluate(ctx context.Context, jobs []heuristics.Job, deliver func(tuner.Piece)) error {
	m.serial += time.Since(m.since)
	m.jobs, m.unlocked, m.ended = jobs, 0, 0
	m.arrived.Add(min(m.Workers(), heuristics.CountGames(jobs)))
	err := m.Pool.Evaluate(ctx, jobs, deliver)
	m.rounds, m.parallel, m.since = m.rounds[1:], m.parallel+m.ended+wakeUp, time.Now()
	return err
}

// outcomes returns those that were recorded for a part of one of the round's
// jobs. That shares its seeds' array, so their capacity shows where it starts.
func (m *machine) outcomes(part heuristics.Job) []heuristics.Outcome {
	at := slices.IndexFunc(m.jobs, func(job heuristics.Job) bool { return &job.Weights[0] == &part.Weights[0] })
	return m.rounds[0][at][cap(m.jobs[at].Seeds)-cap(part.Seeds):][:len(part.Seeds)]
}

// passTurn lets the core that is furthest behind go on.
func (m *machine) passTurn() {
	if len(m.cores) > 0 {
		slices.MinFunc(m.cores, func(a, b *core) int { return cmp.Compare(a.clock, b.clock) }).turn <- struct{}{}
	}
}

// core is a Streamer whose games take as long as the real kernel needs for them.
type core struct {
	heuristics.Player
	*machine
	turn  chan struct{}
	clock time.Duration
	games []gameInPlay
}

type gameInPlay struct {
	movesLeft uint32
	end       func()
}

func (c *core) Close() error { return nil }

func (c *core) Stream(_ context.Context, batches iter.Seq[heuristics.Batch]) error {
	c.arrive()
	entered := time.Now()
	for batch := range batches {
		c.leavePool(entered)
		c.play(batch)
		entered = c.enterPool()
	}
	c.leavePool(entered)
	for len(c.games) > 0 {
		c.finishOne()
	}
	c.cores, c.ended = slices.DeleteFunc(c.cores, func(other *core) bool { return other == c }), max(c.ended, c.clock)
	c.passTurn()
	return nil
}

// arrive waits for all the round's cores, and then for this one's turn.
func (c *core) arrive() {
	c.mu.Lock()
	if c.clock = time.Duration(len(c.cores)) * wakeUp; len(c.cores) == 0 {
		c.turn <- struct{}{}
	}
	c.cores = append(c.cores, c)
	c.mu.Unlock()
	c.arrived.Done()
	c.arrived.Wait()
	<-c.turn
}

// enterPool waits for the core's turn. Until leavePool, the core holds the Pool's
// mutex and is not busy.
func (c *core) enterPool() time.Time {
	c.passTurn()
	<-c.turn
	return time.Now()
}

func (c *core) leavePool(entered time.Time) {
	c.clock = max(c.clock, c.unlocked) + time.Since(entered)
	c.unlocked = c.clock
}

// play returns when all the batch's games have begun and a slot is free.
func (c *core) play(batch heuristics.Batch) {
	outcomes, left := batch.Outcomes[:0], len(batch.Outcomes)
	for _, part := range batch.Jobs {
		outcomes = append(outcomes, c.outcomes(part)...)
	}
	end := func() {
		if left--; left == 0 {
			defer c.leavePool(c.enterPool())
			batch.Done()
		}
	}
	for _, outcome := range outcomes {
		if c.games = append(c.games, gameInPlay{outcome.Moves, end}); len(c.games) == len(c.stepTimes)-1 {
			c.finishOne()
		}
	}
}

// finishOne moves in all slots until the shortest game ends.
func (c *core) finishOne() {
	slices.SortFunc(c.games, func(a, b gameInPlay) int { return cmp.Compare(b.movesLeft, a.movesLeft) })
	count, slots := len(c.games), len(c.stepTimes)-1
	shortest := c.games[count-1]
	steps := float64(shortest.movesLeft)
	took := time.Duration(steps * c.stepTimes[count])
	c.clock, c.busy = c.clock+took, c.busy+took
	c.ideal += time.Duration(steps * c.stepTimes[slots] * float64(count) / float64(slots))
	c.games = c.games[:count-1]
	for i := range c.games {
		c.games[i].movesLeft -= shortest.movesLeft
	}
	shortest.end()
}
