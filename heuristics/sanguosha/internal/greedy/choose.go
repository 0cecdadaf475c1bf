package greedy

import "github.com/heurtune/heurtune/engine/sanguosha"

// Choose implements [sanguosha.Player]. It takes a stance, which is costly where
// roles are hidden, only for the answers that need one.
func (p *Player) Choose(view sanguosha.View, q sanguosha.Question) sanguosha.Cards {
	switch q.Topic {
	case sanguosha.Discard, sanguosha.Yield:
		if p.weights.tutorial {
			p.takeStance(view)
		}
		card, price := p.cheapest(view, q.Options)
		if q.Topic == sanguosha.Yield && price > p.weight(swordsPrice) {
			return sanguosha.Cards{}
		}
		return card
	case sanguosha.Respond:
		if !attacks(q) {
			return q.Options.Lowest()
		}
		return p.respond(view, q)
	case sanguosha.RespondWithSpear:
		return p.respond(view, q)
	case sanguosha.Rescue:
		return firstIf(q.Options, p.worthRescuing(view, q.Target))
	case sanguosha.Nullify:
		return firstIf(q.Options, p.nullifyGain(view, q) >= 1)
	case sanguosha.Restore:
		return firstIf(q.Options, p.nullifyGain(view, q) <= -1)
	case sanguosha.Activate:
		return firstIf(q.Options, p.worthActivating(view, q))
	case sanguosha.ForceHit:
		return p.forceHit(view, q)
	case sanguosha.Harvest:
		return p.mostUseful(view, q.Options)
	}
	return p.seize(view, q)
}

// attacks reports whether the slash that a question calls for is aimed at its Target.
func attacks(q sanguosha.Question) bool {
	return q.Cause == sanguosha.BorrowedSword || q.Cause == sanguosha.GreenDragonBlade
}

func firstIf(cards sanguosha.Cards, willing bool) sanguosha.Cards {
	if !willing {
		return sanguosha.Cards{}
	}
	return cards.Lowest()
}

// respond decides on a slash that costs two cards, or that attacks someone.
func (p *Player) respond(view sanguosha.View, q sanguosha.Question) sanguosha.Cards {
	switch {
	case attacks(q) && p.isFriend(view, q.Target):
		return sanguosha.Cards{}
	case q.Topic == sanguosha.RespondWithSpear:
		return p.spearPair(view, !attacks(q) && view.HP(view.Seat()) == 1)
	}
	card := slashesFor(q.Options, shielded(view).Has(q.Target)).Lowest()
	futile := card.Red().Empty() && shielded(view).Has(q.Target)
	// Refusing a borrowed sword costs the weapon, so even a futile slash is worth playing.
	return firstIf(card, !futile || q.Cause == sanguosha.BorrowedSword)
}

func (p *Player) worthRescuing(view sanguosha.View, victim int) bool {
	vital := victim == view.Seat() || victim == view.Lord()
	return p.isFriend(view, victim) && (vital || float64(view.HP(view.Seat())) >= p.weight(rescueHP))
}

func (p *Player) worthActivating(view sanguosha.View, q sanguosha.Question) bool {
	switch q.Cause {
	case sanguosha.EightTrigrams:
		return true
	case sanguosha.IceSword:
		cards := view.HandSize(q.Target) + view.Shown(q.Target).Equipment().Count()
		return cards >= 2 && float64(view.HP(q.Target)) >= p.weight(iceHP)
	}
	return !p.isFriend(view, q.Target)
}

func (p *Player) forceHit(view sanguosha.View, q sanguosha.Question) sanguosha.Cards {
	if pair, price := p.cheapestPair(view, q.Options); price <= p.weight(axePrice) || view.HP(q.Target) == 1 {
		return pair
	}
	return sanguosha.Cards{}
}

// seize frees a friend of an indulgence, and leaves anyone else's delayed tricks.
func (p *Player) seize(view sanguosha.View, q sanguosha.Question) sanguosha.Cards {
	indulgence := q.Options.Of(sanguosha.Indulgence)
	if !indulgence.Empty() && p.isFriend(view, q.Target) {
		return indulgence
	}
	if loot := q.Options.Without(indulgence).Without(q.Options.Of(sanguosha.Lightning)); !loot.Empty() {
		return p.mostUseful(view, loot)
	}
	return q.Options.Lowest()
}

// nullifyGain returns what the viewer gains if a trick is cancelled.
func (p *Player) nullifyGain(view sanguosha.View, q sanguosha.Question) float64 {
	friendship := p.weight(nullifySelf)
	if q.Target != view.Seat() {
		p.takeStance(view)
		friendship = -p.stance.enmity[q.Target&15]
	}
	return float64(friendship * p.harm(view, q))
}

// harm returns how bad a trick is for its target.
func (p *Player) harm(view sanguosha.View, q sanguosha.Question) float64 {
	switch q.Cause {
	case sanguosha.Duel, sanguosha.BarbarianInvasion, sanguosha.ArrowBarrage:
		return p.damageHarm(view, q)
	case sanguosha.Snatch, sanguosha.Dismantle:
		if view.Shown(q.Target).Has(sanguosha.Indulgence) && p.isFriend(view, view.Turn()) == p.isFriend(view, q.Target) {
			return -p.weight(nullifyDelay)
		}
		return p.weight(nullifyTheft)
	case sanguosha.BorrowedSword:
		return p.weight(nullifyTheft)
	case sanguosha.Lightning:
		if view.HP(q.Target) > 3 {
			return 0
		}
		return p.weight(nullifyDelay)
	case sanguosha.Indulgence:
		return p.weight(nullifyDelay)
	case sanguosha.BountifulHarvest:
		return float64(p.weight(nullifyGift) * -0.5)
	}
	return -p.weight(nullifyGift)
}

func (p *Player) damageHarm(view sanguosha.View, q sanguosha.Question) float64 {
	answer := sanguosha.Slash
	if q.Cause == sanguosha.ArrowBarrage {
		answer = sanguosha.Dodge
	}
	switch {
	case q.Target == view.Seat() && q.Cause != sanguosha.Duel && view.Hand().Has(answer):
		return 0
	case view.HP(q.Target) == 1:
		return p.weight(nullifyDamage) + p.weight(nullifyLethal)
	}
	return p.weight(nullifyDamage)
}
