package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/heurtune/heurtune/tuner/cluster"
	"github.com/heurtune/heurtune/tuner/runs"
)

func newWorkerCommand(s streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "worker --nats URL [CONFIG]",
		Short: "Play games for runs elsewhere",
		Long: `Play games for the runs on a NATS server, until interrupted. A worker may start
before the server or the run, and may stop at any time without harm.

Without CONFIG it plays every run of a built-in game. With CONFIG it plays only
runs of that very game, which is the one way to have it start a program: it
never takes a command from the network.`,
		Example: `  heurtune worker --nats nats://coordinator:4222
  heurtune worker --nats nats://coordinator:4222 --token-file token bot.yaml`,
		Args:              arguments(0, 1),
		ValidArgsFunction: completeConfig,
	}
	var access accessFlags
	access.addTo(cmd.Flags())
	url := cmd.Flags().String("nats", "", "the server's `URL`: the run's --nats, or where it listens")
	sets, cores := addSetFlag(cmd), addWorkersFlag(cmd, 1)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if *url == "" {
			return usagef("--nats is missing; usage: %s", cmd.UseLine())
		}
		worker := cluster.Worker{URL: *url, Cores: *cores, Open: runs.OpenBuiltIn, Log: func(line string) { fmt.Fprintln(s.log, line) }}
		if worker.Access, err = access.read(); err != nil {
			return err
		}
		if len(args) > 0 {
			own, err := s.load(args[0], *sets)
			if err != nil {
				return err
			}
			worker.Open = runs.OpenOnly(own.config)
		} else if len(*sets) > 0 {
			return usagef("--set needs a CONFIG to change")
		}
		return asUsage(worker.Work(cmd.Context()))
	}
	return cmd
}
