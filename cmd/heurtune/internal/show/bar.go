package show

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
)

const redrawEvery = 100 * time.Millisecond

// bar is one line of a terminal, redrawn in place.
type bar struct {
	w     io.Writer
	drawn *progressbar.ProgressBar
	width int // of the terminal when drawn was made
}

// draw shows the share that is done, and as many facts as there is room for,
// the most important first.
func (b *bar) draw(share float64, facts ...string) {
	const steps, frame = 1000, 10 // frame: the percentage, brackets and spaces
	width := terminalWidth(b.w)
	gauge := min(max(width/8, 4), 20)
	if b.drawn == nil || width != b.width {
		b.width, b.drawn = width, progressbar.NewOptions(steps,
			progressbar.OptionSetWriter(b.w), progressbar.OptionSetWidth(gauge),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false),
			progressbar.OptionShowDescriptionAtLineEnd())
	}
	// The last step is left out, as the library draws nothing after it.
	_ = b.drawn.Set(min(int(share*steps), steps-1))
	b.drawn.Describe(fit(facts, width-gauge-frame))
}

func (b *bar) clear() {
	if b.drawn != nil {
		_ = b.drawn.Clear()
	}
}

// fit joins the facts that fit in width.
func fit(facts []string, width int) (text string) {
	for _, fact := range facts {
		if text != "" {
			fact = text + ", " + fact
		}
		if len(fact) <= width {
			text = fact
		}
	}
	return text
}

// repeat calls tick on its own goroutine until the returned function is called.
func repeat(tick func()) (stop func()) {
	var running sync.WaitGroup
	done := make(chan struct{})
	running.Go(func() {
		ticker := time.NewTicker(redrawEvery)
		defer ticker.Stop()
		for {
			select {
			case <-done:
				return
			case <-ticker.C:
				tick()
			}
		}
	})
	return func() {
		close(done)
		running.Wait()
	}
}

// Match shows on a terminal how far a match is. In a pipe it shows nothing.
type Match struct {
	played, games atomic.Int64
	bar           bar
	stop          func()
}

// StartMatch shows a match until Stop.
func StartMatch(w io.Writer) *Match {
	m, began := &Match{bar: bar{w: w}}, time.Now()
	m.stop = repeat(func() {
		if played, games := int(m.played.Load()), int(m.games.Load()); terminalWidth(w) > 0 && played > 0 {
			left := time.Since(began).Seconds() * float64(games-played) / float64(played)
			m.bar.draw(float64(played)/float64(games), timeLeft(left), fmt.Sprintf("%s of %s games", Count(played), Count(games)))
		}
	})
	return m
}

// Set says how many of the games have been played.
func (m *Match) Set(played, games int) {
	m.games.Store(int64(games))
	m.played.Store(int64(played))
}

// Stop removes the bar.
func (m *Match) Stop() {
	m.stop()
	m.bar.clear()
}

func timeLeft(seconds float64) string { return Seconds(float64(int64(max(seconds, 0)))+1) + " left" }
