package external

import (
	"context"
	"slices"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
)

// readOpponent makes the game a match if the config names an opponent.
func (g *game) readOpponent(player *option.Reader, protocol string) {
	if player == nil {
		return
	}
	g.info.Opponent = heuristics.ReadOpponent(player, "", "makes each seed a match of two games against start, pool, self or a weights file")
	switch {
	case g.info.Opponent == "":
		return
	case protocol != "jsonl" && protocol != "args":
		player.Refuse("opponent", "needs protocol jsonl or args, since "+protocol+" has no way to send an opponent")
	case g.info.Minimize:
		player.Refuse("opponent", "needs goal: maximize, since a match's results go from 0 for a loss to 1 for a win")
	}
	g.playPairs()
	g.info.Symmetric, g.info.Level = true, 0.5
}

func (g *game) playPairs() { g.info.Pair, g.info.Metric = heuristics.PairOf, "points per game" }

// pairClient has another client play each seed from both sides.
type pairClient struct{ client }

func (c pairClient) play(ctx context.Context, r request) (result attempt, err error) {
	var sides [2][]float64
	for r.side = range sides {
		if result, err = c.client.play(ctx, r); err != nil || result.fault != nil || result.paused {
			result.scores = nil
			return result, err
		}
		if at := slices.IndexFunc(result.scores, func(score float64) bool { return usable(score) && (score < 0 || score > 1) }); at >= 0 {
			result.fault, result.scores = faultf("the program gave %v, but a match's result is from 0 for a loss to 1 for a win", result.scores[at]), nil
			return result, nil
		}
		sides[r.side] = result.scores
	}
	result.scores, result.pairs = make([]float64, len(r.seeds)), make([]uint64, len(r.seeds))
	for i := range r.seeds {
		outcome := heuristics.PairOutcome(sides[0][i], sides[1][i])
		result.scores[i], result.pairs[i] = outcome.Score, outcome.Detail
	}
	return result, nil
}
