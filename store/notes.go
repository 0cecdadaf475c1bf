package store

import (
	"cmp"
	"slices"

	"github.com/heurtune/heurtune/tuner"
)

// Saved returns what the run resumes from.
func (w *Writer) Saved() (tuner.Saved, error) {
	var all []tuner.Note
	saved, err := w.saved(func(_ int, notes []tuner.Note) { all = append(all, notes...) })
	saved.Notes = all
	return saved, err
}

// SavedLazily is [Writer.Saved] with the notes left on the disk until
// [tuner.Saved.ReadNotes] asks for them, which it may do during a write.
func (w *Writer) SavedLazily() (tuner.Saved, error) {
	batches := map[uint64][]int{} // those that have a note with each key
	saved, err := w.saved(func(batch int, notes []tuner.Note) {
		for _, note := range notes {
			if have := batches[note.Key]; len(have) == 0 || have[len(have)-1] != batch {
				batches[note.Key] = append(have, batch)
			}
		}
	})
	if len(batches) > 0 {
		saved.ReadNotes = func(key uint64) ([]tuner.Note, error) { return readNotes(w.folder, key, batches[key]) }
	}
	return saved, err
}

// saved passes each batch of notes to visit. It is for the writer alone, since
// under anyone else notes come and go.
func (w *Writer) saved(visit func(batch int, notes []tuner.Note)) (tuner.Saved, error) {
	r, err := openReader(w.folder)
	if err != nil {
		return tuner.Saved{}, err
	}
	defer r.close()
	s, err := r.snapshot()
	if err := cmp.Or(err, s.Damage); err != nil {
		return tuner.Saved{}, err
	}
	for batch := 1; batch <= r.contents.Notes; batch++ {
		notes, err := notesSlot(batch).get(r.view)
		if err != nil {
			return tuner.Saved{}, readError(r.path, err)
		}
		visit(batch, notes)
	}
	return tuner.Saved{Checkpoint: s.Checkpoint, Elapsed: s.Elapsed, Result: s.Result}, nil
}

func readNotes(folder string, key uint64, batches []int) (found []tuner.Note, err error) {
	if len(batches) == 0 {
		return nil, nil
	}
	r, err := openReader(folder)
	if err != nil {
		return nil, err
	}
	defer r.close()
	for _, batch := range batches {
		notes, err := lasting(r, notesSlot(batch))
		if err != nil {
			return nil, err
		}
		found = append(found, slices.DeleteFunc(notes, func(note tuner.Note) bool { return note.Key != key })...)
	}
	return found, nil
}
