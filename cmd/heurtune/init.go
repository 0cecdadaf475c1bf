package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/configs/foreign"
	"github.com/heurtune/heurtune/configs/textfile"
	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/heuristics/source"
)

func newInitCommand(s streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init [PRESET]",
		Short: "Print a commented config to edit",
		Long: `Print a preset as a commented YAML config, or make a config from a file.

From your bot's source or settings files, it lists the likely weights with their
present values, and says in comments what it passed over. A whole name given to
--match is taken whatever the code does with it.

It also converts an irace scenario or parameter file, a .clop file, SPSA parameter
lines as OpenBench and fishtest have them, or weather-factory's config.json.

'init external --lang LANGUAGE' prints a small working program to put your own
game in, with its config in a comment.

--engine starts a UCI chess engine, and lists its numeric options as weights.`,
		Example: `  heurtune init 2048 > mine.yaml
  heurtune init --from bot.cpp --match 'SCORE_*' -o bot.yaml
  heurtune init external --lang python -o bot.py
  heurtune init --engine ./engine -o chess.yaml
  heurtune init --from parameters.txt -o bot.yaml`,
		Args:              arguments(0, 1),
		ValidArgsFunction: completeConfig,
	}
	from := cmd.Flags().StringArray("from", nil, "a source or settings `FILE` of your bot (can be repeated), or another tuner's parameter file")
	match := cmd.Flags().StringArray("match", nil, "take the numbers whose names match a `PATTERN` such as 'SCORE_*' (can be repeated)")
	output := addPathFlag(cmd, "output", "o", "write to a new `FILE` instead of standard output")
	engine := addPathFlag(cmd, "engine", "", "the `COMMAND` that starts a UCI chess engine")
	language := addLanguageFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) (err error) {
		var text string
		switch {
		case *engine != "" && (len(args)+len(*from)+len(*match) > 0 || *language != ""):
			err = usagef("--engine takes no preset, --from, --match or --lang; put quotes around a command with arguments")
		case *engine != "":
			if text, err = foreign.FromEngine(*engine, filepath.Dir(*output)); err != nil {
				err = usageError{err}
			}
		case *language != "" || namesExternal(args) && !cmd.Flags().Changed("from"):
			text, err = initialProgram(cmd, args, *language, *output)
		default:
			text, err = s.initialConfig(args, *from, *match, filepath.Dir(*output))
		}
		if err != nil {
			return err
		}
		if *output == "" || *output == "-" {
			_, err := io.WriteString(s.out, text)
			return err
		}
		if _, err := os.Lstat(*output); err == nil {
			return fmt.Errorf("%s exists already, and init never overwrites a file", *output)
		}
		return textfile.Write(*output, []byte(text))
	}
	return cmd
}

// initialConfig returns a config that will be kept in the folder home.
func (s streams) initialConfig(args, from, match []string, home string) (text string, err error) {
	var notes []string
	switch {
	case slices.Contains(from, "") || slices.Contains(match, ""):
		return "", usagef("--from and --match cannot be empty")
	case (len(args) == 0) == (from == nil):
		return "", usagef("init takes either a preset or --from FILE; 'heurtune list' shows the presets")
	case from == nil && match != nil:
		return "", usagef("--match needs --from FILE")
	case from == nil:
		return presetText(args[0])
	case len(from) == 1 && match == nil:
		text, notes, err = foreign.Convert(from[0])
	}
	if otherFile := err; text == "" && (err == nil || errors.Is(err, foreign.ErrOtherFile)) {
		if text, err = foreign.FromSource(from, match, home); err != nil && otherFile != nil && !source.IsSource(from[0]) {
			err = errors.Join(otherFile, err)
		}
	}
	if err != nil {
		return "", usageError{err}
	}
	for _, note := range notes {
		s.warn(note)
	}
	return text, nil
}

func presetText(name string) (string, error) {
	var names []string
	for _, preset := range configs.Presets() {
		if strings.EqualFold(preset.Name, name) {
			return preset.Text, nil
		}
		names = append(names, preset.Name)
	}
	return "", usagef("unknown preset %q; %s", name, option.Suggest(name, names))
}
