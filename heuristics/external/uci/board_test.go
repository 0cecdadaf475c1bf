package uci

import (
	"strings"
	"testing"
)

func TestTheLawsEndAGame(t *testing.T) {
	const knights, blackFirst = "g1f3 g8f6 f3g1 f6g8 ", "g8f6 g1f3 f6g8 f3g1 "
	for _, c := range []struct {
		fen, moves string
		want       ending // after the last move, and none before
	}{
		{startFEN, "f2f3 e7e5 g2g4 d8h4", ending{0, "checkmate"}},
		{"7k/8/6K1/8/8/8/8/R7 w - - 99 80", "a1a8", ending{1, "checkmate"}},
		{"7k/8/6K1/8/8/8/8/R7 w - - 98 80", "a1a2 h8g8", ending{draw, "fifty-move rule"}},
		{"7k/8/6K1/8/8/8/P7/R7 w - - 99 80", "a2a3", ending{}},
		{"7k/8/6K1/8/8/8/8/5Q2 w - - 0 1", "f1f7", ending{draw, "stalemate"}},
		{startFEN, knights + knights, ending{draw, "threefold repetition"}},
		// A double step makes another position only if the pawn can be taken.
		{startFEN, "e2e4 " + blackFirst + blackFirst, ending{draw, "threefold repetition"}},
		{"4k1n1/8/8/8/3p4/8/4P3/4K1N1 w - - 0 1", "e2e4 " + blackFirst + blackFirst + "g8f6", ending{draw, "threefold repetition"}},
		{"4k3/8/8/8/8/8/8/4K2R w K - 0 1", "h1h2 e8e7 h2h1 e7e8 h1h2 e8e7 h2h1 e7e8 h1h2", ending{draw, "threefold repetition"}},
		{"4k3/8/8/8/8/8/3r4/4KN2 w - - 0 1", "e1d2", ending{draw, "insufficient material"}},
		{"8/P3k3/8/8/8/8/8/4K3 w - - 0 1", "a7a8B", ending{draw, "insufficient material"}},
		{"2b1k3/8/8/8/8/8/3r4/4KB2 w - - 0 1", "e1d2", ending{draw, "insufficient material"}},
		{"1b2k3/8/8/8/8/8/3r4/4KB2 w - - 0 1", "e1d2", ending{}},
		{"4k3/8/8/8/8/8/3r4/4KNN1 w - - 0 1", "e1d2", ending{}},
	} {
		b, moves := boardAfter(c.fen, ""), strings.Fields(c.moves)
		for i, move := range moves {
			b.play(b.find(move))
			if got, over := b.over(); over != (i == len(moves)-1 && c.want != ending{}) || over && got != c.want {
				t.Errorf("%s: got %v, %v", b.command(), got, over)
			}
		}
	}
}

func TestIllegalMovesAreNotFound(t *testing.T) {
	b := boardAfter("4kr2/P7/8/8/8/8/8/R3K2R w KQ - 0 1", "")
	for move, legal := range map[string]bool{"e1c1": true, "a7a8q": true, "e1g1": false, "e1a1": false, "a7a8": false, "a1a2q": false, "e1f1": false, "f8f7": false, "": false} {
		if b.find(move) != nil != legal {
			t.Errorf("%q should be legal: %v", move, legal)
		}
	}
}

// The counts are the published perft results of the start position and of "Kiwipete".
func TestPerft(t *testing.T) {
	var count func(b *board, depth int) int
	count = func(b *board, depth int) (leaves int) {
		if depth == 1 {
			return len(b.legal)
		}
		for i := range b.legal {
			next := b.clone()
			next.play(next.find(uciText(&b.legal[i])))
			leaves += count(next, depth-1)
		}
		return leaves
	}
	for fen, want := range map[string]int{startFEN: 8902, "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1": 97862} {
		if got := count(boardAfter(fen, ""), 3); got != want {
			t.Errorf("%s has %d lines of three plies, want %d", fen, got, want)
		}
	}
}

func TestAdjudication(t *testing.T) {
	const silent = 1
	rules := adjudication{resignScore: 600, resignMoves: 2, drawScore: 10, drawMoves: 2, drawAfter: 3, maxPlies: 9}
	for _, c := range []struct {
		scores []int // each from the mover's side, White first
		want   ending
	}{
		{[]int{600, -600, 700, -mateScore}, ending{1, "resignation"}},
		{[]int{-600, 600, -599, 600, -600, 600, -600}, ending{0, "resignation"}},
		{[]int{0, 0, 0, 0, 10, -10}, ending{draw, "agreement"}},
		{[]int{0, 0, 0, -11, 0, 0, 0, 0}, ending{draw, "agreement"}},
		{[]int{0, silent, 0, silent, 0, silent, 0, silent, 0}, ending{draw, "most plies"}},
		{[]int{900, 900, 900, 900, 900, 900, 900, 900, 900}, ending{draw, "most plies"}},
	} {
		var seen streaks
		for ply, score := range c.scores {
			if got, over := rules.judge(&seen, ply%2, answer{score: score, scored: score != silent}); over != (ply == len(c.scores)-1) || over && got != c.want {
				t.Errorf("%v at ply %d: got %v, %v", c.scores, ply, got, over)
			}
		}
	}
}
