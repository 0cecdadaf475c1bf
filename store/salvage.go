package store

import (
	"context"
	"errors"
	"os"
	"sync"

	bolt "go.etcd.io/bbolt"

	"github.com/heurtune/heurtune/store/internal/record"
	"github.com/heurtune/heurtune/tuner"
)

// copiedBytes is about how much of a run Salvage holds in memory at a time.
const copiedBytes = 4 << 20

// Loss says how a copy differs from the run that it was salvaged from.
type Loss struct {
	// Generation is the copy's last, and Reached the last that the run is known
	// to have played. Those between are played again when the copy is resumed.
	Generation int `json:"generation"`
	Reached    int `json:"reached"`
	// Generations are missing from the copy's history. Those in Candidates lack
	// only their candidates.
	Generations []Range `json:"lost_generations,omitempty"`
	Candidates  []Range `json:"lost_candidates,omitempty"`
	// Notes says that games of the generation or hold-out under way are lost.
	Notes  bool `json:"lost_notes"`
	Result bool `json:"lost_result"`
	// Optimizer says that the search goes on afresh from the recommended weights
	// of Generation, and so not as the run would have.
	Optimizer bool `json:"lost_optimizer"`
	// Uncertain says that the run's last writes may be lost without a trace.
	Uncertain bool `json:"uncertain"`
}

// Range is the generations from First to Last, inclusive.
type Range struct {
	First int `json:"first"`
	Last  int `json:"last"`
}

// None reports whether the copy is known to be exact.
func (l Loss) None() bool {
	return l.Generation == l.Reached && len(l.Generations)+len(l.Candidates) == 0 && !l.Notes && !l.Result && !l.Optimizer && !l.Uncertain
}

// restartFunc returns the state of a new optimizer that starts at these weights,
// and the revision of its method.
type restartFunc = func(header Header, weights []float64) (state []byte, revision int, err error)

// Salvage copies all that is intact of the run in folder, which may be damaged
// or under way, to a new run in out. It only reads folder. The copy appears
// whole or not at all, and it fails with [ErrExists] if out holds a run. It
// calls restart for a new optimizer's state and its method's revision if no
// checkpoint is left to go on from.
func Salvage(ctx context.Context, folder, out string, restart restartFunc) (Loss, error) {
	path, err := locate(folder)
	if err != nil {
		return Loss{}, err
	}
	if err := checkVacant(out); err != nil {
		return Loss{}, err
	}
	file, err := os.Open(path)
	if err != nil {
		return Loss{}, readError(path, err)
	}
	c := copier{from: &remains{
		reader: &reader{path: path, file: file},
		index:  sync.OnceValue(func() *index { return newIndex(ctx, file) }),
	}}
	defer c.from.close()
	if err = c.from.survey(); err == nil {
		err = c.plan(restart)
	}
	if ctx.Err() != nil { // a scan that was cut short proves no loss
		return Loss{}, context.Cause(ctx)
	}
	if err != nil {
		return Loss{}, err
	}
	w, err := create(out, func(draft *database) error { return c.fill(ctx, draft) })
	if err != nil {
		return Loss{}, err
	}
	return c.loss, w.Close()
}

// copier writes a new run from the remains of one.
type copier struct {
	from *remains
	loss Loss

	header     Header
	contents   record.Contents
	checkpoint tuner.Checkpoint
	result     []byte
}

// plan chooses the generation that the copy goes on from.
func (c *copier) plan(restart restartFunc) (err error) {
	from := c.from
	c.header, c.checkpoint, c.result = Header(from.header.Value), from.checkpoint(), from.result()
	c.loss = Loss{
		Reached:   max(from.reached, c.checkpoint.Generation),
		Result:    c.result == nil && from.progress.Value.Finished && from.progressHolds(),
		Uncertain: !from.certain || len(from.tree.headers) == 0,
	}
	// An older checkpoint keeps the search exact. That is not worth most of the
	// games played, nor the answer of a search that is over.
	if c.checkpoint.Generation < c.loss.Reached {
		last, over := from.lastOverview(), c.result != nil || c.header.Finishing
		if last.Number > c.checkpoint.Generation && (over || last.Games > 2*c.checkpoint.Games) {
			c.checkpoint, c.loss.Optimizer = checkpointFrom(last), true
			c.checkpoint.Optimizer, c.header.MethodRevision, err = restart(c.header, last.Recommended)
		}
	}
	c.loss.Generation = c.checkpoint.Generation
	c.contents = record.Contents{Generations: c.checkpoint.Generation, Finished: c.result != nil, Elapsed: c.checkpoint.Elapsed}
	if c.contents.Generations == from.progress.Value.Generations {
		c.contents.Elapsed = from.progress.Value.Elapsed
	}
	return err
}

