package store

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/heurtune/heurtune/store/internal/pages"
	"github.com/heurtune/heurtune/tuner"
)

var damageSeeds = flag.Int("damage-seeds", 60, "how many ways to damage each kind of run")

// original is a run as it was before any damage.
type original struct {
	folder string
	data   []byte
	header Header
	saved  tuner.Saved
}

var staleResult = tuner.Result{Weights: []float64{-1}}

// newOriginal makes a run that finished and was extended, so that its free
// pages hold stale records of every kind. It then calls end.
func newOriginal(t *testing.T, configSize int, end func(*Writer) error) original {
	w, folder := newRun(t, soundGenerations-1)
	header := testHeader
	header.Config = []byte(`"` + strings.Repeat("x", configSize) + `"`)
	must(t, errors.Join(w.Finish(staleResult, time.Minute), w.Amend(header, true), end(w)))
	o := original{folder: folder, header: w.Header(), saved: saved(t, w)}
	must(t, w.Close())
	o.data = fileOf(t, folder)
	return o
}

func reopened(*Writer) error { return nil }

func interrupted(w *Writer) error {
	return errors.Join(w.commitOne(usual(soundGenerations)), w.Note(testNotes, time.Hour), w.Note(slices.Repeat(testNotes, 50), time.Hour))
}

func committed(w *Writer) error { return w.commitOne(usual(soundGenerations)) }

func finished(w *Writer) error { return errors.Join(committed(w), w.Finish(testResult, time.Hour)) }

func restartAt(header Header, weights []float64) ([]byte, int, error) {
	return fmt.Append(nil, weights), header.MethodRevision, nil
}

// salvage checks that the copy has nothing but what the original had, that the
// loss accounts for all the rest, and that the copy can be written.
func (o original) salvage(t *testing.T, data []byte) (Loss, error) {
	t.Helper()
	folder := t.TempDir()
	out := filepath.Join(folder, "new")
	must(t, os.WriteFile(filepath.Join(folder, FileName), data, 0o666))
	loss, err := Salvage(t.Context(), folder, out, restartAt)
	same(t, bytes.Equal(fileOf(t, folder), data), true)
	if err != nil {
		wantError(t, err, "cannot be repaired")
		_, absent := os.Stat(out)
		same(t, errors.Is(absent, fs.ErrNotExist), true)
		return loss, err
	}
	w, err := Open(out)
	must(t, err)
	o.checkState(t, w, loss)
	checkHoles(t, out, loss)
	w.database.bolt.NoSync = true
	must(t, errors.Join(w.commitOne(usual(loss.Generation+1)), w.Close()))
	return loss, nil
}

func (o original) checkState(t *testing.T, w *Writer, loss Loss) {
	t.Helper()
	got := saved(t, w)
	if loss.None() {
		same(t, got, o.saved)
	}
	if !loss.Uncertain {
		same(t, w.Header(), o.header)
		same(t, loss.Reached, o.saved.Checkpoint.Generation)
		same(t, loss.Result, got.Result == nil && o.saved.Result != nil)
		same(t, loss.Notes, len(got.Notes) < len(o.saved.Notes) && loss.Generation == loss.Reached)
	}
	// The first result is right only along with the header that it was made under.
	if want := o.saved.Result; got.Result != nil {
		if bytes.Equal(w.Header().Config, testHeader.Config) {
			want = &staleResult
		}
		same(t, got.Result, want)
	}
	_, want := usual(loss.Generation)
	switch {
	case loss.Generation == 0:
		want = tuner.Checkpoint{}
	case loss.Optimizer:
		want.Optimizer, want.Leader, want.Candidates = fmt.Append(nil, want.Recommended), got.Checkpoint.Leader, got.Checkpoint.Candidates
	}
	same(t, got.Checkpoint, want)
}

func checkHoles(t *testing.T, folder string, loss Loss) {
	t.Helper()
	var got, want []tuner.Generation
	for generation, err := range Generations(folder, 1, math.MaxInt) {
		must(t, err)
		got = append(got, generation)
	}
	for number := 1; number <= loss.Generation; number++ {
		covers := func(r Range) bool { return r.First <= number && number <= r.Last }
		generation, _ := usual(number)
		if slices.ContainsFunc(loss.Candidates, covers) {
			generation.Candidates = nil
		}
		if !slices.ContainsFunc(loss.Generations, covers) {
			want = append(want, generation)
		}
	}
	same(t, got, want)
}

// harm does one of the things that disks and copies do to a file.
func harm(random *rand.Rand, data []byte) []byte {
	page := random.IntN(len(data)/pages.Size) * pages.Size
	switch random.IntN(8) {
	case 0:
		return data[:page+pages.Size+random.IntN(len(data)-page-pages.Size+1)]
	case 1:
		clear(data[page:][:pages.Size])
	case 2:
		clear(data[page+512*random.IntN(8):][:512])
	case 3:
		clear(data[pages.Size*random.IntN(2):][:512])
	case 4: // a page that was written to the wrong place
		copy(data[page:][:pages.Size], data[random.IntN(len(data)/pages.Size)*pages.Size:])
	case 5: // the links and sizes are at the start of a page
		data[page+random.IntN(128)] ^= 1 << random.IntN(8)
	default:
		data[page+random.IntN(pages.Size)] ^= 1 << random.IntN(8)
	}
	return data
}

