package sanguosha

// ability is a skill that is an action of the play phase.
type ability struct {
	once bool // in a phase
	// An Action has from least to most cards, which perform gets still unpaid.
	least, most int
	handOnly    bool
	// targets has the seats of which an Action names one, and victims those of
	// which it then names a second. Either is nil if it names none.
	targets func(h holder) Seats
	victims func(h holder, target int) Seats
	perform func(h holder, a Action)
}

// anyNumber is more cards than there are.
const anyNumber = int(Unseen)

func (a *ability) payable(s *seat) Cards {
	switch {
	case a.most == 0:
		return Cards{}
	case a.handOnly:
		return s.hand
	}
	return s.hand.With(s.shown.Equipment())
}

// Abilities returns the skills that the viewer may use now as an [Action].
func (v View) Abilities() Skills {
	if v.seat != v.game.turn {
		return 0
	}
	return v.game.abilities
}

// findSkillActions prepares the next decision of the play phase for a seat that may have skills.
func (g *Game) findSkillActions() {
	s, converted := g.at(g.turn), Kinds(0)
	g.abilities = 0
	for _, k := range s.skills {
		h, a := holder{g, k, g.turn}, k.ability
		if a != nil && (!a.once || h.used() == 0) && a.payable(s).Count() >= a.least && (a.targets == nil || a.targets(h) != 0) {
			g.abilities |= 1 << k.id
		}
	}
	for rest := s.converts &^ s.held &^ onlyResponses; rest != 0; rest &= rest - 1 {
		if !g.usable(g.turn, rest.First()).Empty() {
			converted |= rest & -rest
		}
	}
	g.playable = (s.inHand() | converted) &^ g.barred(s)
}

func (g *Game) useAbility(skill Skill, action Action) {
	if !g.abilities.has(skill) {
		panic(foul{g.turn, action.Cards})
	}
	h := holder{g, allSkills[skill], g.turn}
	a, cards := h.skill.ability, action.Cards.Count()
	if cards < a.least || cards > a.most || !action.Cards.within(a.payable(h.own())) || !g.canAim(action) {
		panic(foul{g.turn, action.Cards})
	}
	if g.moves++; a.once {
		h.count(1)
	}
	h.announce(action.Targets)
	a.perform(h, action)
	g.settle()
}

// abilityActions lists each choice of one card or of two. Where any number will
// do, it lists each card alone, the whole hand, and all that the viewer has.
func (v View) abilityActions(into []Action, skill Skill) []Action {
	a, action := allSkills[skill].ability, Action{Kind: skill.Kind()}
	payable := v.Usable(action.Kind)
	switch a.least {
	case 0:
		return v.aim(into, action)
	case 2:
		return v.pairs(into, action.Kind, payable)
	}
	for card := range v.choices(payable).All() {
		action.Cards = card.Set()
		into = v.aim(into, action)
	}
	for _, cards := range [...]Cards{v.Hand(), payable} {
		if a.most == anyNumber && cards.Count() > 1 && cards != action.Cards {
			action.Cards = cards
			into = v.aim(into, action)
		}
	}
	return into
}
