package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/configs/foreign"
	"github.com/heurtune/heurtune/configs/textfile"
	"github.com/heurtune/heurtune/heuristics/option"
)

func newInitCommand(s streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init [PRESET]",
		Short: "Print a commented config to edit",
		Long: `Print a preset as a commented YAML config, or make a config from an irace
scenario or parameter file, a .clop file, SPSA parameter lines as OpenBench and
fishtest have them, or weather-factory's config.json.

'init external --lang LANGUAGE' prints a small working program to put your own
game in, with its config in a comment.`,
		Example: `  heurtune init 2048 > mine.yaml
  heurtune init external --lang python -o bot.py
  heurtune init --from parameters.txt -o bot.yaml`,
		Args:              arguments(0, 1),
		ValidArgsFunction: completeConfig,
	}
	from := addPathFlag(cmd, "from", "", "convert another tuner's parameter `FILE`")
	output := addPathFlag(cmd, "output", "o", "write to a new `FILE` instead of standard output")
	language := addLanguageFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) (err error) {
		var text string
		if *language != "" || namesExternal(args) && !cmd.Flags().Changed("from") {
			text, err = initialProgram(cmd, args, *language, *output)
		} else {
			text, err = s.initialConfig(args, *from)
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

func (s streams) initialConfig(args []string, from string) (string, error) {
	if (len(args) == 0) == (from == "") {
		return "", usagef("init takes either a preset or --from FILE; 'heurtune list' shows the presets")
	}
	if from == "" {
		return presetText(args[0])
	}
	text, notes, err := foreign.Convert(from)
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