func TestSalvageAccountsForAnyDamage(t *testing.T) {
	seeds := *damageSeeds
	if testing.Short() {
		seeds /= 10
	}
	for name, o := range map[string]original{
		"reopened": newOriginal(t, 9, reopened), "interrupted": newOriginal(t, 900, interrupted),
		"committed": newOriginal(t, 5000, committed), "finished": newOriginal(t, 2000, finished),
	} {
		for seed := range seeds {
			t.Run(fmt.Sprint(name, seed), func(t *testing.T) {
				t.Parallel()
				random := rand.New(rand.NewPCG(uint64(seed), uint64(len(name))))
				data := slices.Clone(o.data[:len(bytes.TrimRight(o.data, "\x00"))/pages.Size*pages.Size+pages.Size])
				for range 1 << random.IntN(6) {
					if len(data) >= 2*pages.Size {
						data = harm(random, data)
					}
				}
				_, _ = o.salvage(t, data) // it may be beyond repair
			})
		}
	}
}

func TestSalvageLosesNoMoreThanItMust(t *testing.T) {
	const last = soundGenerations
	metas := func(_ original, data []byte) { clear(data[:2*pages.Size]) }
	checkpoint := func(o original, data []byte) { spoil(t, data, stored(t, o.folder, checkpointSlot)) }
	// links clears each page that holds no record, the list of free pages included.
	links := func(_ original, data []byte) {
		for page := range slices.Chunk(data[2*pages.Size:], pages.Size) {
			if kind := string(page[8:10]); page[1] == 0 && (kind == "\x01\x00" || kind == "\x10\x00") {
				clear(page)
			}
		}
	}
	for name, c := range map[string]struct {
		end  func(*Writer) error
		harm func(o original, data []byte)
		want Loss
	}{
		"nothing":         {interrupted, func(original, []byte) {}, Loss{Generation: last}},
		"links":           {finished, links, Loss{Generation: last}},
		"both meta pages": {finished, metas, Loss{Generation: last, Uncertain: true}},
		"meta and notes":  {interrupted, metas, Loss{Generation: last, Notes: true, Uncertain: true}},
		"checkpoint":      {committed, checkpoint, Loss{Generation: last - 1}},
		"last checkpoint": {finished, checkpoint, Loss{Generation: last, Optimizer: true}},
		"checkpoint of another method": {func(w *Writer) error {
			return w.ChangeMethod(9, tuner.Checkpoint{Generation: last - 1, Optimizer: []byte("another state")})
		}, checkpoint, Loss{Generation: last - 1, Reached: last - 1, Optimizer: true}},
		"header": {finished, func(o original, data []byte) { spoil(t, data, stored(t, o.folder, headerSlot)) }, Loss{Generation: last}},
		"result": {finished, func(o original, data []byte) { spoil(t, data, stored(t, o.folder, resultSlot)) }, Loss{Generation: last, Result: true}},
		"notes":  {interrupted, func(o original, data []byte) { spoil(t, data, stored(t, o.folder, notesSlot(1))) }, Loss{Generation: last, Notes: true}},
		"progress": {finished, func(o original, data []byte) {
			spoil(t, data, stored(t, o.folder, progressSlot))
		}, Loss{Generation: last, Uncertain: true}},
		"history": {finished, func(o original, data []byte) {
			spoil(t, data, stored(t, o.folder, overviewSlot(2)))
			spoil(t, data, stored(t, o.folder, overviewSlot(3)))
			spoil(t, data, stored(t, o.folder, candidatesSlot(7)))
		}, Loss{Generation: last, Generations: []Range{{2, 3}}, Candidates: []Range{{7, 7}}}},
	} {
		t.Run(name, func(t *testing.T) {
			o := newOriginal(t, 2000, c.end)
			data := slices.Clone(o.data)
			c.harm(o, data)
			got, err := o.salvage(t, data)
			must(t, err)
			c.want.Reached = cmp.Or(c.want.Reached, last)
			same(t, got, c.want)
		})
	}
}

func TestSalvageWithoutAHeaderGivesTheLastWeights(t *testing.T) {
	w, folder := newRun(t, 3)
	must(t, w.Close())
	data := fileOf(t, folder)
	spoil(t, data, testHeader.Config)
	_, err := original{}.salvage(t, data)
	generation, _ := usual(3)
	wantError(t, err, fmt.Sprint("generation 3, which are in the config's order: ", generation.Recommended))
}

func TestSalvageOfALiveRunIsExact(t *testing.T) {
	w, folder := newRun(t, 1)
	failure := make(chan error, 1)
	go func() {
		var err error
		for number := 2; err == nil && number <= 300; number++ {
			err = errors.Join(w.Note(testNotes, time.Hour), w.commitOne(usual(number)))
		}
		failure <- err
	}()
	for done := false; !done; done = len(failure) > 0 {
		out := t.TempDir()
		loss, err := Salvage(t.Context(), folder, out, nil)
		must(t, err)
		same(t, loss, Loss{Generation: loss.Reached, Reached: loss.Reached})
		_, want := usual(loss.Generation)
		same(t, read(t, out).Checkpoint, want)
		checkHoles(t, out, loss)
	}
	must(t, <-failure)
}

func TestSalvageRefusals(t *testing.T) {
	w, folder := newRun(t, 1)
	_, err := Salvage(t.Context(), folder, folder, nil)
	same(t, errors.Is(err, ErrExists), true)

	out := t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = Salvage(ctx, folder, out, nil)
	same(t, errors.Is(err, context.Canceled), true)

	must(t, w.database.update(func(tx *bolt.Tx) error { return formatSlot.put(tx, format+1) }))
	must(t, w.Close())
	data := fileOf(t, folder)
	for _, damaged := range []int{0, 2 * pages.Size} {
		clear(data[:damaged])
		must(t, os.WriteFile(filepath.Join(folder, FileName), data, 0o666))
		_, err = Salvage(t.Context(), folder, out, nil)
		wantError(t, err, "install a newer one")
	}
	must(t, checkVacant(out))
}
