package main

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/tuner"
)

// mostWorkers is far above any machine's cores, and below what exhausts its processes.
const mostWorkers = 4096

func addSetFlag(cmd *cobra.Command) *[]string {
	return cmd.Flags().StringArray("set", nil, "change a config `key=value`; repeatable")
}

func addJSONFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("json", false, "print the result as JSON")
}

// addWorkersFlag takes the fewest workers that the command can do with.
func addWorkersFlag(cmd *cobra.Command, fewest int) *int {
	workers := &count{value: runtime.GOMAXPROCS(0), lowest: fewest, highest: mostWorkers}
	cmd.Flags().Var(workers, "workers", "games to play at once on this machine")
	return &workers.value
}

// addGamesFlag gives 0 unless the flag is set; fallback says what that means.
func addGamesFlag(cmd *cobra.Command, fallback string) *int {
	games := &count{lowest: 1, highest: tuner.MaxGames}
	cmd.Flags().Var(games, "games", "games to play (default: "+fallback+")")
	return &games.value
}

func addSeedFlag(cmd *cobra.Command) *uint64 {
	value := seed(1)
	cmd.Flags().Var(&value, "seed", "chooses the games; the same seed gives the same ones")
	return (*uint64)(&value)
}

func addWeightsFlag(cmd *cobra.Command) *string {
	reference := addPathFlag(cmd, "weights", "", "`WEIGHTS`: a file, a run or tuned:NAME (default: the start weights)")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("weights", completeWeights))
	return reference
}

// addPathFlag gives "" only if the flag is absent.
func addPathFlag(cmd *cobra.Command, name, shorthand, usage string) *string {
	var value nonEmpty
	cmd.Flags().VarP(&value, name, shorthand, usage)
	return (*string)(&value)
}

// nonEmpty is a flag that refuses a shell variable that was never set.
type nonEmpty string

func (n *nonEmpty) Type() string   { return "string" }
func (n *nonEmpty) String() string { return string(*n) }

func (n *nonEmpty) Set(text string) error {
	if text == "" {
		return errors.New("it is empty")
	}
	*n = nonEmpty(text)
	return nil
}

// count is a flag that takes a whole number as a config does, 1e5 included.
type count struct{ value, lowest, highest int }

func (c *count) Type() string   { return "N" }
func (c *count) String() string { return strconv.Itoa(c.value) }

func (c *count) Set(text string) error {
	x, err := option.ParseNumber(text)
	if err != nil {
		return err
	}
	if x != math.Trunc(x) || x < float64(c.lowest) || x > float64(c.highest) {
		return fmt.Errorf("it must be a whole number from %d to %d", c.lowest, c.highest)
	}
	c.value = int(x)
	return nil
}

// seed is a flag that is always decimal; pflag's own would read 010 as 8.
type seed uint64

func (s *seed) Type() string   { return "S" }
func (s *seed) String() string { return strconv.FormatUint(uint64(*s), 10) }

func (s *seed) Set(text string) error {
	if exact, err := strconv.ParseUint(text, 10, 64); err == nil {
		*s = seed(exact)
		return nil
	}
	spelled := count{highest: 1 << 53}
	if spelled.Set(text) != nil {
		return errors.New("it must be a whole number from 0 to 2^64-1")
	}
	*s = seed(spelled.value)
	return nil
}
