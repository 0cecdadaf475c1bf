package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/heurtune/heurtune/configs/textfile"
	"github.com/heurtune/heurtune/results"
	"github.com/heurtune/heurtune/results/export"
	"github.com/heurtune/heurtune/tuner/runs"
)

// exporter is the export command's argument and flags.
type exporter struct {
	streams
	flags     *pflag.FlagSet
	reference string

	format, output, template, into, prefix, config string
	names, skip                                    []string
	history, round, dryRun, player                 bool
	generation                                     count
	games, workers                                 *int
	sets                                           *[]string
	asJSON                                         *bool
	// configured loads --config, once.
	configured func() (subject, error)
}

func (e *exporter) run(ctx context.Context) error {
	if e.history {
		return e.writeHistory()
	}
	file, err := e.weights()
	if err != nil {
		return usageError{err}
	}
	for _, warning := range file.Warnings {
		e.warn(e.reference + ": " + warning)
	}
	e.warnIfWorse(file)
	if game, _, _, _ := file.OwnGame(); game != nil && game.Info().Caveat != "" {
		e.warn(game.Info().Caveat)
	}
	if e.into != "" {
		return e.patch(ctx, file)
	}
	exported := file
	if e.round {
		if exported, err = export.RoundWithin(file, e.space(file)); err != nil {
			return err
		}
	}
	data, err := e.render(exported)
	if err != nil {
		return usageError{err}
	}
	if _, err := e.showRounding(ctx, e.log, file, exported); err != nil {
		return err
	}
	return e.write(func(w io.Writer) error { _, err := w.Write(data); return err })
}

func (e *exporter) isRun() bool {
	_, isRun := runs.Folder(e.reference)
	return isRun
}

func (e *exporter) inspect(flag string) (runs.Status, error) {
	if !e.isRun() {
		return runs.Status{}, usagef("--%s needs a run's folder, which %s is not", flag, e.reference)
	}
	status, err := e.streams.inspect(runFolder(e.reference))
	if err == nil { // A generation has no held-out score, but the run's result has.
		e.warnIfWorse(status.Weights())
	}
	return status, err
}

func (e *exporter) warnIfWorse(file results.WeightsFile) {
	if warning := file.HoldoutWarning(); warning != "" {
		e.warn(e.reference + ": " + warning)
	}
}

func (e *exporter) weights() (results.WeightsFile, error) {
	if !e.flags.Changed("generation") {
		return runs.OpenWeights(e.reference)
	}
	status, err := e.inspect("generation")
	if err != nil {
		return results.WeightsFile{}, err
	}
	return status.WeightsAt(e.generation.value)
}

func (e *exporter) render(file results.WeightsFile) ([]byte, error) {
	if e.template != "" {
		text, err := textfile.Read(e.template)
		if err != nil {
			return nil, err
		}
		return export.Template(file, e.template, text)
	}
	format := cmp.Or(e.format, export.FormatOf(e.output))
	if e.player {
		return e.renderPlayer(file, format)
	}
	if *e.asJSON || format == "" && filepath.Ext(e.output) == "" {
		format = "json"
	} else if format == "" {
		return nil, usagef("the name %s stands for no format: give --format", e.output)
	}
	e.warnOfJavaName(format, "Weights")
	var prefix *string
	if e.flags.Changed("prefix") {
		prefix = &e.prefix
	}
	return export.Render(file, format, prefix)
}

func (e *exporter) renderPlayer(file results.WeightsFile, format string) ([]byte, error) {
	if format == "" {
		return nil, usagef("--player needs --format c, java, js or python, or an -o with such an extension")
	}
	source, warnings, err := export.Player(file, format)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", e.reference, err)
	}
	for _, warning := range warnings {
		e.warn(e.reference + ": " + warning)
	}
	if strings.HasPrefix(strings.ToLower(filepath.Ext(e.output)), ".h") {
		e.warn("the player is a source file, and no header: compile it once, as a .c or .cpp file")
	}
	e.warnOfJavaName(format, "Player")
	return source, nil
}

func (e *exporter) warnOfJavaName(format, class string) {
	if strings.EqualFold(format, "java") && strings.EqualFold(filepath.Ext(e.output), ".java") && filepath.Base(e.output) != class+".java" {
		e.warn(fmt.Sprintf("the class is %s, so javac wants the file to be called %[1]s.java", class))
	}
}

func (e *exporter) writeHistory() error {
	if !slices.Contains([]string{"", "csv"}, strings.ToLower(e.format)) {
		return usagef("--history writes csv, not %.40q", e.format)
	}
	status, err := e.inspect("history")
	if err != nil {
		return err
	}
	return e.write(func(w io.Writer) error { return export.History(w, status.Config.Space, status.History()) })
}

func (e *exporter) write(content func(io.Writer) error) error {
	if e.output == "" || e.output == "-" {
		return content(e.out)
	}
	return textfile.Stream(e.output, content)
}
