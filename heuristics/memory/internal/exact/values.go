// Package exact computes the values of Memory with perfect memory by dynamic
// programming. A position is (n, k): n pairs left, k single cards known.
package exact

// Move is a kind of move. The first three are Zwick and Paterson's 0-, 1- and
// 2-move, named for how many new cards they turn at most.
type Move uint8

// One and Two both turn a new card, and take its mate if that is known.
const (
	Pass  Move = iota // two known cards
	One               // otherwise, a known card
	Two               // otherwise, another new card
	Guess             // a known card, then a new one
)

// Legal reports whether a move can be made with k cards known. Alone, a pass
// would only repeat for ever.
func (m Move) Legal(players, k int) bool {
	return m == Two || m != Pass && k >= 1 || players == 2 && k >= 2
}

// Strategy chooses a legal move in a position.
type Strategy func(n, k int) Move

// grid has a value for each position, in a border of zeros that the recurrences
// reach only with probability 0.
type grid []float64

func newGrid(pairs int) grid { return make(grid, index(pairs+1, -1)) }

func index(n, k int) int { return n*(n+7)/2 + k + 1 }

// values has what each position is worth to a player who is to move, and to
// the opponent when they are. Higher is better: alone, it is minus the moves.
type values struct {
	players    int
	own, other grid
}

// took, missed and exposed are the mover's value after a match, after a miss,
// and after a miss that shows a whole pair. (n, k) is the position that remains.
func (v values) took(n, k int) float64 {
	if v.players == 1 {
		return v.own[index(n, k)] - 1
	}
	return v.own[index(n, k)] + 1
}

func (v values) missed(n, k int) float64 {
	if v.players == 1 {
		return v.own[index(n, k)] - 1
	}
	return -v.other[index(n, k)]
}

func (v values) exposed(n, k int) float64 { return v.missed(n, k) - 1 }

// of returns the value of a move, from those of later positions. It takes a
// pass to be answered with a pass.
func (v values) of(move Move, n, k int) float64 {
	unknown, strangers := float64(2*n-k), 2*(n-k)
	var afterStranger float64
	switch {
	case move == Pass:
		return 0
	case move == Guess:
		return (v.took(n-1, k-1) + times(k-1, v.exposed(n-1, k-1)) + times(strangers, v.missed(n, k+1))) / unknown
	case move == One:
		afterStranger = v.missed(n, k+1)
	case k < n:
		afterStranger = (v.took(n-1, k) + times(k, v.exposed(n-1, k)) + times(strangers-2, v.missed(n, k+2))) / (unknown - 1)
	}
	return (times(k, v.took(n-1, k-1)) + times(strangers, afterStranger)) / unknown
}

// times keeps a product from being fused with a sum.
func times(count int, value float64) float64 { return float64(float64(count) * value) }

// tie is far above rounding error, and far below any real difference.
const tie = 1e-11

// best prefers the move that turns more new cards, if values tie.
func (v values) best(n, k int, passValue float64) Move {
	if k == n {
		return One // every new card has a known mate
	}
	best, value := Two, v.of(Two, n, k)
	if one := v.of(One, n, k); One.Legal(v.players, k) && one > value+tie {
		best, value = One, one
	}
	if Pass.Legal(v.players, k) && passValue > value+tie {
		return Pass
	}
	return best
}

// score turns a value into the game's score: moves alone, else the lead.
func (v values) score(value float64) float64 {
	if v.players == 1 {
		return -value
	}
	return value + 0 // never -0
}
