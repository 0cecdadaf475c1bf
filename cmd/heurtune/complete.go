package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/results"
)

// The shell offers files wherever these functions offer nothing.

func completeConfig(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	var names []string
	for _, preset := range configs.Presets() {
		if len(args) == 0 && strings.HasPrefix(preset.Name, typed) {
			names = append(names, cobra.CompletionWithDesc(preset.Name, preset.Summary))
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}

func completeWeights(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	var names []string
	for _, name := range results.ShippedNames() {
		if typed != "" && strings.HasPrefix("tuned:"+name, typed) {
			names = append(names, "tuned:"+name)
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}

func completeRun(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return nil, cobra.ShellCompDirectiveFilterDirs
}
