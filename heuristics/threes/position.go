package threes

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/engine/board"
	rules "github.com/heurtune/heurtune/engine/threes"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
	"github.com/heurtune/heurtune/heuristics/internal/tilegame"
)

func (g *batch) Values(ctx context.Context, position tilegame.Position, depth int) (lookahead.Values, error) {
	// A finished game has no next tile to ask for.
	if g.rules.Ends(position.Board) || g.moves.Stuck(position.Board) {
		return lookahead.Values{lookahead.Illegal, lookahead.Illegal, lookahead.Illegal, lookahead.Illegal}, nil
	}
	hint, err := g.readHint(position.Board, position.Next)
	if err != nil {
		return lookahead.Values{}, err
	}
	supply, err := readDeck(position.Deck, hint)
	if err != nil {
		return lookahead.Values{}, err
	}
	// A position does not say where in a block of draws it stands.
	if g.rules == rules.OfficialBlocks {
		g.rules = rules.Official
	}
	g.cache.Clear()
	return g.values(ctx, node{position.Board, supply, depth, 1}, hint), nil
}

// readHint returns the hint that has exactly these ranks.
func (g *batch) readHint(b board.Board, ranks []int) (rules.Hint, error) {
	var possible []string
	for _, draw := range g.rules.AppendDraws(nil, rules.Supply{}, b.Largest()) {
		var hinted []int
		for i := range draw.Hint.Count {
			hinted = append(hinted, int(draw.Hint.First+i))
		}
		if g.rules == rules.Simple || slices.Equal(hinted, ranks) {
			return draw.Hint, nil
		}
		possible = append(possible, numbers(hinted))
	}
	if len(ranks) == 0 {
		return rules.Hint{}, tilegame.Mistake(`the next tile is missing: add "next 3" after the board, or for a bonus its hint, such as "next 6 12 24"`)
	}
	return rules.Hint{}, tilegame.Mistake("next: %.40s is no hint while the largest tile is %d; possible: %s",
		numbers(ranks), rules.Tile(b.Largest()), strings.Join(possible, " | "))
}

func numbers(ranks []int) string {
	tiles := make([]string, len(ranks))
	for i, rank := range ranks {
		tiles[i] = fmt.Sprint(rules.Tile(rank))
	}
	return strings.Join(tiles, " ")
}

// readDeck counts the cards left. Without any, a new deck comes next, which is
// also the best guess at an unknown one.
func readDeck(cards []int, hint rules.Hint) (supply rules.Supply, err error) {
	for _, rank := range cards {
		if rank < 1 || rank > 3 {
			return supply, tilegame.Mistake(`deck: %d is no card: list the 1s, 2s and 3s that are left, such as "deck 1 1 2 3"`, rules.Tile(rank))
		}
		seen := supply.Deck[rank-1] + 1
		if int(hint.First) == rank {
			seen++
		}
		if seen > rules.CardsOfAKind {
			return supply, tilegame.Mistake("deck: too many %ds: a deck has %d, counting the next tile", rank, rules.CardsOfAKind)
		}
		supply.Deck[rank-1]++
	}
	return supply, nil
}
