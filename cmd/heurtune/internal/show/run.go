package show

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/stats"
)

// Plan is what the display must know of a run to say how far it is.
type Plan struct {
	Budget       tuner.Budget
	HoldoutGames int
	Metric       string
	Workers      func() int
	FailureLog   string
}

// Run shows a run's progress: as a bar on a terminal, and as lines in a pipe.
type Run struct {
	w     io.Writer
	plan  Plan
	piped bool
	stop  func()

	mu          sync.Mutex // guards the rest, and writing to w
	bar         bar
	now         tuner.Progress
	started     bool
	ticked      bool
	speedometer speedometer
	lastLine    line
	failures    int
	lostGames   int
	forfeits    int
	warned      map[string][]uint64 // the seeds that were named, by event
}

// line is the last one printed in a pipe.
type line struct {
	at       time.Time
	progress tuner.Progress
	workers  int
	scored   bool // a generation's end has been shown
}

// StartRun shows progress until Stop.
func StartRun(w io.Writer, plan Plan) *Run {
	r := &Run{w: w, plan: plan, piped: terminalWidth(w) == 0, warned: map[string][]uint64{}, bar: bar{w: w}, lastLine: line{at: time.Now(), workers: -1}}
	r.stop = repeat(r.tick)
	return r
}

// Update records where the run stands. It is cheap enough to call for each game.
func (r *Run) Update(progress tuner.Progress) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.now = progress; !r.started {
		r.started, r.lastLine.progress = true, progress
		r.speedometer.observe(time.Now(), progress.Games)
	}
	// In a pipe, the first new generation and the end of the search always show.
	first := progress.Generation > r.lastLine.progress.Generation && !r.lastLine.scored
	if r.piped && (first || progress.HoldingOut && !r.lastLine.progress.HoldingOut) {
		r.printLine()
	}
}

// Failure tells of the first few failed candidates, and where the rest are logged.
func (r *Run) Failure(generation int, candidate tuner.Candidate) {
	r.warn(&r.failures, generation, "a candidate failed", candidate.Failure)
}

// LostGame does the same for games that failed whatever their weights, and for forfeits.
func (r *Run) LostGame(lost tuner.LostGame) {
	if lost.Forfeit {
		r.warn(&r.forfeits, lost.Generation, "a game was forfeited", lost.Failure)
	} else {
		r.warn(&r.lostGames, lost.Generation, "a failed game is left out", lost.Failure)
	}
}

func (r *Run) warn(count *int, generation int, event string, failure *heuristics.Failure) {
	const mostShown = 3
	r.mu.Lock()
	defer r.mu.Unlock()
	if *count++; len(r.warned[event]) == mostShown || slices.Contains(r.warned[event], failure.Seed) {
		return
	}
	r.warned[event] = append(r.warned[event], failure.Seed)
	r.bar.clear()
	bias := ""
	if failure.Timeout {
		bias = "; timeouts bias the search against long games"
	}
	fmt.Fprintf(r.w, "warning: generation %d: %s on seed %d: %s%s (logged in %s)\n",
		generation, event, failure.Seed, failure.Reason, bias, r.plan.FailureLog)
}

// Notice prints a line of news above the bar.
func (r *Run) Notice(line string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.bar.clear()
	fmt.Fprintln(r.w, line)
}

// Stop ends the display.
func (r *Run) Stop() {
	r.stop()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.bar.clear()
}

func (r *Run) tick() {
	const lineWhenMoved, lineAtLeast = time.Second, 30 * time.Second
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.started {
		return
	}
	if !r.ticked { // games that a resumed run recalls come at once, and are no measure of speed
		r.ticked, r.speedometer = true, speedometer{}
		r.speedometer.observe(time.Now(), r.now.Games+r.now.HoldoutGames)
	}
	if !r.piped {
		share, facts := r.describe()
		r.bar.draw(share, facts...)
		return
	}
	moved := r.now.Generation != r.lastLine.progress.Generation || r.plan.Workers() != r.lastLine.workers
	if since := time.Since(r.lastLine.at); since > lineAtLeast || since > lineWhenMoved && moved {
		r.printLine()
	}
}

func (r *Run) printLine() {
	share, facts := r.describe()
	fmt.Fprintf(r.w, "%3.0f%% %s\n", math.Floor(100*share), strings.Join(facts, ", "))
	scored := r.lastLine.scored || r.now.Generation > r.lastLine.progress.Generation
	r.lastLine = line{at: time.Now(), progress: r.now, workers: r.plan.Workers(), scored: scored}
}

// describe returns the share of the run that is done, and facts about it.
func (r *Run) describe() (share float64, facts []string) {
	now, workers := r.now, r.plan.Workers()
	rate := r.speedometer.observe(time.Now(), now.Games+now.HoldoutGames)
	if workers == 0 {
		facts = append(facts, "no workers: waiting for one to join")
	}
	if now.HoldingOut {
		facts = append(facts, fmt.Sprintf("hold-out %s of %s games", Count(now.HoldoutGames), Count(r.plan.HoldoutGames)))
	} else {
		facts = append(facts, "generation "+Count(now.Generation))
	}
	switch {
	case now.Generation == 0 || now.HoldingOut:
	case now.Answer.Games > 0:
		facts = append(facts, r.plan.Metric+" "+stats.Number(now.Answer.Mean))
	default:
		facts = append(facts, "population's "+r.plan.Metric+" "+stats.Number(now.Score))
	}
	share, left := r.plan.forecast(now, rate)
	if !math.IsInf(left, 1) {
		facts = append(facts, timeLeft(left))
	}
	if rate > 0 {
		facts = append(facts, Rate(rate)+" games/s")
	}
	facts = append(facts, Count(now.Games)+" games", Plural(workers, "worker"))
	if r.failures > 0 {
		facts = append(facts, Count(r.failures)+" failed")
	}
	if r.lostGames > 0 {
		facts = append(facts, Plural(r.lostGames, "game")+" left out")
	}
	if r.forfeits > 0 {
		facts = append(facts, Plural(r.forfeits, "forfeit"))
	}
	return share, facts
}
