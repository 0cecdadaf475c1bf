package main

import (
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"

	"github.com/heurtune/heurtune/heuristics/option"
)

// version is set by the release script.
var version string

func newRootCommand(s streams) *cobra.Command {
	root := &cobra.Command{
		Use:   "heurtune",
		Short: "Tune the weights of a game AI by evolutionary search",
		Long: `heurtune finds the weights of a game AI's evaluation function by self-play.

CONFIG is a YAML, TOML or JSON file, or a preset's name. RUN is a run's folder.
WEIGHTS is a weights file, a RUN, or tuned:NAME for shipped weights.`,
		Example: `  heurtune tune 2048
  heurtune export results/runs/2048 --format java`,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
		Args:          unknownCommand,
		RunE:          func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	root.SetIn(s.in)
	root.SetOut(s.out)
	root.SetErr(s.log)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return usagef("%w; see '%s --help'", err, cmd.CommandPath())
	})
	group(root, "Tune:", newTuneCommand(s), newResumeCommand(s), newStatusCommand(s), newRunsCommand(s), newRepairCommand(s), newWorkerCommand(s), newReportCommand(s), newWatchCommand(s))
	group(root, "Use weights:", newEvalCommand(s), newCompareCommand(s), newPlayCommand(s), newAdviseCommand(s), newExportCommand(s))
	group(root, "Set up:", newListCommand(s), newInitCommand(s), newCheckCommand(s), newBenchCommand(s))
	refuseUnknownTopics(root)
	return root
}

// refuseUnknownTopics mends cobra's own commands, which would answer a mistake
// with a help page and success.
func refuseUnknownTopics(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, command := range root.Commands() {
		switch command.Name() {
		case "help":
			command.Example = "  heurtune help tune"
			command.Args = func(_ *cobra.Command, args []string) error {
				_, unknown, _ := root.Find(args)
				return unknownCommand(root, unknown)
			}
		case "completion":
			command.Example = "  source <(heurtune completion bash)"
			command.Args, command.RunE = unknownCommand, root.RunE
		}
	}
}

func group(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, command := range commands {
		command.GroupID = title
		root.AddCommand(command)
	}
}

func unknownCommand(parent *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	var names []string
	for _, command := range parent.Commands() {
		names = append(names, command.Name())
	}
	return usagef("unknown command %q; %s", args[0], option.Suggest(args[0], names))
}

// arguments accepts from fewest to most arguments. An empty one is most often a
// shell variable that was never set, and must not stand for a default.
func arguments(fewest, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		var problem string
		switch {
		case len(args) < fewest:
			problem = "an argument is missing"
		case len(args) > most:
			problem = fmt.Sprintf("unexpected argument %q", args[most])
		case slices.Contains(args, ""):
			problem = "an argument is empty"
		default:
			return nil
		}
		return usagef("%s; usage: %s", problem, cmd.UseLine())
	}
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
