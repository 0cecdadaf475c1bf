package sanguosha

// slash resolves a slash, made of the given cards, against each of its targets.
func (g *Game) slash(user int, targets Seats, cards Cards) {
	var courses [MaxPlayers]course
	if g.rules.Generals {
		g.setCourses(user, targets, &courses)
	}
	for targets != 0 && !g.over {
		named := targets.From(user)
		targets &^= only(named)
		if target := named + int(courses[named].shift); g.living.Has(target) {
			g.record(user, named, attack)
			g.strike(user, target, cards, courses[named].unstoppable)
		}
	}
}

// course is what skills have done to a slash at one seat, before any target answers.
type course struct {
	shift       int8 // from that seat to the one that it strikes
	unstoppable bool
}

func (g *Game) setCourses(user int, targets Seats, courses *[MaxPlayers]course) {
	for rest := targets; rest != 0; rest &^= only(rest.From(user)) {
		named := rest.From(user)
		courses[named].shift = int8(g.redirect(user, named) - named)
	}
	for rest := targets; rest != 0; rest &^= only(rest.From(user)) {
		named := rest.From(user)
		courses[named].unstoppable = g.forbidsDodge(user, named+int(courses[named].shift))
	}
}

func (g *Game) strike(user, target int, cards Cards, unstoppable bool) {
	weapon := g.at(user).weapon()
	if weapon == DoubleSwords {
		g.crossSwords(user, target)
	}
	armoured := weapon != BlueSteelSword
	if s := g.at(target); s.worn.Has(RenwangShield) && armoured && cards.Red().Empty() {
		g.note("block", target, 0, s.shown.Of(RenwangShield))
		return
	}
	if unstoppable || !g.dodges(Slash, target, g.at(user).answers, armoured) || weapon == StoneAxe && g.forcesHit(user, target) {
		g.hit(user, target, weapon, cards)
	} else if weapon == GreenDragonBlade {
		g.slashOutOfTurn(GreenDragonBlade, user, target)
	}
}

// damageOf returns what a seat's slash or duel deals.
func (g *Game) damageOf(seat int) int { return 1 + int(g.at(seat).extraDamage) }

func (g *Game) hit(user, target int, weapon Kind, cards Cards) {
	s := g.at(target)
	switch weapon {
	case IceSword:
		if !s.belongings().Empty() && g.activates(user, IceSword, target) {
			g.strip(IceSword, user, target, s.belongings())
			g.strip(IceSword, user, target, s.belongings())
			return
		}
	case KylinBow:
		horses := s.shown.Of(DefensiveHorse).With(s.shown.Of(OffensiveHorse))
		if !horses.Empty() && g.activates(user, KylinBow, target) {
			g.strip(KylinBow, user, target, horses)
		}
	}
	g.hurt(target, damage{user, g.damageOf(user), cards})
}

// activates asks a seat whether it uses its equipment of this kind, if it has any.
func (g *Game) activates(seat int, kind Kind, target int) bool {
	card := g.at(seat).shown.Of(kind)
	if card.Empty() || g.ask(seat, Question{Activate, kind, target, card}).Empty() {
		return false
	}
	g.note("activate", seat, 0, card)
	return true
}

func (g *Game) crossSwords(user, target int) {
	if g.at(user).female == g.at(target).female || !g.activates(user, DoubleSwords, target) {
		return
	}
	if !g.giveUp(target, Question{Yield, DoubleSwords, target, g.at(target).hand}) {
		g.draw(user, 1)
	}
}

func (g *Game) forcesHit(user, target int) bool {
	s := g.at(user)
	axe := s.shown.Of(StoneAxe)
	price := g.ask(user, Question{ForceHit, StoneAxe, target, s.hand.With(s.shown.Equipment()).Without(axe)})
	if !price.Empty() {
		g.note("activate", user, 0, axe)
	}
	return g.spend("discard", user, price)
}

// slashOutOfTurn lets a seat slash the target beyond the limit of a play
// phase, and reports whether it did.
func (g *Game) slashOutOfTurn(cause Kind, seat, target int) bool {
	if g.allowing(Slash, only(target)) == 0 {
		return false
	}
	s, options := g.at(seat), g.usable(seat, Slash)
	if worn := options.Without(s.hand); !worn.Empty() {
		options = options.Without(worn).With(g.keepingInRange(seat, worn, only(target)))
	}
	giver, cards := g.askSlash(seat, Question{Respond, cause, target, options})
	if !cards.Empty() {
		g.launch(giver, seat, only(target), cards)
	}
	return !cards.Empty()
}

// launch makes the cards that a giver has offered the user's slash.
func (g *Game) launch(giver, user int, targets Seats, cards Cards) {
	g.lose(giver, cards)
	g.resolving = g.resolving.With(cards)
	g.note("respond", giver, targets, cards)
	g.afterLoss(giver)
	g.slash(user, targets, cards)
}
