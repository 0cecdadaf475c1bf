package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// key names what one tuner does in one row.
type key struct {
	Problem string `json:"problem"`
	Games   int    `json:"games"`
	Tuner   string `json:"tuner"`
	Setting string `json:"setting,omitempty"`
}

func (k key) String() string {
	return strings.TrimSpace(fmt.Sprintf("%s, %d games, %s %s", k.Problem, k.Games, k.Tuner, k.Setting))
}

// entry is how a tuner's runs went. Higher is better, so a loss is negated.
type entry struct {
	key
	// Scores has the true score of each run's final answer. A single number is
	// the median of the runs, which does for a tuner that no test looks at.
	Scores []float64 `json:"scores"`
	// Curve has the median at each of stages, if the tuner gave those answers.
	Curve []float64 `json:"curve,omitempty"`
}

// newEntry takes the scores of each run's answers.
func newEntry(k key, runs [][]float64) entry {
	e := entry{key: k}
	for stage := range runs[0] {
		e.Scores = nil
		for _, run := range runs {
			rounded, _ := strconv.ParseFloat(strconv.FormatFloat(run[stage], 'g', 6, 64), 64) // the text is a number
			e.Scores = append(e.Scores, rounded+0)
		}
		if len(runs[0]) > 1 {
			e.Curve = append(e.Curve, median(e.Scores))
		}
	}
	return e
}

// ledger is a folder of files with a line for each entry, so that a study can
// be stopped, continued, and shared among processes that play different parts.
type ledger struct {
	folder  string
	entries map[key]entry
}

func readLedger(folder string) (*ledger, error) {
	files, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	l := &ledger{folder: folder, entries: map[key]entry{}}
	for _, file := range files {
		if filepath.Ext(file.Name()) != ".jsonl" {
			continue
		}
		entries, err := readEntries(filepath.Join(folder, file.Name()))
		if err != nil {
			return nil, err
		}
		maps.Copy(l.entries, entries)
	}
	return l, nil
}

func readEntries(path string) (map[key]entry, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	entries, number := map[key]entry{}, 0
	for line := range bytes.Lines(data) {
		var e entry
		number++
		if err := json.Unmarshal(line, &e); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, number, err)
		}
		if len(e.Scores) == 0 {
			return nil, fmt.Errorf("%s:%d: the line has no scores", path, number)
		}
		entries[e.key] = e
	}
	return entries, nil
}

func (l *ledger) add(name string, e entry) error {
	l.entries[e.key] = e
	file, err := os.OpenFile(filepath.Join(l.folder, name+".jsonl"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	return errors.Join(json.NewEncoder(file).Encode(e), file.Close())
}
