package store

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/heurtune/heurtune/store/internal/pages"
	"github.com/heurtune/heurtune/store/internal/record"
	"github.com/heurtune/heurtune/tuner"
)

// remains reads what is left of a run: through its tree where that works, and
// otherwise from a scan of the whole file.
type remains struct {
	*reader // its view is nil if both meta pages are lost
	// index scans the file on its first call, which a sound run never makes.
	index func() *index
	tree  tree

	// These are the newest that were found, or zero.
	progress record.Tagged[record.Contents]
	header   record.Tagged[record.HeaderFields]
	// reached is the last generation that the run is known to have played.
	reached int
	// certain says that progress is that of the run's last write.
	certain bool
}

// tree has the replaceable records that are intact in one view.
type tree struct {
	view        *pages.View
	progress    []record.Tagged[record.Contents]
	headers     []record.Tagged[record.HeaderFields]
	checkpoints []record.Tagged[tuner.Checkpoint]
	results     []record.Tagged[[]byte]
}

func readTree(view *pages.View) tree {
	return tree{view, intact(view, progressSlot), intact(view, headerSlot, spareSlot), intact(view, checkpointSlot), intact(view, resultSlot)}
}

func intact[T any](view *pages.View, slots ...slot[T]) (values []T) {
	for _, s := range slots {
		if value, err := s.get(view); err == nil {
			values = append(values, value)
		}
	}
	return values
}

// survey finds what the run is, and how far it came.
func (m *remains) survey() error {
	err := m.atOnce(func() error {
		m.tree = readTree(m.view)
		return nil
	})
	if err != nil && m.view != nil {
		m.tree = readTree(m.view)
	}
	if errors.As(err, new(newerFormat)) {
		return err
	}
	m.certain = err == nil && m.tree.view.Certain()

	progress, headers := m.tree.progress, m.tree.headers
	if !m.certain {
		if stored := slices.Max(append(formatSlot.copies(m.index()), 0)); stored > format {
			return readError(m.path, newerFormat(stored))
		}
		progress = append(progress, progressSlot.copies(m.index())...)
		m.reached = m.index().lastGeneration()
	}
	if !m.certain || len(headers) == 0 {
		headers = slices.Concat(headers, headerSlot.copies(m.index()), spareSlot.copies(m.index()))
	}
	m.progress = newest(progress, func(a, b record.Contents) int {
		return cmp.Or(cmp.Compare(a.Generations, b.Generations), cmp.Compare(a.Elapsed, b.Elapsed))
	})
	m.header = newest(headers, func(a, b record.HeaderFields) int { return a.Created.Compare(b.Created) })
	if m.reached = max(m.reached, m.progress.Value.Generations); len(headers) == 0 {
		return m.headerLost()
	}
	return nil
}

// newest goes by the tags, by compare in format 1, and then takes the first.
func newest[T any](copies []record.Tagged[T], compare func(a, b T) int) record.Tagged[T] {
	if len(copies) == 0 {
		return record.Tagged[T]{}
	}
	return slices.MaxFunc(copies, func(a, b record.Tagged[T]) int { return cmp.Or(cmp.Compare(a.Tag, b.Tag), compare(a.Value, b.Value)) })
}

// headerLost hands over the latest weights, since no run can be made for them.
func (m *remains) headerLost() error {
	last := m.lastOverview()
	if last.Number == 0 {
		return fmt.Errorf("%s cannot be repaired: it holds no intact config or generation of a run", m.path)
	}
	return fmt.Errorf("%s cannot be repaired: its config is lost. Start a new run from its weights.json, if it has one, "+
		"or from the weights of generation %d, which are in the config's order: %v", m.path, last.Number, last.Recommended)
}

// progressHolds reports whether nothing that was found is newer than progress.
func (m *remains) progressHolds() bool {
	return m.progress.Value.Generations == m.reached && m.header.Tag <= m.progress.Tag
}

// result returns nil rather than the result that a run had before it was extended.
func (m *remains) result() []byte {
	if len(m.tree.results) > 0 && (m.tree.view.Certain() || m.progressHolds() && slices.Contains(m.tree.progress, m.progress)) {
		return m.tree.results[0].Value
	}
	if m.certain && !m.progress.Value.Finished || m.progress.Value.Generations != m.reached {
		return nil
	}
	for _, result := range resultSlot.copies(m.index()) {
		if result.Tag >= max(m.progress.Tag, m.header.Tag, 1) {
			return result.Value
		}
	}
	return nil
}

// checkpoint returns the latest one that belongs to this history, or zero.
func (m *remains) checkpoint() (latest tuner.Checkpoint) {
	if m.certain && m.reached == 0 {
		return latest
	}
	if own := m.tree.checkpoints; m.certain && len(own) > 0 && own[0].Value.Generation == m.reached {
		return own[0].Value
	}
	for _, found := range slices.Concat(m.tree.checkpoints, checkpointSlot.copies(m.index())) {
		// Format 1 has no tags, and knows only revision 1 of each method.
		c, sameMethod := found.Value, max(found.Tag, 1) == m.header.Value.MethodRevision
		if !sameMethod || c.Generation <= latest.Generation || m.certain && c.Generation > m.reached {
			continue
		}
		if o, _ := m.overview(c.Generation); o.Number == 0 || o.Games == c.Games && slices.Equal(o.Recommended, c.Recommended) {
			latest = c
		}
	}
	return latest
}

// lastOverview returns that of the last intact generation, or zero.
func (m *remains) lastOverview() (o tuner.Overview) {
	for number := m.reached; number > 0 && o.Number == 0; number-- {
		o, _ = m.overview(number)
	}
	return o
}

func (m *remains) overview(number int) (tuner.Overview, bool) {
	return recoverRecord(m, overviewSlot(number), func() place { return m.index().overviews[uint32(number)] })
}

func (m *remains) candidates(number int) ([]tuner.Candidate, bool) {
	return recoverRecord(m, candidatesSlot(number), func() place { return m.index().candidates[uint32(number)] })
}

// notes takes none from a scan: a stale one may be of a program that has since changed.
func (m *remains) notes(batch int) ([]tuner.Note, bool) {
	return recoverRecord(m, notesSlot(batch), func() place { return place{} })
}

// recoverRecord returns a record that never changes, or zero and false.
func recoverRecord[T any](m *remains, s slot[T], scanned func() place) (T, bool) {
	if m.view != nil {
		if value, err := lasting(m.reader, s); err == nil {
			return value, true
		}
	}
	return s.readAt(m.file, scanned())
}
