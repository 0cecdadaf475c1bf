package random

import (
	"slices"

	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/internal/ranking"
	"github.com/heurtune/heurtune/tuner/internal/schedule"
)

// round has the champion and the best challengers play up to a number of games.
type round struct{ challengers, games int }

// newRace returns rounds of about equal cost that each keep a quarter of the
// challengers, down to one, and their cost in games.
func newRace(first schedule.Plan) (rounds []round, cost int) {
	games := 0
	for challengers := first.Size - 1; ; challengers = max(challengers/4, 1) {
		more := first.Total() / (challengers + 1)
		games, cost = games+more, cost+more*(challengers+1)
		rounds = append(rounds, round{challengers, games})
		if challengers == 1 {
			return rounds, cost
		}
	}
}

// fitRace shrinks a race until it fits the games left; it may vanish.
func fitRace(first schedule.Plan, left int) []round {
	for first.Size >= 2 {
		rounds, cost := newRace(first)
		if cost <= left {
			return rounds
		}
		first = first.Trim(min(first.Total()-1, left/len(rounds)+1), 2)
	}
	return nil
}

// standings returns the challengers' indexes: those who got furthest first, and
// among them the best.
func standings(trials []tuner.Trial) []int {
	order := ranking.Order(ranking.Means(trials))
	order = slices.DeleteFunc(order, func(i int) bool { return i == 0 })
	slices.SortStableFunc(order, func(a, b int) int { return len(trials[b].Scores) - len(trials[a].Scores) })
	return order
}
