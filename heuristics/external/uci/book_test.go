package uci

import (
	"slices"
	"testing"
	"time"
)

const (
	samplePGN = "\ufeff[Event \"a \\\"]\\\" b\"]\r\n[Result \"*\"]\r\n\r\n1.e4 {[%clk 1:00] 1-0 (\r\n[x} e5!? (1... c5 (1... e6) 2. Nf3) 2. Nf3$1 ; d4\r\n2...Nf6 3. Bc4 Bc5 4. 0-0 *\r\n" +
		"\r\n[FEN \"4k3/P7/8/8/8/8/8/4K3 w - - 0 1\"]\r\n\r\n1. a8=Q+\r\n\r\n[Event \"?\"]\r\n% e4\r\n1. d4 1/2-1/2\r\n1. c4 *\r\n"
	sampleEPD = "# a book\n\n4k3/8/8/8/8/8/P7/4K3  w - - bm a4; hmvc 7; fmvn 30;\r\n4k3/8/8/8/P7/8/8/4K3 b - a3 0 0\n4k3/8/8/8/8/8/P7/4K3 w - -;\n"
)

func bookOf(t *testing.T, name, text string) (book, error) {
	folder := t.TempDir()
	write(t, folder, name, text)
	return readBook(folder, name)
}

func TestBooks(t *testing.T) {
	for _, c := range []struct {
		name, text string
		want       []string
	}{
		{"b.PGN", samplePGN, []string{
			"position startpos moves e2e4 e7e5 g1f3 g8f6 f1c4 f8c5 e1g1", "position fen 4k3/P7/8/8/8/8/8/4K3 w - - 0 1 moves a7a8q",
			"position startpos moves d2d4", "position startpos moves c2c4",
		}},
		{"b.epd", sampleEPD, []string{
			"position fen 4k3/8/8/8/8/8/P7/4K3 w - - 7 30", "position fen 4k3/8/8/8/P7/8/8/4K3 b - a3 0 1", "position fen 4k3/8/8/8/8/8/P7/4K3 w - - 0 1",
		}},
	} {
		b, err := bookOf(t, c.name, c.text)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for seed := range uint64(30) {
			opening, err := b.opening(seed, 0)
			if err != nil {
				t.Fatal(err)
			}
			got = append(got, opening.command())
		}
		if slices.Sort(got); !slices.Equal(slices.Compact(got), slices.Sorted(slices.Values(c.want))) {
			t.Errorf("%s gave %q", c.name, got)
		}
	}
}

func TestBadOpenings(t *testing.T) {
	for _, c := range [][3]string{
		{"b.epd", "\n", "holds no openings"},
		{"b.epd", "\n4k3/8/8/8/8/8/P7/4Ké2 w - -", "b.epd:2: "},
		{"b.epd", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w HAha -", "standard chess"},
		{"b.epd", "8/8/8/8/8/8/P7/4K3 w - -", "one king"},
		{"b.epd", "4k3/8/8/8/8/QQ6/PPPPPPPP/4K3 w - -", "at most eight"},
		{"b.epd", "P3k3/8/8/8/8/8/8/4K3 w - -", "last rank"},
		{"b.epd", "4k3/8/8/8/8/8/8/R3K3 w K -", "right to castle"},
		{"b.epd", "4k3/8/8/3P4/8/8/8/4K3 w - e6", "en passant"},
		{"b.epd", "4k3/8/8/8/8/8/4R3/4K3 w - -", "not to move is in check"},
		{"b.epd", "4k3/8/8/8/8/8/8/4K3 w - -", "over by insufficient material"},
		{"b.pgn", "1. e4 *\n\n[Event \"?\"]\n1. e4 e4 *", `b.pgn:3: "e4" is not a legal move after 1 plies`},
		{"b.pgn", "1. e4 { e5", "comment is never closed"},
		{"b.pgn", "1. e4 ( 1. d4", "variation is never closed"},
		{"b.pgn", "1. f3 e5 2. g4 Qh4# 0-1", "over by checkmate"},
	} {
		g := fakeGame(t, "", "rules.openings="+c[0])
		write(t, g.folder, c[0], c[1])
		wantError(t, g.vetBook(), c[2])
	}
}

func TestRandomPliesLeaveAGameToPlay(t *testing.T) {
	b, err := bookOf(t, "b.epd", "7k/8/6K1/8/8/8/8/5Q2 w - -") // Several moves mate or stalemate.
	if err != nil {
		t.Fatal(err)
	}
	different := map[string]bool{}
	for seed := range uint64(100) {
		opening, _ := b.opening(seed, 1)
		if _, over := opening.over(); over || len(opening.moves) != 1 {
			t.Errorf("seed %d gave %s", seed, opening.command())
		}
		different[opening.command()] = true
	}
	if len(different) < 15 {
		t.Errorf("only %d different openings", len(different))
	}
}

// FuzzBook holds that any opening that is accepted can be played on, and read back from its PGN.
func FuzzBook(f *testing.F) {
	f.Add(samplePGN)
	f.Add(sampleEPD)
	f.Add("r3k2r/p1ppqpb1/bn2pnp1/3PN3/Pp2P3/2N2Q1p/1PPBBPPP/R3K2R b KQkq a3")
	f.Fuzz(func(t *testing.T, text string) {
		for _, b := range []book{{entries: splitEPD(text), parse: parseEPD}, {entries: splitPGN(text), parse: parsePGN}} {
			for seed := range uint64(min(len(b.entries), 4)) {
				opening, err := b.opening(seed, 6)
				if err != nil {
					continue
				}
				pgn := shownGame{FEN: opening.fen, Moves: opening.moves, Result: "*"}.pgn("1")
				if again, err := parsePGN(pgn); err != nil || again.command() != opening.command() {
					t.Errorf("%s was not read back from %s: %v", opening.command(), pgn, err)
				}
			}
		}
	})
}

func FuzzTimeControl(f *testing.F) {
	f.Add("8+0.08")
	f.Fuzz(func(t *testing.T, text string) {
		if base, increment, ok := parseTimeControl(text); ok && (base < time.Millisecond || increment < 0 || max(base, increment) > longestWait) {
			t.Errorf("got %v and %v", base, increment)
		}
	})
}
