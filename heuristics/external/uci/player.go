package uci

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/external/internal/awake"
	"github.com/heurtune/heurtune/heuristics/external/internal/child"
)

// side is one of the two contestants of a pair.
type side struct {
	name    string
	engine  *engine
	weights []setting
}

// record is a finished game.
type record struct {
	players [2]string // by colour
	board   *board
	ending
	// fault is set if the game ended by one, and culprit is then the colour that had it.
	fault   *fault
	culprit int
}

type player struct {
	*game
	candidate, opponent *engine
}

func (g *game) NewPlayer() heuristics.Player { return g.newPlayer() }

func (g *game) newPlayer() *player {
	return &player{game: g, candidate: newEngine(&g.program), opponent: newEngine(&g.program)}
}

func (p *player) Close() error {
	p.candidate.close()
	p.opponent.close()
	return nil
}

func (p *player) Play(ctx context.Context, jobs []heuristics.Job, outcomes []heuristics.Outcome) (err error) {
	for _, job := range jobs {
		for i, seed := range job.Seeds {
			if i > 0 && outcomes[i-1].Failure != nil {
				outcomes[i] = outcomes[i-1]
			} else if outcomes[i], _, err = p.playPair(ctx, job, seed); err != nil {
				return err
			}
		}
		outcomes = outcomes[len(job.Seeds):]
	}
	return nil
}

// playPair plays the seed's opening twice: first the candidate has White.
func (p *player) playPair(ctx context.Context, job heuristics.Job, seed uint64) (heuristics.Outcome, []record, error) {
	book, err := p.book()
	if err != nil {
		return heuristics.Outcome{}, nil, err
	}
	opening, err := book.opening(seed, p.randomPlies)
	if err != nil {
		return heuristics.Outcome{Failure: &heuristics.Failure{Seed: seed, Reason: err.Error()}}, nil, nil //nolint:nilerr // A run can do without a bad seed.
	}
	candidate, opponent := side{"candidate", p.candidate, p.settings(job.Weights)}, side{name: "opponent", engine: p.opponent}
	if p.info.Opponent != heuristics.OpponentDefaults {
		opponent.weights = p.settings(job.Opponent(seed))
	}
	var games []record
	for _, sides := range [][2]side{{candidate, opponent}, {opponent, candidate}} {
		played, err := p.playUndisturbed(ctx, opening, sides)
		if err != nil {
			return heuristics.Outcome{}, nil, err
		}
		if played.fault != nil && played.fault.unplayable {
			return heuristics.Outcome{Failure: played.failure(seed)}, nil, nil
		}
		games = append(games, played)
	}
	outcome := heuristics.PairOutcome(games[0].points, 1-games[1].points)
	for _, played := range slices.Backward(games) {
		if outcome.Moves += uint32(len(played.board.moves) - len(opening.moves)); played.fault != nil {
			outcome.Forfeit = played.failure(seed)
		}
	}
	return outcome, games, nil
}

func (r record) failure(seed uint64) *heuristics.Failure {
	reason := fmt.Sprintf("the %s, as %s, %s; the game was: %s", r.players[r.culprit], colourNames[r.culprit], r.fault.deed, r.board.command())
	return &heuristics.Failure{Seed: seed, Reason: reason, Timeout: r.fault.timeout, Output: r.fault.output}
}

func (p *player) playUndisturbed(ctx context.Context, opening *board, sides [2]side) (record, error) {
	for retries := 0; ctx.Err() == nil; retries++ {
		r := record{players: [2]string{sides[white].name, sides[black].name}, board: opening.clone()}
		err := p.playGame(ctx, &r, sides)
		if err == nil {
			return r, nil
		}
		sides[r.culprit].engine.quit()
		if !errors.As(err, &r.fault) {
			return r, err
		}
		if !r.fault.disturbed || retries == child.MostRetries {
			r.ending = lossOf(r.culprit, "forfeit")
			return r, nil
		}
		awake.Wait(child.ShutdownWait, ctx.Done())
	}
	return record{}, ctx.Err()
}

// playGame plays on r's board, and keeps r.culprit at the colour whose turn it is to answer.
func (p *player) playGame(ctx context.Context, r *record, sides [2]side) (err error) {
	for r.culprit = range sides {
		if err := sides[r.culprit].engine.newGame(ctx, sides[r.culprit].weights); err != nil {
			return err
		}
	}
	clocks, seen := [2]time.Duration{p.base, p.base}, streaks{}
	for over := false; !over; {
		r.culprit = r.board.turn()
		var a answer
		if e := sides[r.culprit].engine; p.base > 0 {
			a, err = e.searchOnClock(ctx, &p.rules, r.board, &clocks)
		} else {
			a, err = e.searchToLimit(ctx, &p.rules, r.board)
		}
		if err != nil {
			return err
		}
		move := r.board.find(a.move)
		if move == nil {
			return p.illegal(a.move)
		}
		r.board.play(move)
		if r.ending, over = r.board.over(); !over {
			r.ending, over = p.judge(&seen, r.culprit, a)
		}
	}
	return nil
}

func (r rules) illegal(move string) *fault {
	if !slices.Contains([]string{"", "(none)", "none", "0000", "a1a1"}, move) { // These are engines' ways of having no move.
		return &fault{deed: fmt.Sprintf("played the illegal move %.20q", move)}
	}
	deed := fmt.Sprintf("had legal moves and answered %q", "bestmove "+move)
	if r.nodes > 0 {
		deed += ", as an engine does that runs out of nodes before its first move: raise rules.nodes, or use rules.depth"
	}
	return &fault{deed: deed}
}