// fill waits for the disk only in its last transaction, since a draft that is
// cut short is thrown away.
func (c *copier) fill(ctx context.Context, draft *database) error {
	draft.bolt.NoSync, draft.bolt.NoGrowSync = true, true
	// The notes come first, because a run under way soon drops them.
	if err := inBatches(ctx, draft, c.notesToCopy(), c.copyNotes); err != nil {
		return err
	}
	if err := inBatches(ctx, draft, c.contents.Generations, c.copyGeneration); err != nil {
		return err
	}
	draft.bolt.NoSync = false
	return draft.update(func(tx *bolt.Tx) error {
		err := errors.Join(putProgress(tx, c.contents), putHeader(tx, c.header))
		if c.contents.Generations > 0 {
			err = errors.Join(err, putCheckpoint(tx, c.checkpoint, c.header.MethodRevision))
		}
		if c.contents.Finished {
			err = errors.Join(err, resultSlot.put(tx, dated(tx, c.result)))
		}
		return err
	})
}

// inBatches calls put for the numbers from 1 to last. It starts a new
// transaction whenever the sizes that put returns add up to copiedBytes.
func inBatches(ctx context.Context, draft *database, last int, put func(tx *bolt.Tx, number int) (size int, err error)) (err error) {
	for next := 1; next <= last && err == nil; {
		err = draft.update(func(tx *bolt.Tx) error {
			for total := 0; next <= last && total < copiedBytes; next++ {
				size, err := put(tx, next)
				if err != nil {
					return err
				}
				total += size + 1<<10 // bbolt's own cost for each bucket
			}
			return context.Cause(ctx)
		})
	}
	return err
}

// notesToCopy is 0 if the run has moved past its notes, or the copy is behind them.
func (c *copier) notesToCopy() int {
	noted := c.from.progress.Value
	if c.contents.Finished || noted.Generations != c.contents.Generations {
		return 0
	}
	return noted.Notes
}

func (c *copier) copyNotes(tx *bolt.Tx, batch int) (size int, err error) {
	notes, ok := c.from.notes(batch)
	if !ok {
		// A writer that has moved on since has dropped them, which is no damage.
		view := c.from.tree.view
		c.loss.Notes = c.loss.Notes || view == nil || view.Current()
		return 0, nil
	}
	for _, note := range notes {
		size += 16 * len(note.Outcomes)
	}
	c.contents.Notes++
	return size, notesSlot(c.contents.Notes).put(tx, notes)
}

func (c *copier) copyGeneration(tx *bolt.Tx, number int) (size int, err error) {
	overview, hasOverview := c.from.overview(number)
	candidates, hasCandidates := c.from.candidates(number)
	switch {
	case !hasOverview:
		c.loss.Generations = extend(c.loss.Generations, number)
	case !hasCandidates:
		c.loss.Candidates = extend(c.loss.Candidates, number)
	}
	if c.loss.Optimizer {
		c.recount(number, candidates)
	}
	size = 8 * len(overview.Recommended)
	for _, candidate := range candidates {
		size += 8*len(candidate.Weights) + 64
	}
	return size, putGeneration(tx, number, tuner.Generation{Overview: overview, Candidates: candidates})
}

// recount gives a rebuilt checkpoint its counts. Its leader must be known to
// play, so it is the last generation's candidate that lasted longest, if the run
// has kept its weights.
func (c *copier) recount(number int, candidates []tuner.Candidate) {
	longest := 0
	for _, candidate := range candidates {
		c.checkpoint.Candidates++
		switch failure := candidate.Failure; {
		case failure != nil:
			if c.checkpoint.Failures++; failure.Timeout {
				c.checkpoint.Timeouts++
			}
		case number == c.checkpoint.Generation && candidate.Games > longest && candidate.Weights != nil:
			c.checkpoint.Leader, longest = candidate.Weights, candidate.Games
		}
	}
}

func extend(ranges []Range, number int) []Range {
	if last := len(ranges) - 1; last >= 0 && ranges[last].Last == number-1 {
		ranges[last].Last = number
		return ranges
	}
	return append(ranges, Range{number, number})
}
