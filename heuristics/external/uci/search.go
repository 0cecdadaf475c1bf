package uci

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/heurtune/heurtune/heuristics/external/internal/awake"
)

const (
	// mateScore stands for any mate, in centipawns.
	mateScore = 100_000
	// stopGrace is how long an engine has to answer stop.
	stopGrace = 2 * time.Second
	// Engines look at their limit only now and then, or finish an iteration first.
	// So only a count far beyond the limit shows that it is ignored.
	nodeFactor, nodeSlack = 20, 1_000_000
)

// answer is what an engine said in one search.
type answer struct {
	move string
	// score is the last that the engine gave, from its own side, if scored is set.
	score  int
	scored bool
	nodes  int64
}

func (a *answer) hear(keyword string, words []string) {
	if keyword == "bestmove" && len(words) > 0 {
		a.move = words[0]
	}
	if keyword != "info" {
		return
	}
	next := *a
	for i := 0; i+1 < len(words) && words[i] != "string"; i++ {
		switch word := words[i]; word {
		case "nodes", "multipv", "cp", "mate":
			switch number, err := strconv.ParseInt(words[i+1], 10, 64); {
			case err != nil:
			case word == "nodes":
				next.nodes = number
			case word == "multipv" && number > 1:
				return
			case word == "cp":
				next.score, next.scored = int(min(max(number, -mateScore), mateScore)), true
			case word == "mate" && number > 0:
				next.score, next.scored = mateScore, true
			case word == "mate":
				next.score, next.scored = -mateScore, true
			}
		}
	}
	*a = next
}

// searchOnClock takes the time of the search from the mover's clock, and adds the increment.
func (e *engine) searchOnClock(ctx context.Context, r *rules, b *board, clocks *[2]time.Duration) (a answer, err error) {
	clock, request := &clocks[b.turn()], b.command()+"\n"+r.goCommand(*clocks)+"\n"
	began := time.Now()
	err = e.ask(ctx, request, "bestmove", *clock+r.margin, a.hear)
	left := *clock - time.Since(began)
	if f, ok := errors.AsType[*fault](err); ok && f.timeout || err == nil && left < -r.margin {
		return a, &fault{deed: "lost on time", timeout: true, disturbed: e.paused}
	}
	*clock = max(left, 0) + r.increment
	return a, err
}

// searchToLimit tells an engine that overruns the timeout to stop. One that then
// answers is only slow, which depends on the machine and so must not decide a game.
func (e *engine) searchToLimit(ctx context.Context, r *rules, b *board) (a answer, err error) {
	process, command := e.process, r.goCommand([2]time.Duration{})
	late, overran := false, false
	timer := awake.AfterFunc(e.timeout, func() {
		late = true
		go process.Send([]byte("stop\n"))
	})
	err = e.ask(ctx, b.command()+"\n"+command+"\n", "bestmove", e.timeout+stopGrace, func(keyword string, words []string) {
		if a.hear(keyword, words); r.nodes > 0 && a.nodes > nodeFactor*int64(r.nodes)+nodeSlack {
			overran = true
			process.Abort(errSilent)
		}
	})
	switch timer.Stop(); {
	case overran:
		return a, fmt.Errorf("the engine ignores %q, and had searched %d nodes when it was stopped: use rules.depth or rules.tc instead", command, a.nodes)
	case late && err == nil:
		deed := fmt.Sprintf("was still searching after %v of %q: raise program.timeout or lower the limit, "+
			"or if the engine ignores that limit, use another of rules.depth, rules.nodes and rules.tc", e.timeout, command)
		return a, &fault{deed: deed, timeout: true, unplayable: true, disturbed: e.paused}
	}
	return a, err
}
