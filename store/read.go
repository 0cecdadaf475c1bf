package store

import (
	"iter"
	"time"

	"github.com/heurtune/heurtune/tuner"
)

// Snapshot is where a run stood at one moment.
type Snapshot struct {
	Header     Header
	Checkpoint tuner.Checkpoint // zero before the first generation
	Elapsed    time.Duration
	Result     *tuner.Result // nil unless the run is finished
	Running    bool          // a Writer has it open
}

// Read returns the state of a run, which may be under way. Like [Overviews]
// and [Generations], it creates nothing and never holds up the run.
func Read(folder string) (Snapshot, error) {
	// Asking first keeps a run that ends just now from looking interrupted.
	running := isLocked(folder)
	r, err := openReader(folder)
	if err != nil {
		return Snapshot{}, err
	}
	defer r.close()
	snapshot, err := r.snapshot()
	// Asking again does the same for one that has just begun.
	snapshot.Running = err == nil && (running || isLocked(folder))
	return snapshot, err
}

// Overviews returns up to most overviews, evenly spread, with the last one
// and, if there is room, the first.
func Overviews(folder string, most int) ([]tuner.Overview, error) {
	r, err := openReader(folder)
	if err != nil {
		return nil, err
	}
	defer r.close()
	total := r.contents.Generations
	overviews := make([]tuner.Overview, max(min(most, total), 0))
	for i := range overviews {
		number := total
		if steps := len(overviews) - 1; steps > 0 {
			number = 1 + i*(total-1)/steps
		}
		if overviews[i], err = lasting(r, overviewSlot(number)); err != nil {
			return nil, err
		}
	}
	return overviews, nil
}

// Generations yields those generations from first to last, inclusive, that
// exist when it starts. An error is the last thing that it yields.
func Generations(folder string, first, last int) iter.Seq2[tuner.Generation, error] {
	return func(yield func(tuner.Generation, error) bool) {
		r, err := openReader(folder)
		if err != nil {
			yield(tuner.Generation{}, err)
			return
		}
		defer r.close()
		for number, end := max(first, 1), min(last, r.contents.Generations); number <= end; number++ {
			if generation, err := r.generation(number); !yield(generation, err) || err != nil {
				return
			}
		}
	}
}
