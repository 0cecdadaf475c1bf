package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/heurtune/heurtune/configs/textfile"
	"github.com/heurtune/heurtune/heuristics"
)

func newAdviseCommand(s streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "advise CONFIG POSITION",
		Short: "Find the best move in a position, and say why",
		Long: `Find the best move in a position, each move's value, and why. POSITION is the
position itself, a file, or - for standard input. Each game's page in docs/games
shows how to write one.`,
		Example: `  heurtune advise 2048 "2 4 8 16 / . 2 . 4 / . . . 2 / . . . ." --weights tuned:2048
  heurtune advise sanguosha table.txt`,
		Args:              arguments(1, math.MaxInt),
		ValidArgsFunction: completeConfig,
	}
	sets, reference, seed, asJSON := addSetFlag(cmd), addWeightsFlag(cmd), addSeedFlag(cmd), addJSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		subject, weights, err := s.loadWithWeights(args[0], *sets, *reference)
		if err != nil {
			return err
		}
		adviser, ok := subject.game.(heuristics.Adviser)
		if !ok {
			return usagef("game %s has no positions that heurtune could advise on", subject.info.Name)
		}
		position, err := s.readPosition(cmd.Context(), strings.Join(args[1:], " "))
		if err != nil {
			return usageError{err}
		}
		advice, err := adviser.Advise(cmd.Context(), position, subject.match(*seed, 1).Job(weights))
		if err != nil {
			return err
		}
		if *asJSON {
			return writeJSON(s.out, advice.JSON)
		}
		_, err = fmt.Fprintln(s.out, advice.Text)
		return err
	}
	return cmd
}

// fileExtension tells a mistyped file's name from a position.
var fileExtension = regexp.MustCompile(`^\.[A-Za-z]{2,4}$`)

func (s streams) readPosition(ctx context.Context, argument string) (string, error) {
	if argument == "" || argument == "-" {
		return s.readInput(ctx)
	}
	if entry, err := os.Stat(argument); err == nil && !entry.IsDir() || fileExtension.MatchString(filepath.Ext(argument)) {
		return textfile.Read(argument)
	}
	return argument, nil
}

// readInput gives way to Ctrl-C, which a blocked read would not.
func (s streams) readInput(ctx context.Context) (string, error) {
	var text string
	done := make(chan error, 1)
	go func() {
		var err error
		text, err = textfile.ReadFrom(s.in)
		done <- err
	}()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case err := <-done:
		if err != nil {
			return "", fmt.Errorf("standard input: %w", err)
		}
		return text, nil
	}
}

// shieldPositions keeps a board whose first cell is an empty "-" from being
// taken for a flag, which never has a separator after its dash.
func shieldPositions(args []string) []string {
	shielded := slices.Clone(args)
	for i, arg := range args {
		if args[0] == "advise" && len(arg) > 1 && arg[0] == '-' && strings.ContainsRune(" \t,|", rune(arg[1])) {
			shielded[i] = " " + arg
		}
	}
	return shielded
}
