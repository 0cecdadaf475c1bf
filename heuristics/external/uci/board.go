package uci

import (
	"slices"
	"strings"

	"github.com/corentings/chess/v2"
)

const (
	white, black = 0, 1
	draw         = 0.5
)

var colourNames = [2]string{"White", "Black"}

// ending is how a game ended.
type ending struct {
	points float64 // White's
	cause  string
}

func lossOf(colour int, cause string) ending { return ending{float64(colour), cause} }

// board is a game so far. It stands on the library's Position, because its Game
// compares all earlier positions as text after each move, and misses a
// repetition whose first position followed a pawn's double step.
type board struct {
	fen      string // of the first position
	position *chess.Position
	legal    []chess.Move
	moves    []string // as UCI writes them
	// seen has the positions since the last capture or pawn move.
	seen []positionKey
	dead bool
}

// positionKey is what makes two positions the same for a repetition.
type positionKey struct {
	pieces    string
	turn      chess.Color
	castling  chess.CastleRights
	enPassant bool
}

func newBoard(fen string) (*board, error) {
	position, err := parseFEN(fen)
	if err != nil {
		return nil, err
	}
	b := &board{fen: fen}
	b.enter(position)
	return b, nil
}

func (b *board) clone() *board {
	c := *b
	c.moves, c.seen = slices.Clone(b.moves), slices.Clone(b.seen)
	return &c
}

func (b *board) enter(position *chess.Position) {
	b.position, b.legal = position, position.ValidMoves()
	key := positionKey{
		position.Board().String(), position.Turn(), position.CastleRights(),
		slices.ContainsFunc(b.legal, func(m chess.Move) bool { return m.HasTag(chess.EnPassant) }),
	}
	if position.HalfMoveClock() == 0 || len(b.seen) == 0 { // Only then can the material have changed.
		b.seen, b.dead = b.seen[:0], !strings.ContainsAny(key.pieces, "PRQprq") && lacksMaterial(position)
	}
	b.seen = append(b.seen, key)
}

func (b *board) turn() int {
	if b.position.Turn() == chess.White {
		return white
	}
	return black
}

// find returns the legal move that UCI writes as text, or nil.
func (b *board) find(text string) *chess.Move {
	text = strings.ToLower(text)
	for i := range b.legal {
		if move := &b.legal[i]; strings.HasPrefix(text, move.S1().String()) && text == uciText(move) {
			return move
		}
	}
	return nil
}

func uciText(move *chess.Move) string { return chess.UCINotation{}.Encode(nil, move) }

func (b *board) play(move *chess.Move) {
	b.moves = append(b.moves, uciText(move))
	b.enter(b.position.Update(move))
}

// over applies the laws of chess, with every draw claimed as soon as it can be.
func (b *board) over() (ending, bool) {
	now, times := b.seen[len(b.seen)-1], 0
	for _, key := range b.seen {
		if key == now {
			times++
		}
	}
	switch {
	case len(b.legal) == 0 && b.position.Status() == chess.Checkmate:
		return lossOf(b.turn(), "checkmate"), true
	case len(b.legal) == 0:
		return ending{draw, "stalemate"}, true
	case b.dead:
		return ending{draw, "insufficient material"}, true
	case times >= 3:
		return ending{draw, "threefold repetition"}, true
	}
	return ending{draw, "fifty-move rule"}, b.position.HalfMoveClock() >= 100
}

// command gives an engine all the moves, so that it can see a repetition coming.
func (b *board) command() string {
	command := "position startpos"
	if b.fen != startFEN {
		command = "position fen " + b.fen
	}
	if len(b.moves) > 0 {
		command += " moves " + strings.Join(b.moves, " ")
	}
	return command
}
