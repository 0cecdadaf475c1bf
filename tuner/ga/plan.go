package ga

import (
	"cmp"
	"math"

	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/internal/schedule"
)

const smallestUsefulSize, largestUsefulSize = 14, 96

// plan is the shape of a generation on each island.
type plan struct {
	schedule.Plan
	// replays is how many candidates play a second game, which shows the noise
	// when all others play one.
	replays int
}

// planFor gives noisy scores many games in each generation, and clear ones many generations.
func (o *optimizer) planFor(turn tuner.Turn) plan {
	set, islands, n := o.options, len(o.islands), float64(len(o.problem.Start))
	luck := 0.0
	for _, island := range o.islands {
		luck += island.noise.ofSlopes / float64(islands)
	}
	// The fewest are about the population of CMA-ES (Hansen 2016, equation 48).
	fewest := math.Ldexp(fewestBase+fewestByWeights*math.Log(n), o.restarts)
	ifNoisy := max(float64(schedule.Games(turn)/islands), fewest)
	ifClear := clamp(float64(turn.GamesPlayed)/clearGenerations, fewest, ifNoisy)
	total := int(ifNoisy * math.Pow(ifClear/ifNoisy, clarity(luck)))

	// More weights need more candidates, and noisier scores more games for each.
	useful := populationFactor * math.Sqrt(n) * math.Exp(populationBoost*max(1-luck, 0))
	size := int(max(clamp(useful, smallestUsefulSize, largestUsefulSize), fewest))
	p := plan{Plan: schedule.Even(total, cmp.Or(set.population, size))}
	if set.population == 0 && clarity(luck) < 0.5 && float64(total) >= 2*fewest {
		p.Games = max(p.Games, 2)
	}
	p.Games = cmp.Or(set.games, p.Games)
	if set.population == 0 {
		// An odd number of places holds the centre and whole pairs of twins. It
		// is rounded down, as one game too many would cost all workers a wave.
		places := (min(total/p.Games, max(2*largestUsefulSize+1, size)) - 1) | 1
		p.Size = min(max(set.elitism+places, set.smallestIsland()), schedule.MaxPopulation/islands)
	}
	room := schedule.Room(turn) / islands
	p.Plan = p.Trim(room, set.smallestIsland())
	// Scores that have shown next to no noise are checked only now and then.
	const negligible, checkEvery = 0.02, 6
	if p.Games == 1 && set.games == 0 && (luck > negligible || turn.Generation%checkEvery == 0) {
		p.replays = min(max(2, p.Size/8, 5-turn.Generation), room-p.Size, p.Size)
	}
	return p
}
