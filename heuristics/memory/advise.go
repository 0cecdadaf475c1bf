package memory

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/memory/internal/exact"
)

var moveTexts = [...]struct{ name, how string }{
	exact.Pass:  {"0-move", "pass, by turning two known cards"},
	exact.One:   {"1-move", "turn a new card, then its mate if that is known, or else a known card"},
	exact.Two:   {"2-move", "turn a new card, then its mate if that is known, or else another new card"},
	exact.Guess: {"guess", "turn a known card, then a new one"},
}

// advice is the answer for a position. Its values include the pairs that are
// known in full, and its moves are those to make once these pairs are taken.
type advice struct {
	Pairs         int         `json:"pairs"`
	Known         int         `json:"known"`
	Ready         int         `json:"known_pairs"`
	Move          string      `json:"move"`
	Value         float64     `json:"value"`
	PairsThisTurn float64     `json:"pairs_this_turn"`
	Entropy       float64     `json:"entropy_bits"`
	Moves         []moveValue `json:"moves"`
	PolicyMove    string      `json:"policy_move,omitempty"`
}

type moveValue struct {
	kind  exact.Move
	Move  string   `json:"move"`
	Value float64  `json:"value"`
	Score *float64 `json:"policy_score,omitempty"`
}

// Advise gives perfect play in a position of any size, beside the policy's choice.
func (g *game) Advise(_ context.Context, text string, job heuristics.Job) (heuristics.Advice, error) {
	p, err := parsePosition(text)
	if err != nil {
		return heuristics.Advice{}, err
	}
	if obstacle := g.obstacle(max(g.rules.Pairs, p.n+p.ready)); obstacle != "" {
		return heuristics.Advice{}, &heuristics.PositionError{Problem: "there is no exact answer in a game with " + obstacle}
	}
	solution := exact.Solve(g.rules.Players, p.n)
	a := solvePosition(solution, g.rules.Players, p)
	if g.policy != random {
		own := g.newAgent(g.policy, job.Weights)
		own.solution, own.stream = solution, rng.New(job.Seeds[0], firstSeatStream)
		a.consult(own, p)
	}
	line, err := json.Marshal(a)
	return heuristics.Advice{Text: a.tell(g, solution.Best(p.n, p.k)), JSON: line}, err
}

func solvePosition(s *exact.Solution, players int, p position) advice {
	ready := float64(p.ready)
	a := advice{
		Pairs: p.n + p.ready, Known: p.k, Ready: p.ready, Move: moveTexts[s.Best(p.n, p.k)].name,
		Value: ready + s.Value(p.n, p.k), PairsThisTurn: ready + s.PairsThisTurn(p.n, p.k), Entropy: entropy(p.n, p.k),
	}
	for move := range exact.Guess {
		if move.Legal(players, p.k) {
			a.Moves = append(a.Moves, moveValue{kind: move, Move: moveTexts[move].name, Value: ready + s.ValueOf(move, p.n, p.k)})
		}
	}
	return a
}

// consult adds the policy's move, and the scores that it chose by.
func (a *advice) consult(own agent, p position) {
	again := own // a copy draws the same samples
	a.PolicyMove = moveTexts[own.choose(p.n, p.k)].name
	if len(own.weights) > 0 && p.k > 0 && p.k < p.n {
		scores := again.scores(p.n, p.k)
		for i := range a.Moves {
			a.Moves[i].Score = &scores[a.Moves[i].kind]
		}
	}
}

func (a *advice) tell(g *game, best exact.Move) string {
	var text strings.Builder
	fmt.Fprintf(&text, "pairs left: %d; single cards known: %d\n", a.Pairs, a.Known)
	if a.Ready > 0 {
		fmt.Fprintf(&text, "known pairs, to be taken first: %d\n", a.Ready)
	}
	unit := "pairs of lead for the player to move"
	if g.rules.Players == 1 {
		unit = "moves to clear the table"
	}
	fmt.Fprintf(&text, "best move: %s (%s)\nvalue: %.4f %s\n", a.Move, moveTexts[best].how, a.Value, unit)
	fmt.Fprintf(&text, "pairs to expect this turn: %.4f\nentropy: %.2f bits\n", a.PairsThisTurn, a.Entropy)
	for _, move := range a.Moves {
		if fmt.Fprintf(&text, "\n  %s  value %8.4f", move.Move, move.Value); move.Score != nil {
			fmt.Fprintf(&text, "  %s scores it %7.4f", g.policy, *move.Score)
		}
	}
	if a.PolicyMove != "" {
		fmt.Fprintf(&text, "\n\n%s makes the %s", g.policy, a.PolicyMove)
	}
	return text.String()
}
