package store

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/gofrs/flock"
)

func TestReadersSeeWholeGenerationsOfALiveRun(t *testing.T) {
	w, folder := newRun(t, 1)
	stop, failure := make(chan struct{}), make(chan error)
	go func() {
		var err error
		for number := 2; err == nil && number <= 400; number++ {
			generation, checkpoint := usual(number)
			err = errors.Join(w.Note(testNotes, checkpoint.Elapsed-1), w.commitOne(generation, checkpoint))
		}
		close(stop)
		failure <- err
	}()
	for done := false; !done; {
		select {
		case <-stop:
			done = true
		default:
		}
		snapshot := read(t, folder)
		_, want := usual(snapshot.Checkpoint.Generation)
		same(t, snapshot.Checkpoint, want)
		same(t, snapshot.Running, true)
		count, err := checkHistory(t, folder)
		must(t, err)
		same(t, count >= want.Generation, true)
	}
	must(t, <-failure)
}

func TestStalledReaderHoldsNothingUp(t *testing.T) {
	w, folder := newRun(t, 30)
	count := 0
	for got, err := range Generations(folder, 1, math.MaxInt) {
		must(t, err)
		count++
		want, _ := usual(count)
		same(t, got, want)
		for range 5 {
			must(t, w.commitOne(usual(w.contents.Generations+1)))
		}
	}
	same(t, count, 30)
}

func TestStalledProbeDoesNotRefuseAWriter(t *testing.T) {
	w, folder := newRun(t, 1)
	must(t, w.Close())
	probe := flock.New(filepath.Join(folder, lockName))
	must(t, probe.RLock())
	defer func() { must(t, probe.Close()) }()
	w, err := Open(folder)
	must(t, err)
	same(t, read(t, folder).Running, true)
	must(t, w.Close())
}

func TestReadingCreatesNothing(t *testing.T) {
	w, folder := newRun(t, 2)
	must(t, w.Close())
	must(t, os.Remove(filepath.Join(folder, lockName)))
	same(t, read(t, folder).Running, false)
	_, err := checkHistory(t, folder)
	must(t, err)
	entries, err := os.ReadDir(folder)
	must(t, err)
	same(t, len(entries), 1)
}
