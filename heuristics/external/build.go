package external

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/heurtune/heurtune/heuristics/external/internal/awake"
	"github.com/heurtune/heurtune/heuristics/external/internal/child"
	"github.com/heurtune/heurtune/heuristics/external/internal/copies"
)

// longestBuild only ends a build that hangs.
const longestBuild = time.Hour

var errBuildInterrupted = errors.New("a signal from outside keeps ending the build")

// build is what came of writing a candidate's numbers into a copy and building it.
type build struct {
	took  time.Duration
	fault *fault // nil if the copy can play
}

// holdCopy returns the weights' built copy, to be released to the store. A caller may
// hold several. The launcher must be idle, and is left pointing at any copy that it built.
func (g *game) holdCopy(ctx context.Context, launcher *launcher, weights []float64) (*copies.Copy[build], error) {
	values := make([]float64, len(g.sources.edited))
	for i, place := range g.sources.edited {
		values[i] = weights[place] + 0 // Adding zero turns -0 into 0.
	}
	// A signal that ends the build is no fault of the candidate's.
	for retries := child.MostRetries; ; retries-- {
		held, err := g.sources.store.Hold(ctx, fmt.Sprint(values), func(site copies.Site) (build, error) {
			launcher.site = &site
			return g.buildCopy(ctx, launcher, values)
		})
		if !errors.Is(err, errBuildInterrupted) || retries == 0 {
			return held, err
		}
		awake.Wait(child.ShutdownWait, ctx.Done())
	}
}

func (g *game) buildCopy(ctx context.Context, launcher *launcher, values []float64) (build, error) {
	began := time.Now()
	places, err := g.sources.places()
	if err != nil {
		return build{}, err
	}
	files, unfit := places.Fill(values)
	if unfit != nil {
		return build{fault: faultf("the weights do not fit the source: %v", unfit)}, nil
	}
	for _, file := range files {
		if err := launcher.site.Replace(file.Name, file.Data); err != nil {
			return build{}, err
		}
	}
	var fault *fault
	switch {
	case len(g.sources.build) == 0:
	case g.sources.staysInCopy.Load():
		fault, err = g.runBuild(ctx, launcher)
	default:
		before := g.programDates()
		if fault, err = g.runBuild(ctx, launcher); err == nil {
			err = g.checkUnwritten(before)
		}
	}
	return build{time.Since(began), fault}, err
}

// programDates returns when the command's program and binary files were written, outside any copy.
func (g *game) programDates() []time.Time {
	dates := make([]time.Time, len(g.command))
	for i, arg := range g.command {
		if info, err := os.Stat(g.path(arg)); err == nil && info.Mode().IsRegular() && (i == 0 || copies.IsBinary(g.path(arg))) {
			dates[i] = info.ModTime()
		}
	}
	return dates
}

// checkUnwritten is for the first builds only, since users may rebuild their bot during a run.
func (g *game) checkUnwritten(before []time.Time) error {
	for i, date := range g.programDates() {
		if !date.Equal(before[i]) {
			return fmt.Errorf("program.build writes %s outside its copy, so all candidates would share it: build into the config's folder", g.path(g.command[i]))
		}
	}
	g.sources.staysInCopy.Store(true)
	return nil
}

func (g *game) runBuild(ctx context.Context, launcher *launcher) (*fault, error) {
	process, err := launcher.start(g.sources.build, g.folder, false)
	if err != nil {
		return nil, fmt.Errorf("program.build: %w", err)
	}
	stop := abortWhenDue(ctx, process, longestBuild)
	exit := process.Wait()
	stop()
	reason := fmt.Sprintf("the build ended with %v", exit.ProcessState)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case exit.Interrupted():
		return nil, errBuildInterrupted
	case errors.Is(exit.Cause, child.ErrFlood):
		reason = "the build printed more than the output_limit"
	case exit.Cause != nil:
		reason = "the build did not end within an hour"
	case exit.Success():
		return nil, nil
	}
	return &fault{reason: reason, output: process.BothTails()}, nil
}
