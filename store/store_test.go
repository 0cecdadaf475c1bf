package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner"
)

var (
	testHeader = Header{
		Config: json.RawMessage(`{"game": "<2048>"}`), GameRevision: 2, MethodRevision: 3,
		Fingerprint: map[string]string{"bot.py": "ab12", "数据": "cd34"}, Created: time.Unix(1_800_000_000, 5).UTC(),
	}
	testResult = tuner.Result{Weights: []float64{0.1, 1e-320}, Tuned: tuner.Score{Games: 7}, Warnings: []string{"few games"}}
	testNotes  = []tuner.Note{{Key: math.MaxUint64, First: 4, Outcomes: []heuristics.Outcome{
		{Score: 1.0 / 3, Moves: 9, Detail: 11},
		{Failure: &heuristics.Failure{Seed: 5, Reason: "too slow", Timeout: true, Output: "\xff"}},
	}}}
)

// sample returns a generation and a checkpoint that depend on number alone.
func sample(number, candidates, weights int) (tuner.Generation, tuner.Checkpoint) {
	values := func(salt int) []float64 {
		v := make([]float64, weights)
		for i := range v {
			v[i] = float64(number) / float64(1+salt+i)
		}
		return v
	}
	elapsed := time.Duration(number) * time.Second
	g := tuner.Generation{Overview: tuner.Overview{Number: number, Games: 10 * number, Elapsed: elapsed, Score: 0.1, Recommended: values(0)}}
	for i := range candidates {
		g.Candidates = append(g.Candidates, tuner.Candidate{Weights: values(i), Games: i, Mean: float64(i) / 7})
	}
	return g, tuner.Checkpoint{
		Generation: number, Games: g.Games, Elapsed: elapsed, Score: g.Score, Recommended: values(0), Leader: values(1),
		Optimizer: slices.Repeat([]byte{byte(number), 1}, 4*candidates*weights),
	}
}

// usual varies in size, from records inside a page to records of several.
func usual(number int) (tuner.Generation, tuner.Checkpoint) { return sample(number, 1+number%4*9, 40) }

func (w *Writer) commitOne(generation tuner.Generation, checkpoint tuner.Checkpoint) error {
	return w.Commit([]tuner.Generation{generation}, checkpoint)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t testing.TB, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		// Values can be megabytes long, so only their first difference is shown.
		a, b, at := fmt.Sprintf("%+v", got), fmt.Sprintf("%+v", want), 0
		for at < min(len(a), len(b)) && a[at] == b[at] {
			at++
		}
		at = max(at-100, 0)
		t.Fatalf("from byte %d:\ngot  %.300s\nwant %.300s", at, a[at:], b[at:])
	}
}

func wantError(t testing.TB, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) || strings.Contains(err.Error(), "\n") {
		t.Fatalf("got %v, want one line with %q", err, words)
	}
}

// newRun returns an open run, which does not wait for the disk.
func newRun(t testing.TB, generations int) (*Writer, string) {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "我的 runs", "one")
	w, err := Create(folder, testHeader)
	must(t, err)
	t.Cleanup(func() { must(t, w.Close()) })
	w.database.bolt.NoSync = true
	for number := 1; number <= generations; number++ {
		must(t, w.commitOne(usual(number)))
	}
	return w, folder
}

func saved(t testing.TB, w *Writer) tuner.Saved {
	t.Helper()
	s, err := w.Saved()
	must(t, err)
	return s
}

func read(t testing.TB, folder string) Snapshot {
	t.Helper()
	s, err := Read(folder)
	must(t, err)
	return s
}

// checkHistory returns how many generations there are, each as usual made it.
func checkHistory(t testing.TB, folder string) (count int, err error) {
	t.Helper()
	for got, err := range Generations(folder, 1, math.MaxInt) {
		if err != nil {
			return count, err
		}
		count++
		want, _ := usual(count)
		same(t, got, want)
	}
	return count, nil
}

func TestRunComesBackAsItWasStored(t *testing.T) {
	w, folder := newRun(t, 0)
	same(t, saved(t, w), tuner.Saved{})
	same(t, read(t, folder), Snapshot{Header: testHeader, Running: true})
	must(t, w.commitOne(usual(1)))
	must(t, w.commitOne(usual(2)))
	must(t, w.Note(testNotes, time.Minute))
	must(t, w.Note(testNotes, 2*time.Minute))
	must(t, w.Note(nil, time.Hour))
	must(t, w.Close())
	_, checkpoint := usual(2)
	same(t, read(t, folder), Snapshot{Header: testHeader, Checkpoint: checkpoint, Elapsed: time.Hour})

	w, err := Open(folder)
	must(t, err)
	same(t, w.Header(), testHeader)
	same(t, saved(t, w), tuner.Saved{Checkpoint: checkpoint, Notes: slices.Repeat(testNotes, 2), Elapsed: time.Hour})
	must(t, w.Finish(testResult, 2*time.Hour))
	same(t, saved(t, w), tuner.Saved{Checkpoint: checkpoint, Elapsed: 2 * time.Hour, Result: &testResult})
	must(t, w.Close())
	same(t, read(t, folder).Result, &testResult)
}

