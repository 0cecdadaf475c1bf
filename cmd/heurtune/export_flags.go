package main

import (
	"path/filepath"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/heurtune/heurtune/results/export"
	"github.com/heurtune/heurtune/store"
)

func newExportCommand(s streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export WEIGHTS",
		Short: "Hand weights to other tools, or write them into your source",
		Long: `Print weights as data or source code, or rewrite the constants in your own file.

The data formats json, yaml, toml, csv, env and openbench read back as WEIGHTS.
The source formats are java, c, go, python and js.

--player writes a whole player of 2048 or Threes, in c, java, js or python.

--into writes to the places that the run tuned, or else finds each weight by its
name. A number that the code uses as an index, a size or a counter needs --name.
If any weight has no single place that can hold it, nothing changes.`,
		Example: `  heurtune export results/runs/2048 --format python
  heurtune export tuned:2048 -o weights.h
  heurtune export tuned:2048-tables --player -o player.mjs
  heurtune export results/runs/threes-classic --into Player.java --prefix W_ --dry-run
  heurtune export results/runs/2048-classic --into ai.cpp --name empty=BLANK_BONUS
  heurtune export results/runs/2048 --template weights.rs.tmpl -o weights.rs
  heurtune export results/runs/2048 --generation 10 -o early.yaml
  heurtune export results/runs/2048 --history -o history.csv`,
		Args:              arguments(1, 1),
		ValidArgsFunction: completeWeights,
	}
	e := newExporter(s, cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		e.reference = args[0]
		if err := e.checkFlags(); err != nil {
			return err
		}
		return e.run(cmd.Context())
	}
	return cmd
}

func newExporter(s streams, cmd *cobra.Command) *exporter {
	f := cmd.Flags()
	e := &exporter{streams: s, flags: f, generation: count{highest: 1 << 40}}
	e.configured = sync.OnceValues(func() (subject, error) { return e.load(e.config, *e.sets) })
	f.StringVar(&e.format, "format", "", "`F` is one of "+strings.Join(export.Formats(), ", ")+" (default: as -o's extension, or json)")
	f.StringVarP(&e.output, "output", "o", "", "write to `FILE` instead of standard output")
	f.StringVar(&e.template, "template", "", "fill in this Go text/template `FILE`")
	f.BoolVar(&e.player, "player", false, "write the moves, the evaluator and the search too, as one file that plays")
	f.BoolVar(&e.history, "history", false, "write every generation of a RUN as CSV")
	f.Var(&e.generation, "generation", "take a RUN's weights after this generation; 0 is the start")
	f.StringVar(&e.into, "into", "", "rewrite the constants in this source or config `FILE`")
	f.StringVar(&e.prefix, "prefix", "", "`TEXT` before each constant's name (default: none, or WEIGHT_ for --format c)")
	f.StringArrayVar(&e.names, "name", nil, "with --into, a weight's or a table's name in the file, as `WEIGHT=NAME`; repeatable")
	f.StringSliceVar(&e.skip, "skip", nil, "with --into, `WEIGHTS` to leave out, parted by commas")
	f.BoolVar(&e.dryRun, "dry-run", false, "with --into, show the changes without making them")
	f.BoolVar(&e.round, "round", false, "round to integers, with --into only where it must, and measure what that costs")
	f.StringVar(&e.config, "config", "", "with --round, the `CONFIG` to measure on and whose rules to keep (default: the weights' own game)")
	e.sets, e.games = addSetFlag(cmd), addGamesFlag(cmd, "holdout.games")
	e.workers, e.asJSON = addWorkersFlag(cmd, 1), addJSONFlag(cmd)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(export.Formats(), cobra.ShellCompDirectiveNoFileComp)))
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("config", cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)))
	return e
}

// checkFlags refuses a flag that would otherwise do nothing.
func (e *exporter) checkFlags() error {
	for _, pair := range [][2]string{
		{"into", "format"}, {"into", "output"}, {"into", "template"}, {"template", "format"}, {"template", "prefix"}, {"template", "json"},
		{"history", "into"}, {"history", "template"}, {"history", "generation"}, {"history", "round"}, {"history", "prefix"}, {"history", "json"},
		{"player", "into"}, {"player", "template"}, {"player", "history"}, {"player", "round"}, {"player", "prefix"}, {"player", "json"},
		{"json", "format"},
	} {
		if e.flags.Changed(pair[0]) && e.flags.Changed(pair[1]) && (pair[0] != "json" || !strings.EqualFold(e.format, "json")) {
			return usagef("--%s does not go with --%s", pair[0], pair[1])
		}
	}
	for _, pair := range [][2]string{{"name", "into"}, {"skip", "into"}, {"dry-run", "into"}, {"config", "round"}, {"games", "round"}, {"set", "config"}} {
		if e.flags.Changed(pair[0]) && !e.flags.Changed(pair[1]) {
			return usagef("--%s needs --%s", pair[0], pair[1])
		}
	}
	for _, name := range []string{"into", "template", "format"} {
		if flag := e.flags.Lookup(name); flag.Changed && flag.Value.String() == "" {
			return usagef("--%s is empty", name)
		}
	}
	if strings.EqualFold(filepath.Base(e.output), store.FileName) {
		return usagef("%s is the name of a run's database; choose another file", store.FileName)
	}
	return nil
}
