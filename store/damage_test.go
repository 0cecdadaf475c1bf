package store

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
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

const soundGenerations = 14

// soundRun returns the bytes of a run, and what it resumes from.
func soundRun(t testing.TB) ([]byte, tuner.Saved) {
	w, folder := newRun(t, soundGenerations)
	must(t, w.Note(testNotes, time.Hour))
	// Its last two commits agree, so falling back on the older changes nothing.
	must(t, w.Note(nil, time.Hour))
	want := saved(t, w)
	must(t, w.Close())
	return fileOf(t, folder), want
}

func fileOf(t testing.TB, folder string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(folder, FileName))
	must(t, err)
	return data
}

// tryFile checks that every way of reading data gives the sound run's answer
// or an error, and returns Open's error.
func tryFile(t testing.TB, folder string, data []byte, want tuner.Saved) error {
	t.Helper()
	must(t, os.WriteFile(filepath.Join(folder, FileName), data, 0o666))
	snapshot, readErr := Read(folder)
	if readErr == nil {
		at := want.Checkpoint
		if snapshot.Damage != nil && snapshot.Checkpoint.Optimizer == nil {
			at.Leader, at.Optimizer = at.Recommended, nil
		}
		same(t, snapshot, Snapshot{Header: testHeader, Checkpoint: at, Elapsed: want.Elapsed, Damage: snapshot.Damage})
	}
	count, historyErr := checkHistory(t, folder)
	same(t, historyErr != nil || count == soundGenerations, true)
	w, err := Open(folder)
	same(t, bytes.Equal(fileOf(t, folder), data), true)
	if err != nil {
		wantError(t, err, FileName)
		same(t, strings.Contains(err.Error(), "damaged"), strings.Contains(err.Error(), "heurtune repair"))
		return err
	}
	must(t, errors.Join(readErr, snapshot.Damage))
	must(t, historyErr)
	same(t, saved(t, w), want)
	w.database.bolt.NoSync = true
	must(t, w.commitOne(usual(soundGenerations+1)))
	must(t, w.Close())
	_, err = checkHistory(t, folder)
	must(t, err)
	return nil
}

// usedPages asks bbolt itself which pages hold something.
func usedPages(t *testing.T, data []byte) (used []bool) {
	path := filepath.Join(t.TempDir(), FileName)
	must(t, os.WriteFile(path, data, 0o666))
	db, err := bolt.Open(path, 0o666, nil)
	must(t, err)
	must(t, db.View(func(tx *bolt.Tx) error {
		for len(used) < int(tx.Size()/pages.Size) {
			info, err := tx.Page(len(used))
			must(t, err)
			if used = append(used, info.Type != "free"); info.Type != "free" {
				used = append(used, slices.Repeat([]bool{true}, info.OverflowCount)...)
			}
		}
		return nil
	}))
	must(t, db.Close())
	return used
}

// Either meta page can stand in for the other.
func TestEveryZeroedPageInUseIsRefused(t *testing.T) {
	sound, want := soundRun(t)
	folder := t.TempDir()
	for page, used := range usedPages(t, sound) {
		data := slices.Clone(sound)
		clear(data[page*pages.Size:][:pages.Size])
		if err := tryFile(t, folder, data, want); (err != nil) != (used && page > 1) {
			t.Errorf("page %d, in use: %v; got %v", page, used, err)
		}
	}
}

func TestTruncationIsRefusedOnlyIfItCutsOffData(t *testing.T) {
	sound, want := soundRun(t)
	folder := t.TempDir()
	used := usedPages(t, sound)
	for !used[len(used)-1] {
		used = used[:len(used)-1]
	}
	end := len(bytes.TrimRight(sound[:len(used)*pages.Size], "\x00"))
	for size := end - 1; size > pages.Size; size -= 3 * pages.Size / 2 {
		wantError(t, tryFile(t, folder, sound[:size], want), "is damaged")
	}
	for _, size := range []int{end, len(used) * pages.Size, len(sound) - 1} {
		must(t, tryFile(t, folder, sound[:size], want))
	}
}

// spoil changes a bit in every copy of a record, given any part of it.
func spoil(t testing.TB, data, part []byte) {
	t.Helper()
	same(t, bytes.Contains(data, part), true)
	for at := bytes.Index(data, part); at >= 0; at = bytes.Index(data, part) {
		data[at+len(part)/2] ^= 1
	}
}

