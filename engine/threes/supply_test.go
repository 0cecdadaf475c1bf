package threes

import (
	"math"
	"slices"
	"testing"

	"github.com/heurtune/heurtune/engine/board"
	"github.com/heurtune/heurtune/engine/rng"
)

// deal plays a lone tile of this rank to the left again and again, and calls
// seen with the game before each move and the tile that then lands.
func deal(rules Rules, largest, moves int, seen func(before Game, tile int)) {
	g := Game{rules: rules, largest: largest, chance: rng.New(7, 0), Hint: Hint{1, 3}}
	if rules != Simple {
		g.drawHint()
	}
	for range moves {
		g.Board = board.Board(largest) << 4
		before := g
		g.Advance(board.Left, board.Board(largest))
		seen(before, (g.Board >> 4).Largest())
	}
}

func near(count, trials int, probability float64) bool {
	return math.Abs(float64(count)-float64(trials)*probability) <= 4*math.Sqrt(float64(trials)*probability*(1-probability))
}

func TestTheGameStartsWithNineCards(t *testing.T) {
	for seed := range uint64(100) {
		g := New(Official, rng.New(seed, 0))
		cards := g.Supply.Deck
		cards[g.Hint.First-1]++
		for cell := range 16 {
			if rank := g.Board.Rank(cell); rank > 0 {
				cards[rank-1]++
			}
		}
		if g.Board.Tiles().Count() != 9 || cards != [3]uint8{4, 4, 4} {
			t.Fatalf("%+v", g)
		}
	}
}

func TestEachTwelveOrdinaryTilesAreADeck(t *testing.T) {
	var cards []int
	deal(Official, 10, 2000, func(_ Game, tile int) {
		if tile <= 3 {
			cards = append(cards, tile)
		}
	})
	for deck := range slices.Chunk(cards[:1200], 12) {
		if slices.Sort(deck); !slices.Equal(deck, []int{1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3}) {
			t.Fatalf("a deck was %v", deck)
		}
	}
}

func TestBonusWindowsAndFrequency(t *testing.T) {
	const moves = 42_000
	for largest, windows := range map[int][]Hint{6: nil, 7: {{4, 1}}, 8: {{4, 2}}, 9: {{4, 3}}, 11: {{4, 3}, {5, 3}, {6, 3}}} {
		counts := map[Hint][]int{}
		deal(Official, largest, moves, func(before Game, tile int) {
			if before.Hint.First > 3 {
				counts[before.Hint] = append(counts[before.Hint], tile)
			}
		})
		if len(counts) != len(windows) {
			t.Errorf("at %d there are %d bonus hints, want %v", Tile(largest), len(counts), windows)
		}
		for _, hint := range windows {
			for rank := range hint.Count {
				tiles := slices.DeleteFunc(slices.Clone(counts[hint]), func(tile int) bool { return tile != int(hint.First+rank) })
				if !near(len(tiles), moves, 1/float64(21*len(windows)*int(hint.Count))) {
					t.Errorf("at %d, hint %v gave its tile %d %d times", Tile(largest), hint, rank, len(tiles))
				}
			}
		}
	}
}

func TestBlocksHaveOneBonusAtAUniformPlace(t *testing.T) {
	const blocks = 4200
	var places [21]int
	draws, bonuses := 0, 0
	deal(OfficialBlocks, 9, 21*blocks, func(_ Game, tile int) {
		if tile > 3 {
			places[draws%21]++
			bonuses++
		}
		if draws++; draws%21 == 0 && bonuses != draws/21 {
			t.Fatalf("%d bonus tiles in %d draws", bonuses, draws)
		}
	})
	if slices.ContainsFunc(places[:], func(count int) bool { return !near(count, blocks, 1.0/21) }) {
		t.Errorf("the places of the bonus: %v", places)
	}
}

// What a search expects must be what the game does.
func TestListedDrawsAreTheGames(t *testing.T) {
	for _, rules := range []Rules{Official, OfficialBlocks} {
		expected, got := map[Hint]float64{}, map[Hint]float64{}
		var listed []Draw
		deal(rules, 11, 40_000, func(g Game, _ int) {
			if listed != nil && !slices.ContainsFunc(listed, func(d Draw) bool { return d.Hint == g.Hint && d.Left == g.Supply }) {
				t.Fatalf("drew %v and left %v, which is none of %v", g.Hint, g.Supply, listed)
			}
			got[g.Hint]++
			listed = rules.AppendDraws(listed[:0], g.Supply, 11)
			for _, draw := range listed {
				expected[draw.Hint] += draw.Probability
			}
		})
		for hint, count := range got {
			if math.Abs(count-expected[hint]) > 4*math.Sqrt(count) {
				t.Errorf("rules %d: hint %v came %g times, and was expected %g times", rules, hint, count, expected[hint])
			}
		}
	}
}

func TestSimpleTiles(t *testing.T) {
	const moves = 20_000
	var counts [4]int
	deal(Simple, 9, moves, func(_ Game, tile int) { counts[tile]++ })
	for i, probability := range []float64{0.4, 0.4, 0.2} {
		if !near(counts[i+1], moves, probability) || Simple.Chance(Hint{1, 3}, i) != probability {
			t.Errorf("tile %d came %d times in %d", i+1, counts[i+1], moves)
		}
	}
}
