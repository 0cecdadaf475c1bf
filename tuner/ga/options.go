package ga

import (
	"fmt"

	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/tuner/internal/schedule"
)

const (
	maxIslands = 32
	minIsland  = 4
)

type options struct {
	population, games                    int // 0 leaves them to the schedule
	tournament, elitism                  int
	crossoverRate, mutationRate, spread  float64
	islands, migrants, migrationInterval int
}

func readOptions(r *option.Reader) options {
	o := options{
		population:    r.Int("population", 0, 0, schedule.MaxPopulation, "candidates on each island; 0 lets the search choose"),
		games:         schedule.ReadGames(r),
		tournament:    r.Int("tournament", 2, 2, 100, "contestants for each parent's place; more favours the very best"),
		elitism:       r.Int("elitism", 0, 0, 1000, "best candidates of each island that survive unchanged, and play again"),
		crossoverRate: r.Float("crossover_rate", 1, 0, 1, "share of children bred from many parents; the others copy one"),
		mutationRate:  r.Float("mutation_rate", 1, 0, 1, "share of children that mutate"),
		spread:        schedule.ReadSpread(r, firstSpread),
		islands:       r.Int("islands", 1, 1, maxIslands, "populations that evolve apart"),
		migrants:      r.Int("migrants", 2, 0, 1000, "candidates that neighbouring islands exchange"),
		migrationInterval: r.Int("migration_interval", 5, 1, 1_000_000,
			"generations from one exchange to the next"),
	}
	o.check(r)
	return o
}

func (o options) check(r *option.Reader) {
	if o.crossoverRate == 0 && o.mutationRate == 0 {
		r.Refuse("mutation_rate", "with crossover_rate 0 too, no child would differ from its parent")
	}
	if size := max(o.population, o.smallestIsland()); size*o.islands > schedule.MaxPopulation {
		r.Refuse("islands", fmt.Sprintf("%d islands of %d are more than the limit of %d candidates",
			o.islands, size, schedule.MaxPopulation))
	}
	tooLarge := func(key string, value, most int) {
		r.Refuse(key, fmt.Sprintf("%d is too large for an island of %d: the most is %d", value, o.population, most))
	}
	switch {
	case o.population == 0:
	case o.population < minIsland:
		r.Refuse("population", fmt.Sprintf("%d is too small: an island needs at least %d", o.population, minIsland))
	case o.tournament > o.population-1:
		tooLarge("tournament", o.tournament, o.population-1)
	case o.elitism > o.population-3:
		tooLarge("elitism", o.elitism, o.population-3)
	case o.islands > 1 && o.migrants > o.population/2:
		tooLarge("migrants", o.migrants, o.population/2)
	}
}

// smallestIsland has room for a tournament, for the centre and two children
// beside the elite, and for as many natives as migrants.
func (o options) smallestIsland() int {
	size := max(minIsland, o.tournament+1, o.elitism+3)
	if o.islands > 1 {
		size = max(size, 2*o.migrants)
	}
	return size
}
