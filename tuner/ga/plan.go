package ga

import (
	"cmp"
	"math"

	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/internal/schedule"
)

// planFor returns the shape of the turn's generation on each island.
func (o *optimizer) planFor(turn tuner.Turn) schedule.Plan {
	set, total := o.options, schedule.Games(turn)/len(o.islands)
	plan := schedule.Even(total, cmp.Or(set.population, o.usefulSize()))
	if set.population == 0 {
		// Two games each are the fewest that tell signal from noise.
		plan.Games = cmp.Or(set.games, max(plan.Games, 2))
		// An odd number of places holds the centre and whole pairs of twins. It
		// is rounded down, as one game too many would cost all workers a wave.
		places := (min(total/plan.Games, 2*largestUsefulSize+1) - 1) | 1
		plan.Size = min(max(set.elitism+places, set.smallestIsland()), schedule.MaxPopulation/len(o.islands))
	}
	plan.Games = cmp.Or(set.games, plan.Games)
	return plan.Trim(schedule.Room(turn)/len(o.islands), set.smallestIsland())
}

const smallestUsefulSize, largestUsefulSize = 14, 96

// usefulSize trades directions against seeds: more weights need more
// candidates, and noisier scores need more games for each.
func (o *optimizer) usefulSize() int {
	signal := 0.0
	for _, island := range o.islands {
		signal += max(island.signal, 0) / float64(len(o.islands))
	}
	size := populationFactor * math.Sqrt(float64(len(o.islands[0].centre))) * math.Exp(populationBoost*signal)
	return max(min(max(int(size), smallestUsefulSize), largestUsefulSize), o.options.smallestIsland())
}
