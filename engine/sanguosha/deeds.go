package sanguosha

import "math"

// Deeds counts what one player has openly done to another, each up to 255.
// They are kept only where roles are hidden.
type Deeds struct {
	// Attacks are slashes and duels.
	Attacks uint8
	// Hindrances are cards snatched or dismantled, indulgences, borrowed swords,
	// and nullifications to the target's harm.
	Hindrances uint8
	// Favours are peaches, indulgences removed, and nullifications to the
	// target's good.
	Favours uint8
}

// deed is a field of Deeds.
type deed int

const (
	attack deed = iota
	hindrance
	favour
)

// deedCounts has a count for each deed and pair of seats. A byte names the pair,
// so that no subscript needs a check.
type deedCounts [favour + 1][256]uint8

func pairOf(actor, target int) uint8 { return uint8(actor<<4 | target) }

func (g *Game) record(actor, target int, d deed) {
	if !g.rules.OpenRoles && actor != target {
		count, telling := &g.deeds[d][pairOf(actor, target)], int(flag(actor != g.lord))
		*count += uint8(flag(*count < math.MaxUint8))
		g.age += telling
		g.at(actor).deedCount += telling
	}
}

func (g *Game) recordMeddling(actor, target int, helpful bool) {
	g.record(actor, target, [...]deed{hindrance, favour}[flag(helpful)])
}
