package greedy

import (
	"slices"

	"github.com/heurtune/heurtune/engine/sanguosha"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/sanguosha/internal/evaluator"
)

// slot is the place of one number in weights. Each is explained where an
// evaluator names it.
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

// weights are all the numbers that a Player goes by.
type weights struct {
	of [slots]float64
	// tutorial makes the values of slash, dodge and peach depend on HP, and a
	// card's value part of its keep value.
	tutorial bool
	// use has each kind's use value. Those of a peach and a crossbow depend on the
	// viewer, so a team's players, who share one goroutine, read it through useValues.
	use [32]float64
	tables
}

// weightSet is the weights that an evaluator names. It leaves the rest at their starts.
type weightSet struct {
	space heuristics.Space
	slots []slot
	base  weights
}

func (s *weightSet) named(name string) *evaluator.Evaluator {
	return &evaluator.Evaluator{Name: name, Space: s.space, NewTeam: func() evaluator.Team { return &team{set: s, loaded: make([]float64, 0, len(s.slots))} }}
}

type team struct {
	set     *weightSet
	loaded  []float64 // the values that weights was made from
	weights weights
	players [sanguosha.MaxPlayers]Player
}

func (t *team) Load(values []float64) {
	// Job after job has the same opponent, and often the same candidate.
	if slices.Equal(t.loaded, values) {
		return
	}
	t.loaded = append(t.loaded[:0], values...)
	t.weights.of, t.weights.tutorial = t.set.base.of, t.set.base.tutorial
	for i, place := range t.set.slots {
		t.weights.of[place] = values[i]
	}
	t.weights.tabulate()
}

func (t *team) Seat(seat int) evaluator.Player {
	p := &t.players[seat]
	p.weights, p.age, p.survey.living = &t.weights, -1, 0
	return p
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

func lacks(u evaluator.Use) (missing trait) {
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

func (s *weightSet) define(use evaluator.Use, lists ...[]definition) {
	for _, list := range lists {
		for _, d := range list {
			s.base.of[d.slot] = d.start
			s.slots = append(s.slots, d.slot)
			s.space = append(s.space, heuristics.Weight{
				Name: d.name, Meaning: d.meaning, Start: d.start, Min: d.min, Max: d.max,
				Integer: d.traits&whole != 0, Fixed: d.traits&lacks(use) != 0,
			})
		}
	}
}
