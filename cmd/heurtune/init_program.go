package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/heurtune/heurtune/cmd/heurtune/internal/starter"
)

func addLanguageFlag(cmd *cobra.Command) *string {
	languages := starter.Languages()
	language := addPathFlag(cmd, "lang", "", "with external, print a program in this `LANGUAGE`: "+strings.Join(languages, ", "))
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("lang", cobra.FixedCompletions(languages, cobra.ShellCompDirectiveNoFileComp)))
	return language
}

func namesExternal(args []string) bool {
	return len(args) == 1 && strings.EqualFold(args[0], "external")
}

// initialProgram returns what "init external --lang" writes to output.
func initialProgram(cmd *cobra.Command, args []string, language, output string) (string, error) {
	if !namesExternal(args) || cmd.Flags().Changed("from") {
		return "", usagef("--lang takes no preset and no --from; write 'heurtune init external --lang LANGUAGE'")
	}
	if language == "" {
		return "", usagef("init external needs --lang, with one of: %s", strings.Join(starter.Languages(), ", "))
	}
	text, err := starter.Program(language, output)
	if err != nil {
		return "", usageError{err}
	}
	return text, nil
}