// stored returns the bytes of a record, as the latest commit has them.
func stored[T any](t testing.TB, folder string, s slot[T]) []byte {
	t.Helper()
	r, err := openReader(folder)
	must(t, err)
	defer r.close()
	data, err := r.view.Get(s.path...)
	must(t, err)
	return data
}

func TestReadersPassOverDamageThatTheyDoNotNeed(t *testing.T) {
	w, folder := newRun(t, 5)
	must(t, w.Finish(testResult, time.Hour))
	must(t, w.Close())
	data := fileOf(t, folder)
	for _, part := range [][]byte{
		stored(t, folder, headerSlot), stored(t, folder, checkpointSlot), stored(t, folder, resultSlot),
		stored(t, folder, overviewSlot(1)), stored(t, folder, candidatesSlot(3)),
	} {
		spoil(t, data, part)
	}
	must(t, os.WriteFile(filepath.Join(folder, FileName), data, 0o666))

	snapshot := read(t, folder)
	wantError(t, snapshot.Damage, "heurtune repair")
	_, at := usual(5)
	at.Leader, at.Optimizer = at.Recommended, nil
	same(t, snapshot, Snapshot{Header: testHeader, Checkpoint: at, Elapsed: time.Hour, Damage: snapshot.Damage, ResultLost: true})
	var want, history []tuner.Overview
	for g, err := range History(folder, 2, 5) {
		must(t, err)
		original, _ := usual(len(want) + 2)
		want, history = append(want, original.Overview), append(history, g.Overview)
	}
	overviews, err := Overviews(folder, 5)
	must(t, err)
	same(t, len(want), 4)
	same(t, history, want)
	same(t, overviews, want)
}

func TestForeignFilesAreRefused(t *testing.T) {
	folder := t.TempDir()
	db, err := bolt.Open(filepath.Join(folder, FileName), 0o666, &bolt.Options{PageSize: pages.Size})
	must(t, err)
	must(t, db.Close())
	for _, data := range [][]byte{fileOf(t, folder), make([]byte, 1<<16), []byte("SQLite format 3\x00")} {
		wantError(t, tryFile(t, folder, data, tuner.Saved{}), "is not a heurtune run")
		_, err = Create(folder, testHeader)
		wantError(t, err, ErrExists.Error())
	}
	wantError(t, tryFile(t, folder, nil, tuner.Saved{}), "it is empty")
}

func TestNewerFormatIsRefused(t *testing.T) {
	w, folder := newRun(t, 1)
	must(t, w.database.update(func(tx *bolt.Tx) error { return formatSlot.put(tx, format+1) }))
	must(t, w.Close())
	wantError(t, tryFile(t, folder, fileOf(t, folder), tuner.Saved{}), "has format 3")
	_, err := Overviews(folder, math.MaxInt)
	wantError(t, err, "install a newer one")
}

func TestBranchThatLeadsToItselfIsRefused(t *testing.T) {
	data, want := soundRun(t)
	for id := 2; id < len(data)/pages.Size; id++ {
		if page := data[id*pages.Size:]; binary.LittleEndian.Uint64(page) == uint64(id) && page[8] == 1 {
			copy(page[24:], page[:8])
		}
	}
	wantError(t, tryFile(t, t.TempDir(), data, want), "is damaged")
}

func TestAPageThatListsTooFewRecordsIsRefusedOrHarmless(t *testing.T) {
	const countAt = 10
	sound, want := soundRun(t)
	folder := t.TempDir()
	for page, used := range usedPages(t, sound) {
		if at := page*pages.Size + countAt; used && sound[at] > 0 {
			data := slices.Clone(sound)
			data[at]--
			_ = tryFile(t, folder, data, want) // A shorter list of free pages only wastes one.
		}
	}
}

func FuzzChangedByte(f *testing.F) {
	sound, want := soundRun(f)
	folder := f.TempDir()
	for page := range uint16(60) {
		f.Add(page, page*7%64, byte(1)<<(page%8))
	}
	f.Fuzz(func(t *testing.T, page, offset uint16, change byte) {
		data := slices.Clone(sound)
		data[(int(page)*pages.Size+int(offset)%pages.Size)%len(data)] ^= change
		_ = tryFile(t, folder, data, want) // it may be harmless
	})
}
