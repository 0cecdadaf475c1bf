package threes

import (
	"github.com/heurtune/heurtune/engine/board"
	"github.com/heurtune/heurtune/engine/rng"
)

// Game is a game in progress. Its exported fields are all that a player may
// see. A copy continues independently.
type Game struct {
	Board   board.Board
	Hint    Hint
	Supply  Supply // without the hinted card
	rules   Rules
	largest int
	chance  rng.Stream
}

// New deals the first tiles and the first hint.
func New(rules Rules, chance rng.Stream) Game {
	g := Game{rules: rules, chance: chance}
	if rules == Simple {
		g.dealSimple()
	} else {
		g.dealOfficial()
	}
	g.largest = g.Board.Largest()
	return g
}

func (g *Game) dealSimple() {
	for range 2 {
		cell, tile := g.random()
		g.Board = g.Board.With(g.Board.Empty().Pick(cell), 1+atLeast(below(tile, 10), 7))
	}
	g.Hint = Hint{1, 3}
}

func (g *Game) dealOfficial() {
	for range 9 {
		cell, card := g.random()
		g.Board = g.Board.With(g.Board.Empty().Pick(cell), g.takeCard(card))
	}
	g.drawHint()
}

// Advance takes a legal move and the board after its slide, and adds the new
// tile unless the game [Rules.Ends] there.
func (g *Game) Advance(move board.Direction, after board.Board) {
	if g.rules.Ends(after) {
		g.Board = after
		return
	}
	cell, tile := g.random()
	if g.rules == Simple {
		fifth, landing := below(tile, 5), Simple.Landing(g.Board, after, move).Pick(cell)
		g.Board = after.With(landing, 1+atLeast(fifth, simpleFifths[0])+atLeast(fifth, simpleFifths[0]+simpleFifths[1]))
		return
	}
	g.Board = after.With(movedLines(g.Board^after, move).Pick(cell), int(g.Hint.First)+int(below(tile, uint32(g.Hint.Count))))
	for g.Board.Exceeds(g.largest) {
		g.largest++
	}
	g.drawHint()
}

// drawHint samples what [Rules.AppendDraws] lists.
func (g *Game) drawHint() {
	kind, which := g.random()
	odds := g.Supply.bonusOdds(g.largest)
	bonus := odds > 0 && below(kind, uint32(odds)) == 0
	if g.rules == OfficialBlocks {
		g.Supply = g.rules.counted(g.Supply, g.largest, bonus)
	}
	if bonus {
		width, windows := bonusWindows(g.largest)
		g.Hint = Hint{uint8(firstBonus + below(which, uint32(windows))), uint8(width)}
		return
	}
	g.Hint = Hint{uint8(g.takeCard(which)), 1}
}

// takeCard removes a card from the deck and returns its rank.
func (g *Game) takeCard(random uint32) int {
	deck := &g.Supply.Deck
	ones, twos, threes := uint32(deck[0]), uint32(deck[1]), uint32(deck[2])
	if ones+twos+threes == 0 {
		ones, twos, threes = CardsOfAKind, CardsOfAKind, CardsOfAKind
	}
	card := below(random, ones+twos+threes)
	deck[0], deck[1], deck[2] = uint8(ones), uint8(twos), uint8(threes)
	kind := atLeast(card, ones) + atLeast(card, ones+twos)
	deck[kind]--
	return kind + 1
}

func (g *Game) random() (first, second uint32) {
	bits := g.chance.Uint64()
	return uint32(bits >> 32), uint32(bits)
}

// below scales 32 random bits to a number below n.
func below(random, n uint32) uint32 { return uint32(uint64(random) * uint64(n) >> 32) }

// atLeast returns 1 if a >= b, else 0, without a branch that could not be predicted.
func atLeast(a, b uint32) int { return int((b - a - 1) >> 31) }
