package greedy

import "github.com/heurtune/heurtune/engine/sanguosha"

// propose returns the best way to play a playable kind of card, or the zero
// Action to hold it back.
func (p *Player) propose(view sanguosha.View, kind sanguosha.Kind) sanguosha.Action {
	var targets sanguosha.Seats
	victim, willing := 0, false
	// A switch that names every kind compiles to one jump, which is mispredicted at most once.
	switch kind {
	case sanguosha.Slash:
		return p.slash(view)
	case sanguosha.Duel:
		targets = p.duelTarget(view)
	case sanguosha.Snatch, sanguosha.Dismantle:
		targets = p.robTarget(view, view.Targets(kind))
	case sanguosha.Indulgence:
		targets = p.bestTarget(view, indulgenceAim, view.Targets(kind)&p.stance.enemies)
	case sanguosha.BorrowedSword:
		targets, victim = p.swordTargets(view)
	case sanguosha.ExNihilo:
		willing = true
	case sanguosha.Peach:
		willing = p.worthHealing(view)
	case sanguosha.BarbarianInvasion, sanguosha.ArrowBarrage:
		willing = p.stakes(view, view.Living()&^only(view.Seat())) >= p.weight(massMargin)
	case sanguosha.PeachGarden:
		willing = -p.stakes(view, hurt(view)) > p.weight(gardenMargin)
	case sanguosha.BountifulHarvest:
		willing = -p.totalEnmity(view) >= p.weight(harvestMargin)
	case sanguosha.Lightning:
		willing = p.totalEnmity(view) > p.weight(lightningMargin)
	case sanguosha.Crossbow, sanguosha.DoubleSwords, sanguosha.BlueSteelSword, sanguosha.IceSword, sanguosha.GreenDragonBlade,
		sanguosha.SerpentSpear, sanguosha.StoneAxe, sanguosha.Halberd, sanguosha.KylinBow,
		sanguosha.EightTrigrams, sanguosha.RenwangShield, sanguosha.DefensiveHorse, sanguosha.OffensiveHorse:
		worn := view.Shown(view.Seat()).Rivals(kind)
		if willing = worn.Empty(); !willing {
			values := p.useValues(view)
			willing = values[kind] > values[worn.First().Kind()]
		}
	}
	if !willing && targets == 0 {
		return sanguosha.Action{}
	}
	return sanguosha.Action{Cards: view.Hand().Of(kind).Lowest(), Kind: kind, Targets: targets, Victim: victim}
}

func (p *Player) slash(view sanguosha.View) sanguosha.Action {
	enemies := view.InRange(view.Seat()) & p.stance.enemies
	if enemies == 0 {
		return sanguosha.Action{}
	}
	slashes := view.Hand().Of(sanguosha.Slash)
	cards := slashes
	if slashes.Empty() {
		cards = p.spearPair(view, spare(view) >= 2)
	}
	immune := shielded(view)
	enemies &^= immune & -flag(cards.Red().Empty())
	if enemies == 0 || cards.Empty() {
		return sanguosha.Action{}
	}
	targets := p.bestTarget(view, slashAim, enemies)
	if !slashes.Empty() {
		target := targets.First()
		if p.times(slashCaution, view.HandSize(target)) > float64(view.HP(target)) && slashes == slashes.Lowest() && spare(view) <= 0 {
			return sanguosha.Action{}
		}
		cards = slashesFor(slashes, immune&targets != 0).Lowest()
	}
	if view.Worn(view.Seat()).Has(sanguosha.Halberd) && view.HandSize(view.Seat()) == 1 {
		targets = p.widen(view, targets, enemies)
	}
	return sanguosha.Action{Cards: cards, Targets: targets}
}

// widen adds the further targets that a halberd allows.
func (p *Player) widen(view sanguosha.View, targets, enemies sanguosha.Seats) sanguosha.Seats {
	for targets != enemies && targets.Count() < 3 {
		targets |= p.bestTarget(view, slashAim, enemies&^targets)
	}
	return targets
}

// shielded returns the seats on which the viewer's black slashes have no effect.
func shielded(view sanguosha.View) sanguosha.Seats {
	return view.Showing(sanguosha.RenwangShield) & (flag(view.Worn(view.Seat()).Has(sanguosha.BlueSteelSword)) - 1)
}

// slashesFor leaves only the red slashes if the target calls for one and there are any.
// Otherwise the lowest is black if any is.
func slashesFor(slashes sanguosha.Cards, needsRed bool) sanguosha.Cards {
	if red := slashes.Red(); needsRed && !red.Empty() {
		return red
	}
	return slashes
}

// spearPair returns the two hand cards to make a slash of, if the price is right.
func (p *Player) spearPair(view sanguosha.View, atAnyPrice bool) sanguosha.Cards {
	if pair, price := p.cheapestPair(view, view.Hand()); atAnyPrice || price <= p.weight(spearPrice) {
		return pair
	}
	return sanguosha.Cards{}
}

func (p *Player) duelTarget(view sanguosha.View) sanguosha.Seats {
	var beatable sanguosha.Seats
	slashes, hp := float64(view.Hand().Of(sanguosha.Slash).Count()), view.HP(view.Seat())
	for rest := p.stance.enemies; rest != 0; rest &= rest - 1 {
		seat := rest.First()
		lead := slashes - p.times(duelCaution, view.HandSize(seat)) + p.times(duelHPLead, hp-view.HP(seat))
		beatable |= rest & -rest * flag(lead >= p.weight(duelMargin))
	}
	return p.bestTarget(view, duelAim, beatable)
}

func (p *Player) robTarget(view sanguosha.View, targets sanguosha.Seats) sanguosha.Seats {
	enemies, friends := targets&p.stance.enemies, targets&p.relievable(view)
	// A target has some card, which may be no more than a delayed trick.
	for rest := enemies & (view.Showing(sanguosha.Indulgence) | view.Showing(sanguosha.Lightning)); rest != 0; rest &= rest - 1 {
		seat := rest.First()
		enemies &^= rest & -rest * flag(view.HandSize(seat)|int(view.Worn(seat)>>sanguosha.Crossbow) == 0)
	}
	if friends == 0 {
		return p.bestTarget(view, robAim, enemies)
	}
	if enemy, score := p.compare(view, robAim, enemies); score >= p.weight(robRelief) {
		return enemy
	}
	return only(friends.From(view.Seat()))
}

// relievable returns the friends that an indulgence awaits.
func (p *Player) relievable(view sanguosha.View) sanguosha.Seats {
	return p.stance.friends & view.Showing(sanguosha.Indulgence)
}

// swordTargets sets an enemy on another player who is no friend. Failing that,
// it goes for the weapon of an enemy who is unlikely to have a slash.
func (p *Player) swordTargets(view sanguosha.View) (holder sanguosha.Seats, victim int) {
	for rest := view.Targets(sanguosha.BorrowedSword) & p.stance.enemies; rest != 0; {
		seat := rest.From(view.Seat())
		rest &^= only(seat)
		if others := view.InRange(seat) &^ p.stance.friends; others != 0 {
			return only(seat), p.bestTarget(view, slashAim, others).First()
		}
		if holder == 0 && float64(view.HandSize(seat)) <= p.weight(borrowHand) {
			holder, victim = only(seat), healthiest(view, view.InRange(seat))
		}
	}
	return holder, victim
}

func healthiest(view sanguosha.View, seats sanguosha.Seats) int {
	best := seats.First()
	for ; seats != 0; seats &= seats - 1 {
		if view.HP(seats.First()) > view.HP(best) {
			best = seats.First()
		}
	}
	return best
}
