package greedy

import (
	"github.com/heurtune/heurtune/engine/sanguosha"
	"github.com/heurtune/heurtune/heuristics"
)

// slot is the place of one number in Weights. Each is explained where a Set
// names it.
type slot int

const (
	slashFloor slot = iota
	dodgeFloor
	peachLowHP
	peachUrgent
	keepDuplicate
	keepDodgeHurt
	useUnseen
	usePeachHurt
	useRange
	useCrossbowSlash

	slashCaution
	duelCaution
	duelHPLead
	duelMargin
	healHP
	healHPLord
	rescueHP
	robRelief
	massLowHP
	massLord
	massMargin
	gardenMargin
	harvestMargin
	lightningMargin
	borrowHand
	spearPrice
	axePrice
	swordsPrice
	iceHP

	nullifyDamage
	nullifyLethal
	nullifyTheft
	nullifyDelay
	nullifyGift
	nullifySelf

	inferAttack
	inferHindrance
	inferFavour
	inferIndirect
	enemyAbove
	friendAbove
	renegadeEnmity
	renegadeBalance

	scalars
)

// The terms of a target's score.
const (
	aimHP slot = iota
	aimHand
	aimLord
	aimEquipment
	aimEnmity
	aimTerms
)

// Blocks of slots: one for each term of an aim, or for each kind of card.
const (
	slashAim      = scalars
	duelAim       = slashAim + aimTerms
	robAim        = duelAim + aimTerms
	indulgenceAim = robAim + aimTerms

	playValue = indulgenceAim + aimTerms
	keepValue = playValue + slot(sanguosha.KindCount)
	useValue  = keepValue + slot(sanguosha.KindCount)
	slots     = useValue + slot(sanguosha.KindCount)
)

// Weights are all the numbers that a Player goes by.
type Weights struct {
	of [slots]float64
	// tutorial makes the values of slash, dodge and peach depend on HP, and a
	// card's value part of its keep value.
	tutorial bool
}

// Set is the weights that an evaluator names. It leaves the rest at their starts.
type Set struct {
	Name  string
	Space heuristics.Space
	slots []slot
	base  Weights
}

// Load fills w from a value for each weight of the Space.
func (s *Set) Load(w *Weights, values []float64) {
	*w = s.base
	for i, place := range s.slots {
		w.of[place] = values[i]
	}
}

// definition names a slot.
type definition struct {
	slot            slot
	name            string
	start, min, max float64
	traits          trait
	meaning         string
}

// trait says what sort of number a weight is, and what it needs to have an effect.
type trait uint8

const (
	whole trait = 1 << iota
	needsHiddenRoles
	needsRenegade
	needsToPlayRenegade
	needsToFightLord
	needsToPlayLord
	needsUnequalEnemies
)

// Use is how a Set is to be played. Weights that can have no effect then are
// fixed, so that a search spends nothing on them.
type Use struct {
	Rules sanguosha.Rules
	// Side is the only one that the weights play, or Unknown for the lord's and
	// the rebels' in turn.
	Side sanguosha.Role
}

func (u Use) lacks() (missing trait) {
	if u.Rules.OpenRoles {
		missing |= needsHiddenRoles
	}
	if u.Rules.Count(sanguosha.Renegade) == 0 || u.Side == sanguosha.Renegade {
		missing |= needsRenegade
	}
	if u.Side != sanguosha.Renegade {
		missing |= needsToPlayRenegade
	}
	if u.Side != sanguosha.Unknown && u.Side != sanguosha.Rebel {
		missing |= needsToFightLord
	}
	if u.Side != sanguosha.Unknown && u.Side != sanguosha.Lord {
		missing |= needsToPlayLord
	}
	if u.Rules.OpenRoles && u.Rules.Count(sanguosha.Renegade) == 0 {
		missing |= needsUnequalEnemies
	}
	return missing
}

func (s *Set) define(use Use, lists ...[]definition) {
	for _, list := range lists {
		for _, d := range list {
			s.base.of[d.slot] = d.start
			s.slots = append(s.slots, d.slot)
			s.Space = append(s.Space, heuristics.Weight{
				Name: d.name, Meaning: d.meaning, Start: d.start, Min: d.min, Max: d.max,
				Integer: d.traits&whole != 0, Fixed: d.traits&use.lacks() != 0,
			})
		}
	}
}
