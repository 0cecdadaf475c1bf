package show

import (
	"math"
	"time"

	"github.com/heurtune/heurtune/tuner"
)

// forecast returns the share of a run that is done and the seconds left, which
// are infinite while they cannot be told. rate is in games a second.
func (p Plan) forecast(now tuner.Progress, rate float64) (share, secondsLeft float64) {
	search := math.Inf(1) // its games in all
	if p.Budget.Games > 0 {
		search = float64(p.Budget.Games)
	}
	if p.Budget.Generations > 0 && now.Generation > 0 {
		search = min(search, float64(now.Games)*float64(p.Budget.Generations)/float64(now.Generation))
	}
	if now.HoldingOut {
		search = float64(now.Games)
	}
	done, total := float64(now.Games+now.HoldoutGames), search+float64(p.HoldoutGames)
	share, secondsLeft = done/total, math.Inf(1)
	if rate > 0 {
		secondsLeft = (total - done) / rate
	}
	if limit := p.Budget.Time.Seconds(); limit > 0 && !now.HoldingOut {
		share, secondsLeft = max(share, now.Elapsed.Seconds()/limit), min(secondsLeft, limit-now.Elapsed.Seconds())
	}
	return min(share, 1), secondsLeft
}

// speedometer measures games a second over a recent stretch, because the speed
// changes as games get longer and as workers come and go.
type speedometer struct {
	older, newer reading
}

type reading struct {
	at    time.Time
	games int
}

func (s *speedometer) observe(at time.Time, games int) (gamesPerSecond float64) {
	const enoughTime, enoughGames = 5 * time.Second, 50
	now := reading{at, games}
	if s.older.at.IsZero() || games < s.newer.games {
		s.older, s.newer = now, now
	}
	if at.Sub(s.newer.at) > enoughTime && games-s.newer.games > enoughGames {
		s.older, s.newer = s.newer, now
	}
	if games == s.older.games {
		return 0
	}
	return float64(games-s.older.games) / at.Sub(s.older.at).Seconds()
}
