package main

import (
	"bytes"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/games"
	"github.com/heurtune/heurtune/tuner/cluster"
)

const (
	small2048 = "2048-classic --set budget.games=3000 --set holdout.games=300"
	// tuneBot cannot end without workers, so each fault meets a run under way.
	tuneBot  = "tune bot.yaml --out run --workers 0 --ack-wait 2s "
	anywhere = "--listen 127.0.0.1:0"
)

func TestClusterWorkersComeFirstAndServeOneRunAfterAnother(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	address := s.freeAddress()
	worker := s.start("worker --workers 2 --nats " + address)
	worker.await("waiting for the server")
	s.start("tune "+small2048+" --out first --workers 0 --listen "+address).endsAsLocal("first", small2048)
	worker.await(`run 2048-classic has ended; this worker played \d{4} of`)

	for _, kind := range games.All() {
		if !kind.UserWeights {
			config := kind.Name + " --set budget.games=300 --set holdout.games=20"
			s.start("tune "+config+" --workers 0 --out "+kind.Name+" --listen "+address).endsAsLocal(kind.Name, config)
		}
	}
}

func TestClusterCoordinatorPlaysToo(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	tune := s.gated(3).start("tune bot.yaml --out run --workers 2 " + anywhere)
	s.awaitGate()
	s.botWorker(tune.url())
	tune.await("3 workers")
	s.openGate()
	tune.endsAsLocal("run", "bot.yaml")
}

func TestClusterWorkerDies(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	tune := s.start(tuneBot + anywhere)
	tune.await("no workers")
	victim := s.gated(20).botWorker(tune.url())
	s.awaitGate()
	victim.kill()
	tune.await("(?s)fell silent.*no workers")
	s.botWorker(tune.url())
	tune.endsAsLocal("run", "bot.yaml")
}

// JetStream leaves a job with a worker for as long as that reports progress.
func TestClusterGameOutlastsTheAcknowledgementWait(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	tune := s.start(tuneBot + anywhere)
	var reports atomic.Int32
	s.tap(s.natsClient(tune.url()), "$JS.ACK.>", func(msg *nats.Msg) {
		if string(msg.Data) == "+WPI" {
			reports.Add(1)
		}
	})
	s.gated(0).botWorker(tune.url())
	s.awaitGate()
	s.eventually("more reports than fit into one wait", func() bool { return reports.Load() > 5 })
	s.openGate()
	tune.endsAsLocal("run", "bot.yaml")
}

func TestClusterSurvivesDoubledAndMalformedMessages(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	tune := s.start(tuneBot + anywhere)
	conn, runs := s.natsClient(tune.url()), make(chan string, 1)
	seen := map[string]bool{}
	s.tap(conn, "heurtune.answers.>", func(msg *nats.Msg) {
		if !seen[msg.Subject] {
			seen[msg.Subject] = true
			_ = conn.Publish(msg.Subject, msg.Data)
		}
		if len(runs) == 0 {
			runs <- strings.Split(msg.Subject, ".")[2]
		}
	})
	first := s.gated(20).botWorker(tune.url())
	s.awaitGate()
	run := <-runs
	for _, garbage := range []string{"", "\xff{", "null", `{"jobs":[{"weights":[99,1],"seeds":[1]}]}`} {
		for _, subject := range []string{"runs", "hello", "workers." + run, "answers." + run + ".x", "jobs." + run + ".999999"} {
			s.check(conn.Publish("heurtune."+subject, []byte(garbage)))
		}
	}
	first.await("ignoring a malformed message")
	tune.await("ignoring a malformed message")
	s.botWorker(tune.url()).await("malformed job: the worker's config does not allow x to be 99")
	s.openGate()
	tune.endsAsLocal("run", "bot.yaml")
}

func TestClusterServerRestartsAndLosesTheQueue(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	before := s.natsServer(server.Options{MaxPayload: 2048})
	url, port := before.ClientURL(), before.Addr().(*net.TCPAddr).Port
	tune, worker := s.start(tuneBot+"--nats "+url), s.gated(20).botWorker(url)
	s.awaitGate()
	before.Shutdown()
	tune.await("lost the server")
	worker.await("lost the server")
	s.openGate()
	s.natsServer(server.Options{MaxPayload: 2048, Port: port})
	tune.endsAsLocal("run", "bot.yaml")
}

