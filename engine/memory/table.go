// Package memory has the rules of Memory, or Concentration, card by card.
package memory

import "github.com/heurtune/heurtune/engine/rng"

// Rules are the options of a game.
type Rules struct {
	Pairs   int
	Players int  // 1 or 2
	Private bool // a player sees only the cards that they turn
}

// Table is one game. It allocates nothing after NewTable.
type Table struct {
	rules  Rules
	faces  []int32
	minds  [2]*Mind
	shared bool // the first mind serves every seat
	first  int  // the card that is face up
	passes int  // in a row

	// Seat is the player to move, from 0.
	Seat int
	// Taken counts each seat's pairs.
	Taken [2]int
	// Moves and Turns count those of all seats. A turn ends at a miss, or when
	// the table is cleared.
	Moves, Turns int
}

// Result is what a move came to.
type Result uint8

// A Pass is a miss with two cards that the mover knew.
const (
	Match Result = iota
	Miss
	Pass
)

// NewTable returns a table that is ready for Deal.
func NewTable(rules Rules) *Table {
	return &Table{rules: rules, faces: make([]int32, 2*rules.Pairs), minds: [2]*Mind{newMind(rules.Pairs), newMind(rules.Pairs)}}
}

// Deal shuffles the cards. Start begins a game with them.
func (t *Table) Deal(chance rng.Stream) {
	for i := range t.faces {
		j := chance.IntN(i + 1)
		t.faces[i] = t.faces[j]
		t.faces[j] = int32(i / 2)
	}
}

// Start lays the dealt cards face down, for seats that can each remember so
// many cards.
func (t *Table) Start(capacities [2]int) {
	t.Seat, t.Taken, t.Moves, t.Turns, t.passes = 0, [2]int{}, 0, 0, 0
	t.shared = t.rules.Players == 1 || !t.rules.Private && capacities[0] == capacities[1]
	t.minds[0].reset(capacities[0])
	if !t.shared {
		t.minds[1].reset(capacities[1])
	}
}

// Mind returns what the player to move knows.
func (t *Table) Mind() *Mind {
	if t.shared {
		return t.minds[0]
	}
	return t.minds[t.Seat]
}

// Over reports whether the table is clear, or two passes came in a row.
func (t *Table) Over() bool { return t.Taken[0]+t.Taken[1] == t.rules.Pairs || t.passes == 2 }

// TurnFirst turns a card that is on the table, and returns its face. Nobody
// needs to remember it until the move is over.
func (t *Table) TurnFirst(place int) (face int) {
	t.first = place
	return int(t.faces[place])
}

// TurnSecond turns another card that is on the table, and ends the move.
func (t *Table) TurnSecond(place int) (face int, result Result) {
	t.Moves++
	if t.faces[t.first] == t.faces[place] {
		t.take(int32(t.first), int32(place))
		return int(t.faces[place]), Match
	}
	if mind := t.Mind(); mind.Face(t.first) != None && mind.Face(place) != None {
		t.passes, result = t.passes+1, Pass
	} else {
		t.passes, result = 0, Miss
	}
	t.show(int32(t.first), int32(place))
	t.Turns++
	t.Seat ^= t.rules.Players - 1
	return int(t.faces[place]), result
}

func (t *Table) inUse() []*Mind {
	if t.shared {
		return t.minds[:1]
	}
	return t.minds[:]
}

func (t *Table) take(a, b int32) {
	for _, mind := range t.inUse() {
		mind.remove(a)
		mind.remove(b)
	}
	t.Taken[t.Seat]++
	if t.passes = 0; t.Over() {
		t.Turns++
	}
}

func (t *Table) show(a, b int32) {
	for seat, mind := range t.inUse() {
		if !t.rules.Private || seat == t.Seat {
			mind.see(a, t.faces[a])
			mind.see(b, t.faces[b])
			mind.forget()
		}
	}
}
