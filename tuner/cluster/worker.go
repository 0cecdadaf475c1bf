package cluster

import (
	"context"
	"fmt"
	"os"

	"github.com/heurtune/heurtune/heuristics"
)

// Worker plays games for the runs on a server.
type Worker struct {
	// URL names the server, or several parted by commas.
	URL    string
	Access Access
	// Cores is how many games it plays at once, over all runs; one at least.
	Cores int
	// Open makes the game of a run from its [Run.Description], which comes
	// from the network, or says why this worker will not play it.
	Open func(description []byte) (heuristics.Game, error)
	// Log gets a line for each event, one call at a time. It may be nil.
	Log func(line string)
}

// Work serves every run that it can, and waits for the server whenever that is
// away. When ctx ends, it hands its unfinished games back and returns the
// cause. A mistake in w is a [*SettingError].
func (w Worker) Work(ctx context.Context) error {
	log := &logger{write: w.Log}
	conn, err := dialUntilUp(ctx, w.URL, w.Access, log)
	if err != nil {
		return err
	}
	defer conn.close()
	host, _ := os.Hostname()
	s := newScheduler(conn, log, fmt.Sprintf("%s/%d", head(host, 64), os.Getpid()), max(w.Cores, 1), w.Open)
	log.printf("connected to %s as worker %s with %s; waiting for a run", conn.shown, s.status.Name, countCores(s.status.Cores))
	return s.serve(ctx)
}
