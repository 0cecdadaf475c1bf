package uci

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/corentings/chess/v2"
)

const startFEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

// decoding guards the library's readers of FEN and SAN, which share buffers.
var decoding sync.Mutex

// fenShape keeps from the library the bytes on which it panics.
var fenShape = regexp.MustCompile(`^[1-8PNBRQKpnbrqk/]+ [wb] (-|[KQkq]+) (-|[a-h][36]) \d{1,4} \d{1,4}$`)

func decodeFEN(fen string) (*chess.Position, error) {
	decoding.Lock()
	defer decoding.Unlock()
	position := &chess.Position{}
	return position, position.UnmarshalText([]byte(fen))
}

// parseFEN also refuses what the library takes on trust, and then plays wrongly.
func parseFEN(fen string) (*chess.Position, error) {
	if !fenShape.MatchString(fen) {
		return nil, fmt.Errorf("%.100q is not a position of standard chess in FEN", fen)
	}
	position, err := decodeFEN(fen)
	if err == nil {
		err = checkPosition(position)
	}
	if err != nil {
		return nil, fmt.Errorf("%.100q: %w", fen, err)
	}
	return position, nil
}

func checkPosition(position *chess.Position) error {
	board := position.Board()
	pieces := board.String()
	for _, letters := range []string{"KPQRBN", "kpqrbn"} {
		count := func(kind int) int { return strings.Count(pieces, letters[kind:kind+1]) }
		promoted := max(count(2)-1, 0) + max(count(3)-2, 0) + max(count(4)-2, 0) + max(count(5)-2, 0)
		if count(0) != 1 || count(1)+promoted > 8 {
			return errors.New("each side needs one king, and can have at most eight pawns and promoted pieces")
		}
	}
	if ranks := strings.Split(pieces, "/"); strings.ContainsAny(ranks[0]+ranks[7], "Pp") {
		return errors.New("a pawn stands on the first or the last rank")
	}
	for colour, home := range map[chess.Color]chess.Rank{chess.White: chess.Rank1, chess.Black: chess.Rank8} {
		stands := func(kind chess.PieceType, file chess.File) bool {
			return board.Piece(chess.NewSquare(file, home)) == chess.NewPiece(kind, colour)
		}
		for side, file := range map[chess.Side]chess.File{chess.KingSide: chess.FileH, chess.QueenSide: chess.FileA} {
			if position.CastleRights().CanCastle(colour, side) && (!stands(chess.King, chess.FileE) || !stands(chess.Rook, file)) {
				return errors.New("a right to castle lacks its king or its rook")
			}
		}
	}
	if passed := position.EnPassantSquare(); passed != chess.NoSquare {
		pawn, rank := passed-8, chess.Rank6
		if position.Turn() == chess.Black {
			pawn, rank = passed+8, chess.Rank3
		}
		if passed.Rank() != rank || board.Piece(passed) != chess.NoPiece || board.Piece(pawn) != chess.NewPiece(chess.Pawn, position.Turn().Other()) {
			return errors.New("no pawn has just passed the en passant square")
		}
	}
	if waitsInCheck(position) {
		return errors.New("the side that is not to move is in check")
	}
	return nil
}

// waitsInCheck has the side to move play a move that changes nothing, since the
// library tells of a check only in a move's tags.
func waitsInCheck(position *chess.Position) bool {
	for square := chess.A1; ; square++ {
		if position.Board().Piece(square) == chess.NoPiece && square != position.EnPassantSquare() {
			pass, err := chess.UCINotation{}.Decode(position, square.String()+square.String())
			return err == nil && pass.HasTag(chess.Check)
		}
	}
}

// lacksMaterial asks the library's Game, as a Position does not tell.
func lacksMaterial(position *chess.Position) bool {
	decoding.Lock()
	defer decoding.Unlock()
	setUp, err := chess.FEN(position.String())
	return err == nil && chess.NewGame(setUp).Method() == chess.InsufficientMaterial
}

func parseSAN(position *chess.Position, text string) (*chess.Move, error) {
	decoding.Lock()
	defer decoding.Unlock()
	return chess.AlgebraicNotation{}.Decode(position, strings.ReplaceAll(text, "0", "O"))
}
