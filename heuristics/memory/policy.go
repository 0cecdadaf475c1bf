package memory

import (
	engine "github.com/heurtune/heurtune/engine/memory"
	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/memory/internal/exact"
)

type policy int

const (
	weighted policy = iota
	infogain
	optimal
	greedy
	random
)

var policyNames = []string{"weighted", "infogain", "optimal", "greedy", "random"}

func (p policy) String() string { return policyNames[p] }

func (p policy) space(players int) heuristics.Space {
	switch p {
	case weighted:
		return weightedSpace(players)
	case infogain:
		return infogainSpace
	}
	return nil
}

// drawsLots reports whether the policy's move depends on chance as well as on the position.
func (p policy) drawsLots() bool { return p == random || p == infogain }

// agent is a policy at the table. It is given a Mind and never the Table, so it
// cannot see a card that is face down.
type agent struct {
	policy   policy
	weights  []float64
	players  int
	capacity int
	samples  int
	solution *exact.Solution
	// inOrder takes new cards in the order that they lie, which is as good as any
	// when nothing is forgotten or hidden. Then all weights meet the same cards in
	// the same order on one seed, and so differ by skill more than by luck.
	inOrder bool
	stream  rng.Stream
}

func (g *game) newAgent(p policy, weights []float64) agent {
	a := agent{
		policy: p, weights: weights, players: g.rules.Players, capacity: g.capacity, samples: g.samples,
		inOrder: g.obstacle(g.rules.Pairs) == "",
	}
	switch p {
	case optimal:
		a.solution = g.solution()
	case random:
		a.capacity, a.inOrder = 0, false
	}
	return a
}

func (g *game) newOpponent() agent {
	return g.newAgent(g.opponent, g.opponent.space(g.rules.Players).Starts())
}

// choose returns the kind of move for n pairs, of which k single cards are known.
func (a *agent) choose(n, k int) exact.Move {
	switch {
	case k == 0:
		return exact.Two
	case a.policy == greedy:
		return exact.Guess
	case a.policy == optimal:
		return a.solution.Best(n, k)
	case k == n:
		return exact.One // every new card has a known mate
	}
	return bestScored(a.scores(n, k), a.players, k)
}

// moveScores has a score for the 0-move, the 1-move and the 2-move.
type moveScores [3]float64

func (a *agent) scores(n, k int) moveScores {
	if a.policy == infogain {
		return infogainScores(a.weights, n, k, a.samples, &a.stream)
	}
	return weightedScores(a.weights, n, k)
}

// bestScored prefers the move that turns more new cards, if scores tie.
func bestScored(scores moveScores, players, k int) exact.Move {
	best := exact.Two
	if scores[exact.One] > scores[best] {
		best = exact.One
	}
	if scores[exact.Pass] > scores[best] && exact.Pass.Legal(players, k) {
		best = exact.Pass
	}
	return best
}

// first returns the first card to turn, and the kind of move that it begins.
func (a *agent) first(mind *engine.Mind) (int, exact.Move) {
	if place := mind.KnownPair(); place != engine.None {
		return place, exact.One
	}
	move := a.choose(mind.Left(), mind.Known())
	if move == exact.Pass || move == exact.Guess {
		return mind.Latest(engine.None), move
	}
	return a.newCard(mind, engine.None), move
}

// second returns the card to turn after the first one showed this face.
func (a *agent) second(mind *engine.Mind, move exact.Move, first, face int) int {
	if mate := mind.Mate(first, face); mate != engine.None {
		return mate
	}
	switch move {
	case exact.Two:
		return a.newCard(mind, first)
	case exact.Guess:
		return a.newCard(mind, engine.None)
	}
	return mind.Latest(first)
}

// newCard returns an unknown card other than except, which is None or unknown.
func (a *agent) newCard(mind *engine.Mind, except int) int {
	i, choices := 0, mind.Unknown()
	if except != engine.None {
		choices--
	}
	if !a.inOrder {
		i = a.stream.IntN(choices)
	}
	if place := mind.UnknownCard(i); place != except {
		return place
	}
	if a.inOrder {
		return mind.UnknownCard(1)
	}
	return mind.UnknownCard(choices)
}