func TestClusterCoordinatorIsKilledAndResumed(t *testing.T) {
	t.Parallel()
	for _, flag := range []string{"--listen", "--nats"} {
		t.Run(flag, func(t *testing.T) {
			t.Parallel()
			s := newSite(t)
			url := "nats://" + s.freeAddress()
			if flag == "--nats" { // which keeps the killed run's jobs
				url = s.natsServer(server.Options{}).ClientURL()
			}
			tune := s.start(tuneBot + flag + " " + url)
			s.gated(20).botWorker(url)
			s.awaitGate()
			tune.kill()
			resume := s.start("resume run --workers 0 --ack-wait 2s " + flag + " " + url)
			resume.await("joined")
			s.openGate() // the old run's answer arrives during the new one
			resume.endsAsLocal("run", "bot.yaml")
		})
	}
}

func TestClusterRunsShareAServer(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	url := s.natsServer(server.Options{}).ClientURL()
	first := s.start(tuneBot + "--nats " + url)
	second := s.start("tune bot.yaml --set seed=2 --out second --workers 0 --nats " + url)
	third := s.start("tune " + small2048 + " --out third --workers 0 --nats " + url)
	first.url()
	second.url()
	s.gated(5).start("worker bot.yaml --workers 2 --nats " + url)
	first.await("joined")
	second.await("joined")
	third.await("turned away: the worker's config differs from the run's in the game")
	s.start("worker --nats " + url).await("needs its config")
	s.openGate()
	first.endsAsLocal("run", "bot.yaml")
	second.endsAsLocal("second", "bot.yaml --set seed=2")
	third.endsAsLocal("third", small2048)
}

func TestClusterTurnsAwayWorkersThatWouldPlayDifferently(t *testing.T) {
	t.Parallel()
	s, elsewhere := newSite(t), newSite(t)
	tune := s.start(tuneBot + "--ack-wait 10m " + anywhere)
	elsewhere.write("bot.txt", "version 2")
	for arguments, reason := range map[string]string{
		"":                                     "needs its config",
		"bot.yaml":                             "run's in the contents of the program's files",
		"bot.yaml --set weights.x.max=9":       "run's in the weights' names, bounds, types or constraints",
		"bot.yaml --set program.protocol=clop": "run's in the program section",
	} {
		elsewhere.start("worker --nats " + tune.url() + " " + arguments).await(reason)
		tune.await("turned away: .*" + reason)
	}
	s.with("BOT_CRASH=1").botWorker(tune.url())
	tune.await("turned away: even a control game fails: .*no module named numpy")
	s.with("PATH=").botWorker(tune.url())
	tune.await("turned away: .*cluster-bot")

	elsewhere.write("bot.txt", "version 1")
	elsewhere.start("worker bot.yaml --set program.timeout=1h --set seed=9 --nats " + tune.url())
	tune.endsAsLocal("run", "bot.yaml")
}

type revisedGame struct{ heuristics.Game }

func (g revisedGame) Info() heuristics.Info {
	info := g.Game.Info()
	info.Revision = 999
	return info
}

func TestClusterWorkerRefusesAnotherRevisionAndAnyCommand(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	url := s.natsServer(server.Options{}).ClientURL()
	worker := s.start("worker --nats " + url)
	game, err := configs.Config{Game: "2048"}.NewGame()
	s.check(err)
	for description, reason := range map[string]string{
		`{"game":"2048"}`:                        "the run plays revision 999 of 2048 and the worker revision",
		`{"game":"2048","player":{"depth":1e6}}`: "player.depth",
		`{"game":"external","program":{"command":["cluster-bot"]},"weights":[{"name":"x"}]}`: "program.command: is required",
	} {
		told := make(chan string, 16)
		c, err := cluster.Connect(t.Context(), cluster.Options{URL: url, Log: func(line string) { told <- line }})
		s.check(err)
		s.check(c.Host(cluster.Run{Game: revisedGame{game}, Description: []byte(description)}))
		worker.await("cannot play run 2048: .*" + reason)
		select {
		case line := <-told:
			if !strings.Contains(line, reason) || c.Workers() != 0 {
				t.Errorf("the coordinator has %d workers, and heard %q", c.Workers(), line)
			}
		case <-time.After(clusterPatience):
			t.Error("the coordinator heard no reason")
		}
		s.check(c.Close())
	}
}