func TestCommitDropsNotesAndResult(t *testing.T) {
	w, _ := newRun(t, 1)
	must(t, w.Finish(testResult, time.Hour))
	must(t, w.Note(testNotes, time.Hour))
	generation, checkpoint := usual(2)
	must(t, w.commitOne(generation, checkpoint))
	same(t, saved(t, w), tuner.Saved{Checkpoint: checkpoint, Elapsed: checkpoint.Elapsed})
	wantError(t, w.commitOne(generation, checkpoint), "the next one is 3")
}

func TestSeveralGenerationsAreStoredTogetherOrNotAtAll(t *testing.T) {
	w, folder := newRun(t, 1)
	second, _ := usual(2)
	third, checkpoint := usual(3)
	wantError(t, w.Commit([]tuner.Generation{second, second}, checkpoint), "the next one is 3")
	must(t, w.Commit([]tuner.Generation{second, third}, checkpoint))
	count, err := checkHistory(t, folder)
	must(t, err)
	same(t, count, 3)
	same(t, saved(t, w).Checkpoint, checkpoint)
}

func TestOnlyASmallRunKeepsItsCandidatesWeights(t *testing.T) {
	const candidates, weights, kept = 128, 1024, allowedWeights / (128 * 1024)
	for _, together := range []int{1, 3} {
		w, folder := newRun(t, 0)
		var batch []tuner.Generation
		for number := 1; number <= 6; number++ {
			generation, checkpoint := sample(number, candidates, weights)
			checkpoint.Candidates, checkpoint.Optimizer = number*candidates, nil
			if batch = append(batch, generation); len(batch) == together {
				must(t, w.Commit(batch, checkpoint))
				same(t, len(generation.Candidates[0].Weights), weights) // the caller's are its own
				batch = nil
			}
		}
		for got, err := range Generations(folder, 1, 6) {
			must(t, err)
			want, _ := sample(got.Number, candidates, weights)
			for i := 0; got.Number > kept && i < candidates; i++ {
				want.Candidates[i].Weights = nil
			}
			same(t, got, want)
		}
	}
}

// sizeOfRun stores a run whose candidates play one game each, with a transaction
// for each generation, and returns its megabytes. The optimizer's state has
// eleven numbers for each weight.
func sizeOfRun(t testing.TB, weights, games, generations int) float64 {
	w, folder := newRun(t, 0)
	w.database.bolt.NoGrowSync = false // which is how the file grows in steps
	generation, checkpoint := sample(1, games/generations, weights)
	for i := range generation.Candidates {
		generation.Candidates[i].Games = 1
	}
	checkpoint.Optimizer, checkpoint.Undetermined = make([]byte, 8*11*weights), make([]bool, weights)
	for ; generation.Number <= generations; generation.Number++ {
		checkpoint.Generation, checkpoint.Candidates = generation.Number, generation.Number*len(generation.Candidates)
		must(t, w.commitOne(generation, checkpoint))
	}
	info, err := os.Stat(filepath.Join(folder, FileName))
	must(t, err)
	return float64(info.Size()) / 1e6
}

func TestALargeRunStaysSmall(t *testing.T) {
	if size := sizeOfRun(t, 222, 100_000, 1000); size > 15 {
		t.Errorf("222 weights and 100,000 games take %.1f MB", size)
	}
}

func TestAmendDropsTheResultOnlyToReopen(t *testing.T) {
	w, folder := newRun(t, 1)
	must(t, w.Finish(testResult, time.Hour))
	header := testHeader
	header.Finishing = true
	must(t, w.Amend(header, false))
	same(t, w.Header(), header)
	same(t, read(t, folder).Header, header)
	same(t, read(t, folder).Result, &testResult)
	must(t, w.Amend(testHeader, true))
	_, checkpoint := usual(1)
	same(t, read(t, folder), Snapshot{Header: testHeader, Checkpoint: checkpoint, Elapsed: time.Hour, Running: true})
}

func TestOverviewsAreEvenlySpread(t *testing.T) {
	_, folder := newRun(t, 9)
	for most, want := range map[int][]int{-1: nil, 1: {9}, 2: {1, 9}, 5: {1, 3, 5, 7, 9}, math.MaxInt: {1, 2, 3, 4, 5, 6, 7, 8, 9}} {
		overviews, err := Overviews(folder, most)
		must(t, err)
		same(t, len(overviews), len(want))
		for i, number := range want {
			generation, _ := usual(number)
			same(t, overviews[i], generation.Overview)
		}
	}
}

func TestGenerationsKeepToTheirRange(t *testing.T) {
	_, folder := newRun(t, 4)
	for bounds, want := range map[[2]int][]int{{2, 3}: {2, 3}, {-5, 1}: {1}, {4, 99}: {4}, {5, 9}: nil} {
		var got []int
		for generation, err := range Generations(folder, bounds[0], bounds[1]) {
			must(t, err)
			got = append(got, generation.Number)
		}
		same(t, got, want)
	}
}

func TestRefusals(t *testing.T) {
	w, folder := newRun(t, 1)
	_, exists := Create(folder, testHeader)
	_, busy := Open(folder)
	_, absent := Open(filepath.Join(folder, "absent"))
	_, file := Read(filepath.Join(folder, FileName))
	for got, want := range map[error]error{exists: ErrExists, busy: ErrBusy, absent: ErrNoRun, file: ErrNoRun} {
		same(t, errors.Is(got, want), true)
		wantError(t, got, folder)
	}
	must(t, w.Close())
	wantError(t, w.commitOne(usual(2)), "closed")
}
