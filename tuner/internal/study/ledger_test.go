package main

import (
	"path/filepath"
	"reflect"
	"testing"
)

func TestTheLedgerKeepsFinalScoresAndTheMedianCurve(t *testing.T) {
	folder, k := t.TempDir(), key{"bowl-5", 100, "ga", ""}
	done, err := readLedger(folder)
	if err != nil {
		t.Fatal(err)
	}
	if err := done.add("ga", newEntry(k, [][]float64{{1, 9}, {3, 1.0 / 3}, {2, 5}})); err != nil {
		t.Fatal(err)
	}
	if done, err = readLedger(folder); err != nil {
		t.Fatal(err)
	}
	if want := (map[key]entry{k: {k, []float64{9, 0.333333, 5}, []float64{2, 5}}}); !reflect.DeepEqual(done.entries, want) {
		t.Errorf("got %v, want %v", done.entries, want)
	}
}

func TestTheKeptResultsHaveEveryPeer(t *testing.T) {
	t.Chdir(filepath.Join("..", "..", ".."))
	suites, err := loadSuites()
	if err != nil {
		t.Fatal(err)
	}
	done, err := readLedger(filepath.Join(home, "results"))
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range suites {
		for _, p := range s.missing(done) {
			if p.contender.peer {
				t.Errorf("%v is missing", p.key)
			}
		}
		for _, r := range s.rows(done) {
			if len(r.best.Scores) != runsEach {
				t.Errorf("%v is the best peer, and lacks the runs for a test", r.best.key)
			}
		}
	}
}