func TestClusterGivesUpOnAProgramThatAlwaysFails(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	tune := s.start(tuneBot + anywhere)
	broken := s.with("BOT_CRASH=1").botWorker(tune.url())
	tune.exits(exitFailed)
	tune.await("heurtune: no worker can play: .*no module named numpy")
	broken.kill()

	resume := s.start("resume run --workers 0 " + anywhere)
	s.botWorker(resume.url())
	resume.endsAsLocal("run", "bot.yaml")
}

// The bot fails on some candidates, and prints what it can see of the token.
func TestClusterNeedsTheTokenAndKeepsItSecret(t *testing.T) {
	t.Parallel()
	const secret = "hunter2"
	s := newSite(t, "BOT_PICKY=1")
	s.write("token", "\ufeff"+secret+"\r\n")
	tune := s.start(tuneBot + "--token-file token " + anywhere)
	address := strings.TrimPrefix(tune.url(), "nats://")
	for _, refused := range []node{
		s.botWorker(address),
		s.with("HEURTUNE_TOKEN=not-" + secret).botWorker(address),
		s.botWorker("nats://me:" + secret + "@" + address),
		s.start("tune bot.yaml --out refused --nats nats://not-" + secret + "@" + address),
	} {
		refused.exits(exitFailed)
		refused.await("the token or credentials are wrong or missing")
	}
	if pathExists(s.path("refused")) {
		t.Error("a refused run left its folder behind")
	}
	s.with("HEURTUNE_TOKEN=" + secret).botWorker(address)
	tune.endsAsLocal("run", "bot.yaml")
	tune.await("a candidate failed")

	s.check(os.Remove(s.path("token")))
	s.check(filepath.WalkDir(s.folder, func(path string, entry os.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && bytes.Contains(readFile(t, path), []byte(secret)) {
			t.Errorf("%s has the secret", path)
		}
		return err
	}))
}

func TestClusterWorkersBuildTheirOwnSources(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("the program is a shell script")
	}
	s, elsewhere := newSite(t), newSite(t)
	for _, place := range []site{s, elsewhere} {
		place.write("bot.yaml", `game: external
program: {source: weights.py, build: [cp, weights.py, built], command: [sh, -c, '. ./built; echo $((BONUS + {seed} % 5))']}
weights: [{name: BONUS, start: 50, min: 0, max: 1000, type: int}]
budget: {games: 80}
holdout: {games: 10}
`)
	}
	s.write("weights.py", "BONUS=50\nDEPTH=2\n")
	elsewhere.write("weights.py", "BONUS=50\nDEPTH=3\n")
	tune := s.start(tuneBot + anywhere)
	stale := elsewhere.botWorker(tune.url())
	tune.await("turned away: .*the contents of the program's files")
	stale.kill()

	// Other values in the tuned places are no difference.
	elsewhere.write("weights.py", "BONUS=777\nDEPTH=2\n")
	elsewhere.with("TMPDIR=" + t.TempDir()).botWorker(tune.url())
	tune.endsAsLocal("run", "bot.yaml")
	if pathExists(elsewhere.path("built")) {
		t.Error("the worker built in its config's folder")
	}
}

func TestClusterPlaysMatchesAgainstEveryOpponent(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("the program is a shell script")
	}
	for _, opponent := range []string{"start", "pool", "self", "rival.json"} {
		t.Run(opponent, func(t *testing.T) {
			t.Parallel()
			s := newSite(t)
			s.write("rival.json", `{"x": 60}`)
			s.write("bot.yaml", `game: external
program: {protocol: args, command: [sh, -c, 'echo $(({x} - {opponent.x} + ({seed} % 40) * (1 - 2 * {side}) > 0))']}
player: {opponent: `+opponent+`}
weights: [{name: x, start: 50, min: 0, max: 200, type: int}]
budget: {games: 80}
holdout: {games: 10}
`)
			tune := s.start(tuneBot + anywhere)
			s.botWorker(tune.url())
			tune.endsAsLocal("run", "bot.yaml")
		})
	}
}
