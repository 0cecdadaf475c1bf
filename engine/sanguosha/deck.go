package sanguosha

type suit uint8

const (
	noSuit suit = iota
	spade
	club
	heart
	diamond
)

var (
	suitSigns = [...]string{spade: "♠", club: "♣", heart: "♥", diamond: "♦"}
	rankSigns = [...]string{1: "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"}
)

// ranks lists the copies of a card by suit.
type ranks [diamond + 1][]uint8

// edition is the standard edition, in the order of Kind.
var edition = [...]struct {
	kind   Kind
	name   string
	copies ranks
}{
	{Slash, "slash", ranks{
		spade:   {7, 8, 8, 9, 9, 10, 10},
		club:    {2, 3, 4, 5, 6, 7, 8, 8, 9, 9, 10, 10, 11, 11},
		heart:   {10, 10, 11},
		diamond: {6, 7, 8, 9, 10, 13},
	}},
	{Dodge, "dodge", ranks{heart: {2, 2, 13}, diamond: {2, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 11}}},
	{Peach, "peach", ranks{heart: {3, 4, 6, 7, 8, 9, 12}, diamond: {12}}},
	{Duel, "duel", ranks{spade: {1}, club: {1}, diamond: {1}}},
	{ExNihilo, "ex_nihilo", ranks{heart: {7, 8, 9, 11}}},
	{Snatch, "snatch", ranks{spade: {3, 4, 11}, diamond: {3, 4}}},
	{Dismantle, "dismantle", ranks{spade: {3, 4, 12}, club: {3, 4}, heart: {12}}},
	{BorrowedSword, "borrowed_sword", ranks{club: {12, 13}}},
	{Nullification, "nullification", ranks{spade: {11}, club: {12, 13}, diamond: {12}}},
	{BarbarianInvasion, "barbarian_invasion", ranks{spade: {7, 13}, club: {7}}},
	{ArrowBarrage, "arrow_barrage", ranks{heart: {1}}},
	{PeachGarden, "peach_garden", ranks{heart: {1}}},
	{BountifulHarvest, "bountiful_harvest", ranks{heart: {3, 4}}},
	{Indulgence, "indulgence", ranks{spade: {6}, club: {6}, heart: {6}}},
	{Lightning, "lightning", ranks{spade: {1}, heart: {12}}},
	{Crossbow, "crossbow", ranks{club: {1}, diamond: {1}}},
	{DoubleSwords, "double_swords", ranks{spade: {2}}},
	{BlueSteelSword, "blue_steel_sword", ranks{spade: {6}}},
	{IceSword, "ice_sword", ranks{spade: {2}}},
	{GreenDragonBlade, "green_dragon_blade", ranks{spade: {5}}},
	{SerpentSpear, "serpent_spear", ranks{spade: {12}}},
	{StoneAxe, "stone_axe", ranks{diamond: {5}}},
	{Halberd, "halberd", ranks{diamond: {12}}},
	{KylinBow, "kylin_bow", ranks{heart: {5}}},
	{EightTrigrams, "eight_trigrams", ranks{spade: {2}, club: {2}}},
	{RenwangShield, "renwang_shield", ranks{club: {2}}},
	{DefensiveHorse, "shadow_runner", ranks{spade: {5}}},
	{DefensiveHorse, "hex_mark", ranks{club: {5}}},
	{DefensiveHorse, "flying_lightning", ranks{heart: {13}}},
	{OffensiveHorse, "red_hare", ranks{heart: {5}}},
	{OffensiveHorse, "ferghana_horse", ranks{spade: {13}}},
	{OffensiveHorse, "violet_stallion", ranks{diamond: {13}}},
}

type face struct {
	name string
	suit suit
	rank uint8
}

// index holds what is looked up about cards. Its arrays are as long as the
// masks on their subscripts, which spares the bounds checks.
type index struct {
	kinds                           [128]Kind
	single                          [128]Cards
	ofKind, rivals                  [32]Cards
	standard, basic, equipment, red Cards
	faces                           [128]face
}

var deck = indexEdition()

func indexEdition() (x index) {
	for card := range uint8(128) {
		x.single[card] = Cards{1 << card, 1 << (card - 64)}
	}
	x.kinds[Unseen], x.faces[Unseen].name = KindCount, "unseen"
	for _, entry := range edition {
		for s, copies := range entry.copies {
			for _, rank := range copies {
				x.add(entry.kind, face{entry.name, suit(s), rank})
			}
		}
	}
	for kind := range KindCount {
		for other := range KindCount {
			if other.slot() == kind.slot() {
				x.rivals[kind] = x.rivals[kind].With(x.ofKind[other])
			}
		}
	}
	return x
}

func (x *index) add(kind Kind, f face) {
	card := x.standard.Count()
	set := x.single[card]
	x.kinds[card], x.faces[card] = kind, f
	x.standard, x.ofKind[kind] = x.standard.With(set), x.ofKind[kind].With(set)
	if kind <= Snatch {
		x.basic = x.basic.With(set)
	}
	if kind >= Crossbow {
		x.equipment = x.equipment.With(set)
	}
	if f.suit >= heart {
		x.red = x.red.With(set)
	}
}
