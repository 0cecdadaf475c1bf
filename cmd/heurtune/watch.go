package main

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"net"
	"net/http"
	"time"

	"github.com/spf13/cobra"

	"github.com/heurtune/heurtune/tuner/runs"
)

func newWatchCommand(s streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "watch RUN",
		Short: "Serve a run's report, kept up to date",
		Long: `Serve a run's report on this machine's loopback address until Ctrl-C, and print
the page's URL. The page follows the run, and only ever reads it.`,
		Example:           "  heurtune watch results/runs/2048-deep --port 8080",
		Args:              arguments(1, 1),
		ValidArgsFunction: completeRun,
	}
	port := count{highest: math.MaxUint16}
	cmd.Flags().Var(&port, "port", "the port to listen on (default: any free one)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		folder := runFolder(args[0])
		if _, err := s.inspect(folder); err != nil {
			return err
		}
		listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", port.String()))
		if err != nil {
			return err
		}
		fmt.Fprintf(s.out, "http://%s/\n", listener.Addr())
		server := &http.Server{Handler: runs.Watch(folder), ReadHeaderTimeout: time.Minute}
		context.AfterFunc(cmd.Context(), func() { _ = server.Close() })
		err = server.Serve(listener)
		return cmp.Or(cmd.Context().Err(), err)
	}
	return cmd
}
