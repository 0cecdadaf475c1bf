package ga

import (
	"math"

	"github.com/heurtune/heurtune/tuner"
)

// plan is the shape of one generation.
type plan struct {
	size  int // candidates on each island; 0 if the budget is spent
	games int // for each of them
	// share is the generation's part of all games so far, its own included.
	share float64
}

func (o options) plan(turn tuner.Turn) plan {
	budget := float64(turn.GamesPlayed) + float64(turn.GamesLeft)
	total := max(min(128, budget/20), 2*math.Sqrt(float64(turn.GamesPlayed)))
	left := turn.GamesLeft / o.islands
	size, games := o.population, o.games
	if size == 0 {
		size = max(min(int(total)/2, 64)/o.islands|1, o.smallestIsland())
	}
	if games == 0 {
		games = min(max(int(total/float64(size*o.islands)+0.5), 1), 1000)
	}
	if left < size*games {
		games = max(left/size, 1)
		size = min(size, left)
	}
	if size < o.smallestIsland() {
		return plan{}
	}
	spent := float64(size * games * o.islands)
	return plan{size: size, games: games, share: spent / (spent + float64(turn.GamesPlayed))}
}
