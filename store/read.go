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
	// Damage is a fault that Read worked around, and for which [Open] refuses
	// the run. A damaged checkpoint is rebuilt from the last generation, and
	// lacks the optimizer and the counts of candidates and failures.
	Damage error
	// ResultLost says that the run is finished, but its result is damaged.
	ResultLost bool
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
// and, if there is room, the first. It leaves out those that are damaged or lost.
func Overviews(folder string, most int) ([]tuner.Overview, error) {
	r, err := openReader(folder)
	if err != nil {
		return nil, err
	}
	defer r.close()
	total := r.contents.Generations
	count := max(min(most, total), 0)
	overviews := make([]tuner.Overview, 0, count)
	for i := range count {
		number := total
		if steps := count - 1; steps > 0 {
			number = 1 + i*(total-1)/steps
		}
		switch overview, err := lasting(r, overviewSlot(number)); {
		case err == nil && overview.Number == number:
			overviews = append(overviews, overview)
		case err != nil && !isDamage(err):
			return nil, err
		}
	}
	return overviews, nil
}

// Generations yields those generations from first to last, inclusive, that
// exist when it starts. An error is the last thing that it yields. A run that
// [Salvage] made may lack some generations, and the candidates of others.
// The later candidates of a large run have no weights.
func Generations(folder string, first, last int) iter.Seq2[tuner.Generation, error] {
	return history(folder, first, last, true)
}

// History is [Generations] without the candidates, so that their damage does
// not stop it.
func History(folder string, first, last int) iter.Seq2[tuner.Generation, error] {
	return history(folder, first, last, false)
}

func history(folder string, first, last int, withCandidates bool) iter.Seq2[tuner.Generation, error] {
	return func(yield func(tuner.Generation, error) bool) {
		r, err := openReader(folder)
		if err != nil {
			yield(tuner.Generation{}, err)
			return
		}
		defer r.close()
		for number, end := max(first, 1), min(last, r.contents.Generations); number <= end && err == nil; number++ {
			var g tuner.Generation
			if g.Overview, err = lasting(r, overviewSlot(number)); err == nil && withCandidates {
				g.Candidates, err = lasting(r, candidatesSlot(number))
			}
			if (err != nil || g.Number == number) && !yield(g, err) {
				return
			}
		}
	}
}
