package greedy

import (
	"math"
	"math/bits"

	"github.com/heurtune/heurtune/engine/sanguosha"
)

// score says how good a target is, by the aim whose weights start at block.
func (p *Player) score(view sanguosha.View, block slot, target int) float64 {
	_, score := p.compare(view, block, only(target))
	return score
}

// bestTarget returns the best of some seats, if there are any; of equals, the next to play.
func (p *Player) bestTarget(view sanguosha.View, block slot, seats sanguosha.Seats) sanguosha.Seats {
	if seats&(seats-1) != 0 {
		seats, _ = p.compare(view, block, seats)
	}
	return seats
}

// compare returns the best of some seats and its score, or none and the lowest of all scores.
func (p *Player) compare(view sanguosha.View, block slot, seats sanguosha.Seats) (sanguosha.Seats, float64) {
	aim := (*[aimTerms]float64)(p.weights.of[block:])
	// The seats before the viewer's move to the upper half, and so come last.
	earlier := seats & (only(view.Seat()) - 1)
	best, least := uint32(0), math.MaxFloat64
	for rest := uint32(earlier)<<16 | uint32(seats&^earlier); rest != 0; rest &= rest - 1 {
		seat := bits.TrailingZeros32(rest) & 15
		score := float64(aim[aimHP]*float64(view.HP(seat))) + float64(aim[aimHand]*float64(view.HandSize(seat)))
		score += float64(aim[aimEquipment] * pieces(view.Worn(seat)))
		score += float64(aim[aimEnmity] * p.stance.enmity[seat])
		score += float64(aim[aimLord] * float64(flag(seat == view.Lord())))
		// The score is negated since a minimum takes fewer instructions than a maximum.
		if -score < least {
			best = rest
		}
		least = min(least, -score)
	}
	best &= -best
	return sanguosha.Seats(best | best>>16), -least
}

// pieces counts the equipment among worn kinds: a weapon, and the four kinds after
// the weapons. bits.OnesCount may compile to a call, which would slow compare's loop.
func pieces(worn sanguosha.Kinds) float64 {
	const weapons = 1<<sanguosha.EightTrigrams - 1<<sanguosha.Crossbow
	return float64(bitCounts[worn>>sanguosha.EightTrigrams&15] + int(flag(worn&weapons != 0)))
}

var bitCounts = [16]int{0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4}
