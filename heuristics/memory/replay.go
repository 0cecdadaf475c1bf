package memory

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	engine "github.com/heurtune/heurtune/engine/memory"
	"github.com/heurtune/heurtune/heuristics"
)

// mostDrawnCards is the largest table that a step's text draws.
const mostDrawnCards = 64

// stepJSON is one move. Seats, places and faces count from 1.
type stepJSON struct {
	Seat   int    `json:"seat"` // the player's, in this game of the deal
	Move   int    `json:"move"`
	Mover  string `json:"mover"`
	Places [2]int `json:"places"`
	Faces  [2]int `json:"faces"`
	Result string `json:"result"`
	Pairs  []int  `json:"pairs"` // the player's, then the opponent's
	Turns  int    `json:"turns"`
	Over   bool   `json:"over"`
}

var resultNames = [...]string{engine.Match: "match", engine.Miss: "miss", engine.Pass: "pass"}

// Replay shows each move; with two players, of the deal from both seats.
func (g *game) Replay(ctx context.Context, job heuristics.Job, show func(heuristics.Step) error) (heuristics.Outcome, error) {
	p := &player{game: g}
	n := narrator{game: g, cells: make([]string, 2*g.rules.Pairs)}
	p.watch = func(e event) error {
		step := n.record(p.table, e)
		line, err := json.Marshal(step)
		if err != nil {
			return err
		}
		return show(heuristics.Step{Text: n.tell(step), JSON: line})
	}
	var outcomes [1]heuristics.Outcome
	job.Seeds = job.Seeds[:1]
	err := p.Play(ctx, []heuristics.Job{job}, outcomes[:])
	return outcomes[0], err
}

// narrator follows a game as an onlooker who forgets nothing.
type narrator struct {
	*game
	cells []string
}

func (n *narrator) record(t *engine.Table, e event) stepJSON {
	step := stepJSON{
		Seat: e.ownSeat + 1, Move: t.Moves, Mover: "player", Result: resultNames[e.result], Turns: t.Turns, Over: t.Over(),
		Places: [2]int{e.places[0] + 1, e.places[1] + 1}, Faces: [2]int{e.faces[0] + 1, e.faces[1] + 1},
		Pairs: []int{t.Taken[e.ownSeat], t.Taken[1-e.ownSeat]}[:n.rules.Players],
	}
	if e.mover != e.ownSeat {
		step.Mover = "opponent"
	}
	if t.Moves == 1 {
		for place := range n.cells {
			n.cells[place] = "?"
		}
	}
	for i, place := range e.places {
		if n.cells[place] = n.faceName(step.Faces[i]); e.result == engine.Match {
			n.cells[place] = "-"
		}
	}
	return step
}

func (n *narrator) faceName(face int) string {
	if n.rules.Pairs <= 26 {
		return string(rune('A' + face - 1))
	}
	return "F" + strconv.Itoa(face)
}

func (n *narrator) tell(s stepJSON) string {
	var text strings.Builder
	duel := n.rules.Players == 2
	if duel && s.Move == 1 {
		fmt.Fprintf(&text, "The player (%s) moves %s, against %s.\n", n.policy, [...]string{"first", "second"}[s.Seat-1], n.opponent)
	}
	tally := strconv.Itoa(s.Pairs[0])
	if duel {
		tally += ":" + strconv.Itoa(s.Pairs[1])
	}
	fmt.Fprintf(&text, "move %d: %s turns card %d (%s) and card %d (%s): %s, pairs %s", s.Move, s.Mover,
		s.Places[0], n.faceName(s.Faces[0]), s.Places[1], n.faceName(s.Faces[1]), s.Result, tally)
	if len(n.cells) <= mostDrawnCards {
		text.WriteString("\n  " + strings.Join(n.cells, " "))
	}
	if s.Over {
		ending := "The table is clear"
		if s.Result == resultNames[engine.Pass] {
			ending = "Two passes end the game"
		}
		fmt.Fprintf(&text, "\n%s: moves %d, turns %d, pairs %s.", ending, s.Move, s.Turns, tally)
	}
	return text.String()
}
