package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"sync/atomic"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/heurtune/heurtune/cmd/heurtune/internal/show"
	"github.com/heurtune/heurtune/configs/textfile"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/cluster"
	"github.com/heurtune/heurtune/tuner/runs"
)

// accessFlags say how to get into a server. No flag takes a secret itself,
// since other users of a machine can read a command line.
type accessFlags struct {
	tokenFile string
	files     cluster.Access
}

func (f *accessFlags) addTo(flags *pflag.FlagSet) {
	flags.StringVar(&f.tokenFile, "token-file", "", "a `FILE` with the server's token (default: $HEURTUNE_TOKEN)")
	flags.StringVar(&f.files.CredentialsFile, "creds", "", "a NATS credentials or NKey seed `FILE`")
	flags.StringVar(&f.files.CertFile, "tls-cert", "", "this side's TLS certificate `FILE`")
	flags.StringVar(&f.files.KeyFile, "tls-key", "", "the private key `FILE` of --tls-cert")
	flags.StringVar(&f.files.CAFile, "tls-ca", "", "a `FILE` of the authorities that must vouch for the other side")
}

func (f *accessFlags) read() (cluster.Access, error) {
	access := f.files
	access.Token, access.User, access.Password = takeEnv("HEURTUNE_TOKEN"), takeEnv("HEURTUNE_USER"), takeEnv("HEURTUNE_PASSWORD")
	if f.tokenFile != "" {
		text, err := textfile.Read(f.tokenFile)
		if failure, ok := errors.AsType[*os.PathError](err); ok {
			err = failure.Err // the name may be the token itself, given by mistake
		}
		if err != nil {
			return access, usagef("--token-file cannot be read: %w", err)
		}
		if access.Token = text; strings.TrimSpace(text) == "" {
			return access, usagef("--token-file: %s is empty", f.tokenFile)
		}
	}
	if access.Token = strings.TrimSpace(access.Token); strings.ContainsFunc(access.Token, unicode.IsControl) {
		return access, usagef("the token must be one line of text")
	}
	return access, nil
}

// takeEnv hides a secret from the user's program, whose output may be stored.
func takeEnv(name string) string {
	value := os.Getenv(name)
	_ = os.Unsetenv(name) // it fails only for a malformed name
	return value
}

// asUsage gives a mistake in the cluster's settings the status of wrong usage.
func asUsage(err error) error {
	if errors.As(err, new(*cluster.SettingError)) {
		return usageError{err}
	}
	return err
}

// clusterFlags spread tune and resume over machines.
type clusterFlags struct {
	options cluster.Options
	access  accessFlags
	set     *pflag.FlagSet
}

func addClusterFlags(cmd *cobra.Command) *clusterFlags {
	f := &clusterFlags{set: pflag.NewFlagSet("cluster", pflag.ContinueOnError)}
	f.set.StringVar(&f.options.Listen, "listen", "", "let workers join at `HOST:PORT`, on a built-in NATS server")
	f.set.StringVar(&f.options.URL, "nats", "", "let workers join through the NATS server at `URL`")
	f.set.DurationVar(&f.options.AckWait, "ack-wait", cluster.DefaultAckWait, "how long a worker may be silent before its games go to others")
	f.access.addTo(f.set)
	cmd.Flags().AddFlagSet(f.set)
	return f
}

// evaluatorSource gives a run its Evaluator: a pool on this machine, or a cluster.
type evaluatorSource struct {
	cores       int
	pool        *tuner.Pool
	coordinator *cluster.Coordinator
	log         io.Writer
	display     atomic.Pointer[show.Run] // takes over the log once it is set
}

// open comes before the run is opened, so that a wrong address leaves no run behind.
func (f *clusterFlags) open(ctx context.Context, log io.Writer, cores int) (_ *evaluatorSource, err error) {
	e, options := &evaluatorSource{cores: cores, log: log}, f.options
	if options.Listen == "" && options.URL == "" {
		_, _ = new(accessFlags).read() // for its hiding of secrets
		return e, f.checkLocal(cores)
	}
	if options.Access, err = f.access.read(); err != nil {
		return nil, err
	}
	options.Log = e.notice
	if e.coordinator, err = cluster.Connect(ctx, options); err != nil {
		return nil, asUsage(err)
	}
	// With a game on every thread, each message would wait for the scheduler.
	runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), cores+2))
	return e, nil
}

func (f *clusterFlags) checkLocal(cores int) (err error) {
	if cores == 0 {
		return usagef("--workers 0 leaves all play to other machines, so it needs --listen or --nats")
	}
	f.set.VisitAll(func(flag *pflag.Flag) {
		if flag.Changed && err == nil {
			err = usagef("--%s needs an address: give --listen HOST:PORT or --nats URL", flag.Name)
		}
	})
	return err
}

func (e *evaluatorSource) notice(line string) {
	if display := e.display.Load(); display != nil {
		display.Notice(line)
	} else {
		fmt.Fprintln(e.log, line)
	}
}

// evaluator may be called once.
func (e *evaluatorSource) evaluator(run *runs.Run) (tuner.Evaluator, error) {
	if e.coordinator == nil {
		e.pool = tuner.NewPool(run.Game(), e.cores)
		return e.pool, nil
	}
	config := run.Config()
	description, err := run.Description()
	if err != nil {
		return nil, err
	}
	needs := ""
	if config.Program != nil {
		needs = " CONFIG"
	}
	e.notice(fmt.Sprintf("Workers join with: heurtune worker --nats %s%s", e.coordinator.URL(), needs))
	return e.coordinator, e.coordinator.Host(cluster.Run{Name: config.Name, Game: run.Game(), Description: description, Cores: e.cores})
}

func (e *evaluatorSource) close() error {
	switch {
	case e.coordinator != nil:
		return e.coordinator.Close()
	case e.pool != nil:
		return e.pool.Close()
	}
	return nil
}
