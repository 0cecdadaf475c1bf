package ga

import (
	"slices"

	"github.com/heurtune/heurtune/tuner"
)

// prepare decides whether twins play each other in this turn. Those with choices
// do not, as twins have the same options.
func (s *island) prepare(turn tuner.Turn) {
	if turn.SelfPlay {
		s.pace = selfPlayPace
		s.slopesOnly = turn.Generation > earlyLeagues && turn.Generation%leagueEvery != 0 && s.problem.Options == nil && s.noise.slopeClarity() == 0
	}
}

// Rivals implements the matchmaker of package tuner.
func (o *optimizer) Rivals() []int {
	if slices.ContainsFunc(o.islands, func(s *island) bool { return !s.slopesOnly }) {
		return nil
	}
	var genomes []*genome
	for _, island := range o.islands {
		genomes = append(genomes, island.genomes()...)
	}
	rivals := slices.Repeat([]int{-1}, len(genomes))
	for i, g := range genomes[1:] {
		if g.twins != nil && g.twins == genomes[i].twins {
			rivals[i], rivals[i+1] = i+1, i
		}
	}
	return rivals
}
