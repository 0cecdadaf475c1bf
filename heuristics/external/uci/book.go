package uci

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/heuristics/external/internal/files"
)

// book holds openings as text and parses one when a seed picks it, since the
// usual books have up to millions.
type book struct {
	name    string
	entries []entry
	parse   func(text string) (*board, error)
}

type entry struct {
	line int
	text string
}

// readBook gives the start position alone for no name.
func readBook(folder, name string) (book, error) {
	if name == "" {
		return book{entries: []entry{{text: startFEN}}, parse: parseEPD}, nil
	}
	data, err := os.ReadFile(files.Resolve(folder, name))
	if err != nil {
		return book{}, err
	}
	text := strings.TrimPrefix(string(data), "\ufeff")
	b := book{name: name, parse: parseEPD}
	if hasExtension(name, ".pgn") {
		b.entries, b.parse = splitPGN(text), parsePGN
	} else {
		b.entries = splitEPD(text)
	}
	if len(b.entries) == 0 {
		return b, fmt.Errorf("%s holds no openings", name)
	}
	return b, nil
}

func (b book) board(index int) (*board, error) {
	opening, err := b.parse(b.entries[index].text)
	if err == nil {
		if end, over := opening.over(); over {
			err = errors.New("the game is already over by " + end.cause)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s:%d: %w", b.name, b.entries[index].line, err)
	}
	return opening, nil
}

// opening returns the seed's opening, with random moves that leave a game to play.
func (b book) opening(seed uint64, randomPlies int) (*board, error) {
	stream := rng.New(seed, 0)
	opening, err := b.board(stream.IntN(len(b.entries)))
	if err != nil {
		return nil, err
	}
	for range randomPlies {
		// The moves are tried from a random one on, and if all end the game, none is played.
		first := stream.IntN(len(opening.legal))
		for i := range opening.legal {
			next := opening.clone()
			next.play(&opening.legal[(first+i)%len(opening.legal)])
			if _, over := next.over(); !over {
				opening = next
				break
			}
		}
	}
	return opening, nil
}

func splitEPD(text string) (entries []entry) {
	number := 0
	for line := range strings.Lines(text) {
		number++
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			entries = append(entries, entry{number, line})
		}
	}
	return entries
}

var (
	// epdLine has a position, and perhaps the two counters of FEN, before any operations.
	epdLine       = regexp.MustCompile(`^(\S+ \S+ \S+ [^\s;]+)(?: (\d+) (\d+))?`)
	halfMoveClock = regexp.MustCompile(`\bhmvc (\d+)`)
	moveNumber    = regexp.MustCompile(`\bfmvn (\d+)`)
)

func parseEPD(line string) (*board, error) {
	line = strings.Join(strings.Fields(line), " ")
	parts := epdLine.FindStringSubmatch(line)
	if parts == nil {
		return newBoard(line)
	}
	counter := func(field string, operation *regexp.Regexp, lowest string) string {
		if found := operation.FindStringSubmatch(line); found != nil {
			field = found[1]
		}
		return cmp.Or(strings.TrimLeft(field, "0"), lowest)
	}
	return newBoard(parts[1] + " " + counter(parts[2], halfMoveClock, "0") + " " + counter(parts[3], moveNumber, "1"))
}
