package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/nats-io/nats-server/v2/server"
)

func TestClusterWorkerLeaves(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	tune := s.start(tuneBot + "--ack-wait 10m " + anywhere) // only handing back ends this in time
	leaver := s.gated(20).botWorker(tune.url())
	s.awaitGate()
	s.check(leaver.command.Process.Signal(syscall.SIGTERM))
	leaver.exits(exitInterrupted)
	tune.await(`worker \S+ left`)
	s.botWorker(tune.url())
	tune.endsAsLocal("run", "bot.yaml")
}

func TestClusterWorkerStallsAndAnswersLate(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	tune := s.start(tuneBot + anywhere)
	staller := s.gated(0).botWorker(tune.url())
	s.awaitGate()
	s.check(staller.command.Process.Signal(syscall.SIGSTOP))
	s.openGate()

	// The first generation needs the stalled game. The helper plays it, and stops
	// later at a gate of its own, so that the late answer meets a run under way.
	elsewhere := newSite(t)
	helper := elsewhere.gated(250).botWorker(tune.url())
	elsewhere.awaitGate()
	s.check(awaitGeneration(s.path("run"), 1))
	s.check(staller.command.Process.Signal(syscall.SIGCONT))
	s.check(helper.command.Process.Signal(syscall.SIGTERM))
	tune.endsAsLocal("run", "bot.yaml")
}

func TestClusterCoordinatorIsInterruptedWhileItsServerIsAway(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	away := s.natsServer(server.Options{})
	tune := s.start(tuneBot + "--nats " + away.ClientURL())
	tune.url()
	away.Shutdown()
	tune.await("lost the server")
	s.check(tune.command.Process.Signal(os.Interrupt))
	tune.exits(exitInterrupted)
	s.start("resume run").endsAsLocal("run", "bot.yaml")
}

func TestOnlyAClusterRunOpensANetworkSocket(t *testing.T) {
	t.Parallel()
	for flags, want := range map[string]bool{"": false, anywhere: true} {
		s := newSite(t)
		tune := s.gated(0).start("tune bot.yaml --out run " + flags)
		s.awaitGate()
		descriptors, err := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", tune.command.Process.Pid))
		s.check(err)
		got, local := false, string(readFile(t, "/proc/net/unix")) // a watchdog has a pair of these
		for _, descriptor := range descriptors {
			target, _ := os.Readlink(descriptor) // it may be closed by now
			inode, isSocket := strings.CutPrefix(strings.TrimSuffix(target, "]"), "socket:[")
			got = got || isSocket && !slices.Contains(strings.Fields(local), inode)
		}
		if got != want {
			t.Errorf("with flags %q: has a socket: %v", flags, got)
		}
	}
}
