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
	// span is how many usual generations this one stands for, by giving each
	// candidate so many times the games. It is 1 unless there are slots to fill.
	span float64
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
	usual, room := p.Games, schedule.Room(turn)/islands
	if set.games == 0 && clarity(luck) < 0.5 {
		// More candidates would fill slots too, but no worker plays while they are bred.
		p.Games = max(usual, schedule.ToFillSlots(turn)/(islands*p.Size))
	}
	p.Plan = p.Trim(room, set.smallestIsland())
	p.span = max(float64(p.Games)/float64(usual), 1)
	// Scores that have shown next to no noise are checked only now and then.
	const negligible, checkEvery = 0.02, 6
	if p.Games == 1 && set.games == 0 && (luck > negligible || turn.Generation%checkEvery == 0) {
		p.replays = min(max(2, p.Size/8, 5-turn.Generation), room-p.Size, p.Size)
	}
	return p
}
