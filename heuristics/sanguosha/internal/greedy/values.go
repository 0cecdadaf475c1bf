package greedy

import (
	"math"

	"github.com/heurtune/heurtune/engine/sanguosha"
)

// value says how early a card is played.
func (p *Player) value(view sanguosha.View, kind sanguosha.Kind) float64 {
	if p.weights.tutorial {
		return p.tutorialValues(view)[kind&7]
	}
	return p.weight(play(kind))
}

func (p *Player) tutorialValues(view sanguosha.View) *[32]float64 {
	return &p.weights.byHP[view.HP(view.Seat())][p.lowestEnemyHP(view)]
}

const highestHP = 5

func (p *Player) lowestEnemyHP(view sanguosha.View) int {
	lowest := highestHP
	for rest := p.stance.enemies; rest != 0; rest &= rest - 1 {
		lowest = min(lowest, view.HP(rest.First()))
	}
	return lowest
}

// cheapest returns the hand card with the least keep value among some.
func (p *Player) cheapest(view sanguosha.View, cards sanguosha.Cards) (card sanguosha.Cards, price float64) {
	w, added := p.weights, &p.keepAdded
	added[sanguosha.Dodge] = p.times(keepDodgeHurt, wounds(view, view.Seat()))
	if w.tutorial {
		added = p.tutorialValues(view)
	}
	best, price := int(sanguosha.Unseen), math.MaxFloat64
	for !cards.Empty() {
		first := cards.First()
		kind := first.Kind() & 31
		alike := cards.Of(kind)
		cards = cards.Without(alike)
		value := w.of[keep(kind)] + float64(w.of[keepDuplicate]*float64(alike.Count()-1)) + added[kind]
		best, price = pick(value < price, int(first), best), min(price, value)
	}
	return sanguosha.Card(best).Set(), price
}

// pick chooses without a branch, which would often be mispredicted.
func pick(first bool, a, b int) int { return b ^ (a^b)&-int(flag(first)) }

// cheapestPair returns two of at least two own cards, and their price: a hand
// card's is its keep value, and that of equipment in play its use value.
func (p *Player) cheapestPair(view sanguosha.View, cards sanguosha.Cards) (pair sanguosha.Cards, total float64) {
	worn := cards.Without(view.Hand())
	for range 2 {
		card, price := p.cheapest(view, cards.Without(worn).Without(pair))
		for piece := range worn.Without(pair).All() {
			if value := p.useValues(view)[piece.Kind()]; value < price {
				card, price = piece.Set(), value
			}
		}
		pair, total = pair.With(card), total+price
	}
	return pair, total
}

// useValues says how gladly a card of each kind is taken or worn, until the next call.
func (p *Player) useValues(view sanguosha.View) *[32]float64 {
	w := p.weights
	w.use[sanguosha.Peach] = w.of[use(sanguosha.Peach)] + p.times(usePeachHurt, wounds(view, view.Seat()))
	w.use[sanguosha.Crossbow] = w.plainUse(sanguosha.Crossbow) + p.times(useCrossbowSlash, view.Hand().Of(sanguosha.Slash).Count())
	return &w.use
}

// mostUseful returns the one of some cards with the highest use value.
func (p *Player) mostUseful(view sanguosha.View, cards sanguosha.Cards) sanguosha.Cards {
	if cards == cards.Lowest() {
		return cards
	}
	values, best, least := p.useValues(view), 0, math.MaxFloat64
	for !cards.Empty() {
		card := cards.First()
		value := -values[card.Kind()&31]
		best, least = pick(value < least, int(card), best), min(least, value)
		cards = cards.Without(cards.Lowest())
	}
	return sanguosha.Card(best).Set()
}

func only(seat int) sanguosha.Seats { return 1 << (seat & 15) }

func wounds(view sanguosha.View, seat int) int { return view.MaxHP(seat) - view.HP(seat) }

// spare returns how many cards the viewer would have to discard now.
func spare(view sanguosha.View) int { return view.HandSize(view.Seat()) - view.HP(view.Seat()) }
