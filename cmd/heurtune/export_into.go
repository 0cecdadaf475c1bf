package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/heurtune/heurtune/cmd/heurtune/internal/show"
	"github.com/heurtune/heurtune/configs/textfile"
	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/results"
	"github.com/heurtune/heurtune/results/export"
)

type patchJSON struct {
	File     string          `json:"file"`
	Written  bool            `json:"written"`
	Changes  []export.Change `json:"changes"`
	Rounding *comparisonJSON `json:"rounding,omitempty"`
}

func (e *exporter) patch(ctx context.Context, file results.WeightsFile) error {
	target, err := e.target()
	if err != nil {
		return err
	}
	target.Space = e.space(file)
	before, err := textfile.ReadBytes(e.into)
	if err != nil {
		return usageError{err}
	}
	patch, err := export.Into(before, file, target)
	if err != nil {
		return err
	}
	for _, warning := range patch.Warnings {
		e.warn(warning)
	}
	text := e.out
	if *e.asJSON {
		text = io.Discard
	}
	result := patchJSON{File: e.into, Written: !e.dryRun && !bytes.Equal(before, patch.Data), Changes: patch.Changes}
	if result.Rounding, err = e.showRounding(ctx, text, file, patch.Weights); err != nil {
		return err
	}
	if result.Written {
		if err := replaceSource(e.into, before, patch.Data); err != nil {
			return err
		}
	}
	if *e.asJSON {
		return writeJSON(e.out, result)
	}
	e.showChanges(patch.Changes)
	return nil
}

func (e *exporter) target() (export.Target, error) {
	target := export.Target{Path: e.into, Prefix: e.prefix, Skip: e.skip, Round: e.round, Names: map[string]string{}}
	for _, pair := range e.names {
		at := strings.LastIndexByte(pair, '=')
		if at < 1 || at == len(pair)-1 {
			return target, usagef("--name takes WEIGHT=NAME, not %.60q", pair)
		}
		target.Names[pair[:at]] = pair[at+1:]
	}
	return target, nil
}

// replaceSource looks again first, since measuring may have taken minutes.
func replaceSource(path string, before, after []byte) error {
	now, err := textfile.ReadBytes(path)
	if err != nil {
		return err
	}
	if !bytes.Equal(now, before) {
		return fmt.Errorf("%s was edited meanwhile, and is left as it is: run the command again", path)
	}
	return textfile.Write(path, after)
}

func (e *exporter) showChanges(changes []export.Change) {
	rows := [][]string{{"name", "line", "was", "now"}}
	var same []string
	for _, change := range changes {
		if change.Old != change.New {
			rows = append(rows, []string{change.Name, strconv.Itoa(change.Line), change.Old, change.New})
		} else {
			same = append(same, change.Weight)
		}
	}
	summary := "Changed %d of %d numbers in %s.\n"
	if e.dryRun {
		summary = "Would change %d of %d numbers in %s; nothing was written.\n"
	}
	if len(rows) == 1 {
		fmt.Fprintf(e.out, "%s holds these weights already.\n", e.into)
		return
	}
	show.Table(e.out, rows)
	fmt.Fprintf(e.out, summary, len(rows)-1, len(changes), e.into)
	if same != nil {
		fmt.Fprintf(e.out, "The file already had the right value for %s.\n", option.SomeOf(same, 3))
	}
}
