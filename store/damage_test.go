package store

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"slices"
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
		same(t, snapshot, Snapshot{Header: testHeader, Checkpoint: want.Checkpoint, Elapsed: want.Elapsed})
	}
	count, historyErr := checkHistory(t, folder)
	same(t, historyErr != nil || count == soundGenerations, true)
	w, err := Open(folder)
	same(t, bytes.Equal(fileOf(t, folder), data), true)
	if err != nil {
		wantError(t, err, FileName)
		return err
	}
	must(t, readErr)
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

func TestEveryZeroedPageInUseIsRefused(t *testing.T) {
	sound, want := soundRun(t)
	folder := t.TempDir()
	for page, used := range usedPages(t, sound) {
		data := slices.Clone(sound)
		clear(data[page*pages.Size:][:pages.Size])
		if err := tryFile(t, folder, data, want); (err != nil) != used {
			t.Errorf("page %d, in use: %v; got %v", page, used, err)
		}
	}
}

func TestEveryTruncationIsRefused(t *testing.T) {
	sound, want := soundRun(t)
	folder := t.TempDir()
	for size, end := 0, len(usedPages(t, sound))*pages.Size; size < end; size += 3 * pages.Size / 2 {
		wantError(t, tryFile(t, folder, sound[:size], want), "is damaged")
	}
	wantError(t, tryFile(t, folder, sound[:len(sound)-1], want), "cut off")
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
