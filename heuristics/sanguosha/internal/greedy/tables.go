package greedy

import "github.com/heurtune/heurtune/engine/sanguosha"

// tables hold what follows from the weights alone, so that no decision works it out again.
type tables struct {
	// ranks gives each kind the bit of its rank in the order of play, so the lowest
	// bit of a union is the kind to try first. byRank leads back to the kind.
	ranks  kindMap
	byRank [32]sanguosha.Kind
	// noBetter gives a worn kind the rank bits of the equipment that is not worth
	// putting in its place. Play skips those, which is quicker than asking propose.
	noBetter kindMap
	// These have, for each number of such deeds, that number times the deed's weight.
	favours, attacks, hindrances [256]float64
	// byHP has the tutorial's values of the basic kinds, by own HP and the lowest enemy HP.
	byHP [highestHP + 1][highestHP + 1][32]float64
}

// kindMap gives each kind a set of bits. It stores the union for each set of seven
// neighbouring kinds, so that the union for any kinds takes no loop.
type kindMap [4][1 << 7]uint32

// kindBits has the bits of each single kind.
type kindBits [sanguosha.KindCount]uint32

func (m *kindMap) fill(bits *kindBits) {
	fillUnions(&m[0], bits[:7])
	fillUnions(&m[1], bits[7:14])
	m.fillUpper(bits)
}

// fillUpper fills what upperUnion reads.
func (m *kindMap) fillUpper(bits *kindBits) {
	fillUnions(&m[2], bits[14:21])
	fillUnions(&m[3], bits[21:])
}

func fillUnions(unions *[1 << 7]uint32, bits []uint32) {
	for i, own := range bits {
		without, with := unions[:1<<i], unions[1<<i:]
		for set, union := range without {
			with[set] = union | own
		}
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

// tabulateRanks orders the kinds by falling play value, and equal ones as the engine lists them.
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
	var bits kindBits
	for kind, rank := range ranks {
		bits[kind], w.byRank[rank] = 1<<rank, sanguosha.Kind(kind)
	}
	w.ranks.fill(&bits)
	w.tabulateEquipment(&bits)
}

// rivals has, for each kind of equipment, the kinds that compete for its place.
// It leaves out the crossbow, whose value depends on the hand.
var rivals = func() (rivals [sanguosha.KindCount]sanguosha.Kinds) {
	equipment := sanguosha.Rules{}.Deck().Equipment()
	equipment = equipment.Without(equipment.Of(sanguosha.Crossbow))
	for card := range equipment.All() {
		for rival := range equipment.Rivals(card.Kind()).All() {
			rivals[card.Kind()] |= 1 << rival.Kind()
		}
	}
	return rivals
}()

func (w *weights) tabulateEquipment(ranks *kindBits) {
	var noBetter kindBits
	for worn, rest := range &rivals {
		for ; rest != 0; rest &= rest - 1 {
			noBetter[worn] |= uint32(flag(w.use[rest.First()] <= w.use[worn])) * ranks[rest.First()]
		}
	}
	w.noBetter.fillUpper(&noBetter)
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
