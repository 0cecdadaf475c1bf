package greedy

import "github.com/heurtune/heurtune/engine/sanguosha"

// tables hold what follows from the weights alone, so that no decision works it out again.
type tables struct {
	// ranks gives each kind a bit, which is the lower the earlier the kind is played.
	ranks  kindMap
	byRank [32]sanguosha.Kind
	// use has the use values. Those that depend on the viewer are set by useValues.
	use [32]float64
	// noBetter gives a worn kind the bits of those that propose would never put in
	// its place. Each refusal that this spares costs mispredicted branches.
	noBetter kindMap
	// These have the will that each count of deeds shows.
	favours, attacks, hindrances [256]float64
	// byHP has the tutorial's values of the basic kinds, by own HP and the lowest enemy HP.
	byHP [highestHP + 1][highestHP + 1][32]float64
}

// kindMap gives each kind a set of bits. It stores the union for each set of seven
// neighbouring kinds, so that the union for any kinds takes no loop.
type kindMap [4][1 << 7]uint32

// set must be called for the kinds in order, from the first that has any bits.
func (m *kindMap) set(kind sanguosha.Kind, bits uint32) {
	unions, own := &m[kind/7], 1<<(kind%7)
	for lower, union := range unions[:own] {
		unions[own+lower] = union | bits
	}
}

func (m *kindMap) union(kinds sanguosha.Kinds) uint32 {
	return m[0][kinds&127] | m[1][kinds>>7&127] | m.upperUnion(kinds)
}

// upperUnion covers the upper half of the kinds, which has all equipment.
func (m *kindMap) upperUnion(kinds sanguosha.Kinds) uint32 {
	return m[2][kinds>>14&127] | m[3][kinds>>21&127]
}

func (w *weights) tabulate() {
	favour, attack, hindrance := w.of[inferFavour], w.of[inferAttack], w.of[inferHindrance]
	for count := range w.favours {
		n := float64(count)
		w.favours[count], w.attacks[count], w.hindrances[count] = float64(favour*n), float64(attack*n), float64(hindrance*n)
	}
	if w.tutorial {
		w.tabulateTutorial()
		return
	}
	for kind := range sanguosha.KindCount {
		w.use[kind] = w.plainUse(kind)
	}
	w.use[sanguosha.Unseen.Kind()] = w.of[useUnseen]
	w.tabulateRanks()
}

// tabulateRanks puts the first of equal kinds first.
func (w *weights) tabulateRanks() {
	var ranks [sanguosha.KindCount]int
	priorities := w.of[playValue:keepValue]
	for kind, own := range priorities {
		rank := 0
		for earlier, other := range priorities[:kind] {
			ahead := int(flag(other >= own))
			rank += ahead
			ranks[earlier] += 1 - ahead
		}
		ranks[kind] = rank
	}
	for kind, rank := range ranks {
		w.ranks.set(sanguosha.Kind(kind), 1<<rank)
		w.byRank[rank] = sanguosha.Kind(kind)
	}
	w.tabulateEquipment(&ranks)
}

// tabulateEquipment leaves out the crossbow, whose value depends on the hand.
func (w *weights) tabulateEquipment(ranks *[sanguosha.KindCount]int) {
	for _, rivals := range [...]struct{ first, last sanguosha.Kind }{
		{sanguosha.DoubleSwords, sanguosha.KylinBow}, {sanguosha.EightTrigrams, sanguosha.RenwangShield},
		{sanguosha.DefensiveHorse, sanguosha.DefensiveHorse}, {sanguosha.OffensiveHorse, sanguosha.OffensiveHorse},
	} {
		for worn := rivals.first; worn <= rivals.last; worn++ {
			var noBetter uint32
			for kind := rivals.first; kind <= rivals.last; kind++ {
				noBetter |= uint32(flag(w.use[kind] <= w.use[worn])) << ranks[kind]
			}
			w.noBetter.set(worn, noBetter)
		}
	}
}

// plainUse leaves out what the viewer's HP and hand add.
func (w *weights) plainUse(kind sanguosha.Kind) float64 {
	return w.of[use(kind)] + float64(w.of[useRange]*float64(kind.Range()))
}

func (w *weights) tabulateTutorial() {
	for own := range w.byHP {
		for enemy := range w.byHP[own] {
			values := &w.byHP[own][enemy]
			copy(values[:sanguosha.Snatch+1], w.of[playValue:])
			values[sanguosha.Slash] = max(w.of[slashFloor], values[sanguosha.Slash]-float64(enemy))
			values[sanguosha.Dodge] = max(w.of[dodgeFloor], values[sanguosha.Dodge]-float64(own))
			if float64(own) <= w.of[peachLowHP] {
				values[sanguosha.Peach] = w.of[peachUrgent]
			}
		}
	}
}
