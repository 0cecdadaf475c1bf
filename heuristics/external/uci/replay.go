package uci

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/corentings/chess/v2"

	"github.com/heurtune/heurtune/heuristics"
)

// shownGame is a game as play prints it in JSON.
type shownGame struct {
	White  string   `json:"white"`
	Black  string   `json:"black"`
	FEN    string   `json:"fen"`
	Moves  []string `json:"moves"`
	Result string   `json:"result"`
	Ending string   `json:"ending"`
}

// Replay shows each game of the pair as one step, in PGN.
func (g *game) Replay(ctx context.Context, job heuristics.Job, show func(heuristics.Step) error) (heuristics.Outcome, error) {
	p := g.newPlayer()
	defer func() { _ = p.Close() }()
	outcome, games, err := p.playPair(ctx, job, job.Seeds[0])
	if outcome.Failure != nil {
		return outcome, outcome.Failure
	}
	for i, r := range games {
		shown := shownGame{r.players[white], r.players[black], r.board.fen, append([]string{}, r.board.moves...), results[int(2*r.points)], r.cause}
		if r.fault != nil {
			shown.Ending += ": " + colourNames[r.culprit] + " " + r.fault.deed
		}
		data, _ := json.Marshal(shown) // Strings always marshal.
		if err := show(heuristics.Step{Text: shown.pgn(fmt.Sprintf("%d.%d", job.Seeds[0], i+1)), JSON: data}); err != nil {
			return outcome, err
		}
	}
	return outcome, err
}

var results = [3]string{"0-1", "1/2-1/2", "1-0"}

// pgn ends in a newline, so that a blank line parts the games.
func (s shownGame) pgn(round string) string {
	const width = 79
	var text strings.Builder
	tags := [][2]string{{"Event", "heurtune"}, {"Site", "?"}, {"Date", "????.??.??"}, {"Round", round}, {"White", s.White}, {"Black", s.Black}, {"Result", s.Result}}
	if s.FEN != startFEN {
		tags = append(tags, [2]string{"SetUp", "1"}, [2]string{"FEN", s.FEN})
	}
	for _, tag := range tags {
		fmt.Fprintf(&text, "[%s %q]\n", tag[0], tag[1])
	}
	column := width
	comment := strings.Fields("{" + strings.ReplaceAll(s.Ending, "}", "") + "}")
	for _, word := range append(append(s.numberedMoves(), comment...), s.Result) {
		gap := " "
		if column += 1 + len(word); column > width {
			gap, column = "\n", len(word)
		}
		text.WriteString(gap + word)
	}
	return text.String() + "\n"
}

func (s shownGame) numberedMoves() (words []string) {
	b, _ := newBoard(s.FEN) // The game was played from it.
	number, _ := strconv.Atoi(s.FEN[strings.LastIndex(s.FEN, " ")+1:])
	for i, text := range s.Moves {
		move := b.find(text)
		word := chess.AlgebraicNotation{}.Encode(b.position, move)
		if b.turn() == white {
			word = fmt.Sprintf("%d. %s", number, word)
		} else if number++; i == 0 {
			word = fmt.Sprintf("%d... %s", number-1, word)
		}
		words = append(words, word)
		b.play(move)
	}
	return words
}
