package greedy

import "github.com/heurtune/heurtune/engine/sanguosha"

// value says how early a card is played.
func (p *Player) value(view sanguosha.View, kind sanguosha.Kind) float64 {
	base := p.weight(play(kind))
	if kind > sanguosha.Peach || !p.weights.tutorial {
		return base
	}
	hp := view.HP(view.Seat())
	switch {
	case kind == sanguosha.Slash:
		return max(p.weight(slashFloor), base-float64(p.lowestEnemyHP(view)))
	case kind == sanguosha.Dodge:
		return max(p.weight(dodgeFloor), base-float64(hp))
	case float64(hp) <= p.weight(peachLowHP):
		return p.weight(peachUrgent)
	}
	return base
}

func (p *Player) lowestEnemyHP(view sanguosha.View) int {
	const highestHP = 5
	lowest := highestHP
	for rest := p.stance.enemies; rest != 0; rest &= rest - 1 {
		lowest = min(lowest, view.HP(rest.First()))
	}
	return lowest
}

// keepValue says how late one of so many cards of a kind is discarded.
func (p *Player) keepValue(view sanguosha.View, kind sanguosha.Kind, copies int) float64 {
	value := p.weight(keep(kind)) + p.times(keepDuplicate, copies-1)
	switch {
	case p.weights.tutorial:
		value += p.value(view, kind)
	case kind == sanguosha.Dodge:
		value += p.times(keepDodgeHurt, wounds(view, view.Seat()))
	}
	return value
}

// cheapest returns the hand card with the least keep value among some.
func (p *Player) cheapest(view sanguosha.View, cards sanguosha.Cards) (card sanguosha.Card, price float64) {
	card = sanguosha.Unseen
	for !cards.Empty() {
		first := cards.First()
		alike := cards.Of(first.Kind())
		if value := p.keepValue(view, first.Kind(), alike.Count()); card == sanguosha.Unseen || value < price {
			card, price = first, value
		}
		cards = cards.Without(alike)
	}
	return card, price
}

// cheapestPair returns two of at least two own cards, and their price: a hand
// card's is its keep value, and that of equipment in play its use value.
func (p *Player) cheapestPair(view sanguosha.View, cards sanguosha.Cards) (pair sanguosha.Cards, total float64) {
	worn := cards.Without(view.Hand())
	for range 2 {
		card, price := p.cheapest(view, cards.Without(worn).Without(pair))
		for piece := range worn.Without(pair).All() {
			if value := p.useValue(view, piece.Kind()); card == sanguosha.Unseen || value < price {
				card, price = piece, value
			}
		}
		pair, total = pair.With(card.Set()), total+price
	}
	return pair, total
}

// useValue says how gladly a card is taken or worn.
func (p *Player) useValue(view sanguosha.View, kind sanguosha.Kind) float64 {
	if kind == sanguosha.Unseen.Kind() {
		return p.weight(useUnseen)
	}
	value := p.weight(use(kind)) + p.times(useRange, kind.Range())
	switch kind {
	case sanguosha.Peach:
		value += p.times(usePeachHurt, wounds(view, view.Seat()))
	case sanguosha.Crossbow:
		value += p.times(useCrossbowSlash, view.Hand().Of(sanguosha.Slash).Count())
	}
	return value
}

// mostUseful returns the one of some cards with the highest use value.
func (p *Player) mostUseful(view sanguosha.View, cards sanguosha.Cards) sanguosha.Cards {
	best := cards.First()
	if cards == best.Set() {
		return cards
	}
	top := p.useValue(view, best.Kind())
	for card := range cards.Without(best.Set()).All() {
		if value := p.useValue(view, card.Kind()); value > top {
			best, top = card, value
		}
	}
	return best.Set()
}

// score says how good a target is, by the aim whose weights start at block.
func (p *Player) score(view sanguosha.View, block slot, target int) float64 {
	aim := (*[aimTerms]float64)(p.weights.of[block:])
	score := float64(aim[aimHP]*float64(view.HP(target))) + float64(aim[aimHand]*float64(view.HandSize(target)))
	if shown := view.Shown(target); !shown.Empty() {
		score += float64(aim[aimEquipment] * float64(shown.Equipment().Count()))
	}
	score += float64(aim[aimEnmity] * p.stance.enmity[target])
	if target == p.stance.lord {
		score += aim[aimLord]
	}
	return score
}

// bestTarget returns the best of some seats; of equals, the next to play.
func (p *Player) bestTarget(view sanguosha.View, block slot, seats sanguosha.Seats) int {
	best := seats.From(view.Seat())
	if seats &^= only(best); seats == 0 {
		return best
	}
	for top := p.score(view, block, best); seats != 0; {
		seat := seats.From(view.Seat())
		score := p.score(view, block, seat)
		if score > top {
			best = seat
		}
		top = max(top, score)
		seats &^= only(seat)
	}
	return best
}

func only(seat int) sanguosha.Seats { return 1 << (seat & 15) }

func wounds(view sanguosha.View, seat int) int { return view.MaxHP(seat) - view.HP(seat) }

// spare returns how many cards the viewer would have to discard now.
func spare(view sanguosha.View) int { return view.HandSize(view.Seat()) - view.HP(view.Seat()) }
