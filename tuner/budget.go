package tuner

import (
	"math"
	"time"
)

// Budget ends a search when the first of its limits is reached. Zero means no
// limit of that kind.
type Budget struct {
	Games       int `json:"games,omitempty"`
	Generations int `json:"generations,omitempty"`
	// Time counts all time spent running, the hold-out's included.
	Time time.Duration `json:"time,omitempty"`
	// Target counts only if HasTarget. It is reached once the answer is reliably
	// at this score or better.
	Target    float64 `json:"target,omitempty"`
	HasTarget bool    `json:"has_target,omitempty"`
	// Stall is reached once so many games have brought no reliable gain.
	Stall int `json:"stall,omitempty"`
}

// Exceeds reports whether b raises or lifts one of old's limits. Any other
// target counts, since a Budget does not know which way is better.
func (b Budget) Exceeds(old Budget) bool {
	return looser(b.Games, old.Games) || looser(b.Generations, old.Generations) || looser(b.Time, old.Time) ||
		looser(b.Stall, old.Stall) || old.HasTarget && (!b.HasTarget || b.Target != old.Target)
}

func looser[T int | time.Duration](limit, old T) bool {
	return old != 0 && (limit == 0 || limit > old)
}

// pace is what the next generation is expected to cost.
type pace struct {
	gameSeconds float64
	games       int
}

func newPace(c Checkpoint) pace {
	if c.Games == 0 {
		return pace{}
	}
	return pace{gameSeconds: c.Elapsed.Seconds() / float64(c.Games), games: c.Games / c.Generation}
}

// observe leans on recent generations, since better weights play longer games.
func (p *pace) observe(games int, took time.Duration) {
	if games == 0 {
		return
	}
	latest := took.Seconds() / float64(games)
	if p.games == 0 {
		p.gameSeconds = latest
	}
	p.gameSeconds, p.games = 0.7*p.gameSeconds+0.3*latest, games
}

func (b Budget) gamesLeft(played int) int {
	if b.Games == 0 {
		return math.MaxInt
	}
	return b.Games - played
}

func (r *run) gamesLeft() int { return r.Budget.gamesLeft(r.checkpoint.Games) }

// outOfTime reports whether so many more games would overrun the time for the search.
func (r *run) outOfTime(games int) bool {
	return r.Budget.Time > 0 && r.elapsed().Seconds()+r.pace.gameSeconds*float64(games) > r.searchSeconds()
}

// HoldoutGames counts those of both the start and the tuned weights.
func (s Search) HoldoutGames() int {
	switch info := s.Game.Info(); {
	case info.Deterministic:
		return 0
	case spared(info, s.Space.Starts(), s.Opponent):
		return s.Holdout
	}
	return 2 * s.Holdout
}

// searchSeconds is the time budget less the hold-out's expected time. A
// hold-out that cannot fit must not rob the user of the search too.
func (r *run) searchSeconds() float64 {
	// The answer plays better, and so often longer, than the population does.
	const margin = 1.15
	whole := r.Budget.Time.Seconds()
	holdout := margin * r.pace.gameSeconds * float64(r.HoldoutGames())
	if holdout > 0.9*whole {
		return whole / 2
	}
	return whole - holdout
}
