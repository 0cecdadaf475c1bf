package main

import (
	"bytes"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

const clusterPatience = 2 * time.Minute

// site is a folder with the bot's config, in which processes run.
type site struct {
	testing.TB
	folder string
	env    []string
}

func newSite(t testing.TB, env ...string) site {
	s := site{TB: t, folder: t.TempDir(), env: env}
	s.write("bot.yaml", clusterBotConfig)
	s.write("bot.txt", "version 1")
	return s
}

func (s site) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s site) path(name string) string { return filepath.Join(s.folder, name) }
func (s site) write(name, text string) { s.check(os.WriteFile(s.path(name), []byte(text), 0o600)) }

func (s site) with(env ...string) site {
	s.env = append(env, s.env...)
	return s
}

// gated has its bots stop at a gate once they have played some games.
func (s site) gated(after int) site {
	return s.with("BOT_GATE="+s.path("gate"), "BOT_AFTER="+strconv.Itoa(after))
}

func (s site) awaitGate() {
	s.Helper()
	s.eventually("a bot at the gate", func() bool { return pathExists(s.path("gate.held")) })
}

func (s site) openGate() { s.write("gate.open", "") }

func (s site) eventually(what string, holds func() bool) {
	s.Helper()
	for deadline := time.Now().Add(clusterPatience); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.Fatalf("gave up waiting for %s", what)
		}
	}
}

// node is a heurtune process, which ends with the test at the latest.
type node struct {
	site
	command *exec.Cmd
	logFile string
	ended   chan struct{}
}

func (s site) start(line string) node {
	s.Helper()
	log, err := os.CreateTemp(s.folder, "log-")
	s.check(err)
	n := node{site: s, command: exec.Command("heurtune", strings.Fields(line)...), logFile: log.Name(), ended: make(chan struct{})}
	n.command.Dir, n.command.Env, n.command.Stderr, n.command.Stdout = s.folder, append(os.Environ(), s.env...), log, log
	s.check(n.command.Start())
	s.check(log.Close())
	go func() {
		_ = n.command.Wait()
		close(n.ended)
	}()
	s.Cleanup(func() {
		if n.kill(); s.Failed() {
			s.Logf("heurtune %s:\n%s", line, n.log())
		}
	})
	return n
}

func (s site) botWorker(url string) node { return s.start("worker bot.yaml --workers 1 --nats " + url) }

func (n node) kill() {
	_ = n.command.Process.Kill() // it may have ended
	<-n.ended
}

func (n node) log() string { return string(readFile(n, n.logFile)) }

// await returns the pattern's last group once the log has it.
func (n node) await(pattern string) string {
	n.Helper()
	var match []string
	expression := regexp.MustCompile(pattern)
	n.eventually(pattern, func() bool {
		ended := n.hasEnded()
		if match = expression.FindStringSubmatch(n.log()); match == nil && ended {
			n.Fatalf("heurtune ended without %q", pattern)
		}
		return match != nil
	})
	return match[len(match)-1]
}

func (n node) url() string { return n.await(`worker --nats (\S+)\s`) }

func (n node) hasEnded() bool {
	select {
	case <-n.ended:
		return true
	default:
		return false
	}
}

func (n node) exits(status int) {
	n.Helper()
	n.eventually("the end of heurtune", n.hasEnded)
	if got := n.command.ProcessState.ExitCode(); got != status {
		n.Fatalf("exit status %d, want %d", got, status)
	}
}

// endsAsLocal waits for a run in folder, and compares it with a local run of the config.
func (n node) endsAsLocal(folder, config string) {
	n.Helper()
	n.exits(0)
	n.start("tune " + config + " --workers 2 --out local-" + folder).exits(0)
	got, want := readFile(n, n.folder, folder, "weights.json"), readFile(n, n.folder, "local-"+folder, "weights.json")
	if !bytes.Equal(got, want) {
		n.Errorf("the cluster gave\n%s\nand a local run\n%s", got, want)
	}
}

// natsServer starts a server such as a user might have, which keeps nothing.
func (s site) natsServer(options server.Options) *server.Server {
	s.Helper()
	options.Host, options.JetStream, options.StoreDir, options.NoSigs = "127.0.0.1", true, s.TempDir(), true
	if options.AuthTimeout = clusterPatience.Seconds(); options.Port == 0 {
		options.Port = server.RANDOM_PORT
	}
	started, err := server.NewServer(&options)
	s.check(err)
	s.Cleanup(started.Shutdown)
	if started.Start(); !started.ReadyForConnections(clusterPatience) {
		s.Fatal("the server did not start")
	}
	return started
}

func (s site) natsClient(url string) *nats.Conn {
	s.Helper()
	conn, err := nats.Connect(url, nats.Timeout(clusterPatience))
	s.check(err)
	s.Cleanup(conn.Close)
	return conn
}

// tap hears the messages of a subject from now on.
func (s site) tap(conn *nats.Conn, subject string, hear nats.MsgHandler) {
	s.Helper()
	_, err := conn.Subscribe(subject, hear)
	s.check(err)
	s.check(conn.FlushTimeout(clusterPatience))
}

func (s site) freeAddress() string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	s.check(err)
	s.check(listener.Close())
	return listener.Addr().String()
}
