package uci

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/heurtune/heurtune/heuristics/option"
)

// longestWait keeps sums of times far from overflow.
const longestWait = 24 * time.Hour

// rules say how a game starts, how long a move takes, and when the game is cut short.
type rules struct {
	// Exactly one of depth, nodes and base is above 0.
	depth, nodes            int
	base, increment, margin time.Duration

	openings    string
	randomPlies int
	adjudication
}

func readRules(options *option.Reader) (r rules) {
	const mostPlies = 10_000
	r.depth = options.Int("depth", 0, 0, 250, "the plies that each move searches; give this, nodes or tc")
	r.nodes = options.Int("nodes", 0, 0, 2e9, "the nodes that each move searches")
	if tc := options.Text("tc", "", "each side's seconds, plus those for each move, such as 8+0.08"); tc != "" && tc != "0" {
		var ok bool
		if r.base, r.increment, ok = parseTimeControl(tc); !ok {
			options.Refuse("tc", fmt.Sprintf("%.40q is not a time control: give seconds, or seconds+increment, such as 8+0.08", tc))
		}
	}
	switch limits := min(r.depth, 1) + min(r.nodes, 1) + int(min(r.base, 1)); {
	case limits == 0:
		options.Refuse("depth", "is required, or else rules.nodes or rules.tc, to say how long a move takes")
	case limits > 1 && r.base > 0:
		options.Refuse("tc", "does not go with rules.depth or rules.nodes: set all but one to 0")
	case limits > 1:
		options.Refuse("nodes", "does not go with rules.depth: set one of them to 0")
	}
	r.margin = min(options.Duration("time_margin", 100*time.Millisecond, "how far a side may overstep its clock"), longestWait)

	randomPlies := 4
	if r.openings = options.Text("openings", "", "an .epd or .pgn file, from which each seed picks an opening"); r.openings != "" {
		if randomPlies = 0; !hasExtension(r.openings, ".epd") && !hasExtension(r.openings, ".pgn") {
			options.Refuse("openings", "must name an .epd or a .pgn file")
		}
	}
	r.randomPlies = options.Int("random_plies", randomPlies, 0, 40, "the random plies that start a game; 0 by default with openings")

	r.resignScore = options.Int("resign_score", 600, 1, mateScore, "the centipawns by which both sides must see one of them ahead to end the game")
	r.resignMoves = options.Int("resign_moves", 3, 0, mostPlies, "for how many moves each in a row; 0 is never")
	r.drawScore = options.Int("draw_score", 10, 0, mateScore, "the centipawns from level within which both sides must see the game to draw it")
	r.drawMoves = options.Int("draw_moves", 8, 0, mostPlies, "for how many moves each in a row; 0 is never")
	r.drawAfter = options.Int("draw_after", 40, 0, mostPlies, "the moves after the opening before such a draw")
	r.maxPlies = options.Int("max_plies", 400, 1, mostPlies, "the plies after the opening that make a draw")
	return r
}

func hasExtension(name, extension string) bool {
	return strings.EqualFold(filepath.Ext(name), extension)
}

func parseTimeControl(text string) (base, increment time.Duration, ok bool) {
	seconds := func(text string) (time.Duration, bool) {
		x, err := option.ParseNumber(text)
		return time.Duration(x * float64(time.Second)).Round(time.Millisecond), err == nil && x >= 0 && x <= longestWait.Seconds()
	}
	first, second, hasIncrement := strings.Cut(text, "+")
	if base, ok = seconds(first); ok && hasIncrement {
		increment, ok = seconds(second)
	}
	return base, increment, ok && base > 0
}

// goCommand asks for a move, given what White and Black have on their clocks.
func (r rules) goCommand(clocks [2]time.Duration) string {
	switch {
	case r.depth > 0:
		return fmt.Sprint("go depth ", r.depth)
	case r.nodes > 0:
		return fmt.Sprint("go nodes ", r.nodes)
	}
	// Engines take a time of 0 for no limit, and the specification has an increment only above 0.
	command := fmt.Sprintf("go wtime %d btime %d", max(clocks[white].Milliseconds(), 1), max(clocks[black].Milliseconds(), 1))
	if r.increment > 0 {
		command += fmt.Sprintf(" winc %d binc %[1]d", r.increment.Milliseconds())
	}
	return command
}
