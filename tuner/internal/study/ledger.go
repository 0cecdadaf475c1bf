package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
)

// entry is one run of one tuner: the score of each of its answers.
type entry struct {
	Problem string    `json:"problem"`
	Budget  int       `json:"budget"`
	Tuner   string    `json:"tuner"`
	Run     int       `json:"run"`
	Scores  []float64 `json:"scores"`
}

// ledger is a file with a line for each entry, so that a study can be stopped,
// continued, and shared among processes that play different parts of it.
type ledger struct {
	path    string
	entries []entry
}

func readLedger(path string) (*ledger, error) {
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	l := &ledger{path: path}
	for line := range bytes.Lines(data) {
		var e entry
		if err := json.Unmarshal(line, &e); err != nil {
			return nil, err
		}
		l.entries = append(l.entries, e)
	}
	return l, nil
}

func (l *ledger) add(e entry) error {
	l.entries = append(l.entries, e)
	file, err := os.OpenFile(l.path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	return errors.Join(json.NewEncoder(file).Encode(e), file.Close())
}

func (l *ledger) of(problem string, budget int, tuner string) (runs []entry) {
	for _, e := range l.entries {
		if e.Problem == problem && e.Budget == budget && e.Tuner == tuner {
			runs = append(runs, e)
		}
	}
	return runs
}
