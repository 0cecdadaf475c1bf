package tuner

import "slices"

// Ending is why a search ended.
type Ending string

// All but the last two name a limit of the [Budget].
const (
	EndedByGames       Ending = "games"
	EndedByGenerations Ending = "generations"
	EndedByTime        Ending = "time"
	EndedByTarget      Ending = "target"
	EndedByStall       Ending = "stall"
	// EndedExhausted says that a deterministic search found nothing new to play.
	EndedExhausted Ending = "exhausted"
	// EndedByUser stands for [Search.Finish].
	EndedByUser Ending = "finish"
)

// Sentence says it in plain words. It is empty for a result that has no Ending.
func (e Ending) Sentence() string {
	return map[Ending]string{
		EndedByGames:       "The search ended when budget.games was spent.",
		EndedByGenerations: "The search ended when budget.generations was spent.",
		EndedByTime:        "The search ended when budget.time was spent.",
		EndedByTarget:      "The search ended when its answer reached budget.target.",
		EndedByStall:       "The search ended when the games of budget.stall brought no reliable gain.",
		EndedExhausted:     "The search ended when it found no new setting to play.",
		EndedByUser:        "The search was ended early, on request.",
	}[e]
}

// ending returns why no generation follows the checkpoint, or "" if one may.
func (r *run) ending() Ending {
	at, budget := &r.checkpoint, r.Budget
	switch {
	case budget.HasTarget && at.Target.Reached && r.atOrBetter(at.Target.Score, budget.Target):
		return EndedByTarget
	case budget.Stall > 0 && at.Stall.Limit >= budget.Stall:
		return EndedByStall
	// A finished run of the first release comes with Finish, whatever had ended it.
	case r.gamesLeft() <= 0 || r.Finish && r.gamesLeft() < r.pace.games:
		return EndedByGames
	case at.Idle >= mostIdle && !slices.ContainsFunc(r.grid(), r.isUnplayed):
		return EndedExhausted
	case budget.Generations > 0 && at.Generation >= budget.Generations:
		return EndedByGenerations
	case r.outOfTime(r.pace.games):
		return EndedByTime
	case r.Finish:
		return EndedByUser
	}
	return ""
}
