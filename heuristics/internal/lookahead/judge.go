// Package lookahead has what the searches of 2048 and Threes share: a cache, and
// a judge of the last move, which works on many positions at once.
package lookahead

import (
	"math"
	"math/bits"

	"github.com/heurtune/heurtune/engine/board"
	"github.com/heurtune/heurtune/engine/game2048"
	"github.com/heurtune/heurtune/engine/threes"
)

// MostTiles is the most new tiles that a Query can ask about: in Threes, all
// from 1 to the largest bonus.
const MostTiles = 12

// MostQueries is the most that a Judge takes at once.
const MostQueries = 64

// Illegal is the value of a move that changes nothing.
var Illegal = math.Inf(-1)

// Query is a position with one move to go. In Threes, it is judged once for
// each of Count new tiles, of consecutive ranks from First; none of them is
// above both 3 and the board's largest tile less one rank.
type Query struct {
	Board        board.Board
	First, Count uint8
}

// Verdict is the answer to a Query.
type Verdict struct {
	// Move is the best one for the first tile, or board.None.
	Move board.Direction
	// After is the board after that move's slide, if there is one.
	After board.Board
	// Values has each move's value for each tile. 2048 fills the first alone.
	Values [MostTiles]Values
}

// Values has a value for each direction.
type Values [4]float64

// Best returns the first move of the highest value, or board.None. It has no
// branch, since that could not be predicted.
func (v *Values) Best() board.Direction {
	best, highest := uint64(board.None), inOrder(Illegal)
	for move, value := range v {
		_, higher := bits.Sub64(highest, inOrder(value), 0)
		best, highest = best^(best^uint64(move))&-higher, max(highest, inOrder(value))
	}
	return board.Direction(best)
}

// inOrder returns an integer that sorts as the value does, and the same for 0 and -0.
func inOrder(value float64) uint64 {
	magnitude, sign := math.Float64bits(value)&math.MaxInt64, math.Float64bits(value)>>63
	return 1<<63 + (magnitude ^ -sign) + sign
}

// Highest returns the best move's value.
func (v *Values) Highest() float64 { return max(v[0], v[1], v[2], v[3]) }

// Choose fills in the move from the values, and the board from those after each move.
func (v *Verdict) Choose(after *[4]board.Board) {
	v.Move = v.Values[0].Best()
	v.After = after[v.Move&3]
}

// Judge finds the best greedy move. It has a slot for each game of a batch,
// which holds that game's weights. It belongs to one goroutine.
type Judge interface {
	Slots() int
	Load(slot int, weights []float64)
	// Judge answers query i with the weights of slot i, or, if it has one slot,
	// all queries with those. Both slices must have capacity for an even number.
	Judge(queries []Query, verdicts []Verdict)
	// Evaluate returns a board's worth by the weights of slot 0, with any penalty for being stuck.
	Evaluate(b board.Board) float64
	// Unit returns the factor that turns the judge's values into the scale of slot 0's weights.
	Unit() float64
}

// Sprinter is a Judge that can play greedy moves by itself.
type Sprinter[Game game2048.Game | threes.Game] interface {
	// Sprint advances game i with the weights of slot i, and returns how many moves
	// each game made. It stops when a game has no move, and may stop before that.
	// The slice must not be empty. If its length is odd, the element after it is overwritten.
	Sprint(games []Game) (moves int)
}
