package sanguosha

// Each function here calls one hook of a seat's skills. They are too large to be
// inlined, so the busiest rules first ask whether the seat is skilled.

func (s *seat) skilled() bool { return s.skillSet != 0 }

func (g *Game) startPhase() {
	for _, k := range g.at(g.turn).skills {
		if k.startPhase != nil {
			k.startPhase(holder{g, k, g.turn})
		}
	}
}

func (g *Game) endPhase() {
	for _, k := range g.at(g.turn).skills {
		if k.endPhase != nil {
			k.endPhase(holder{g, k, g.turn})
		}
	}
}

func (g *Game) cardsToDraw(count int) int {
	for _, k := range g.at(g.turn).skills {
		if k.drawPhase != nil {
			count = k.drawPhase(holder{g, k, g.turn}, count)
		}
	}
	return count
}

func (g *Game) skipsDiscard() bool {
	for _, k := range g.at(g.turn).skills {
		if k.skipsDiscard != nil && k.skipsDiscard(holder{g, k, g.turn}) {
			return true
		}
	}
	return false
}

// allowing returns those of some seats that a card of this kind may target.
func (g *Game) allowing(kind Kind, seats Seats) Seats {
	if seats&g.shunners != 0 {
		seats &^= g.shunning(kind)
	}
	return seats
}

func (g *Game) shunning(kind Kind) (seats Seats) {
	for rest := g.shunners; rest != 0; rest &= rest - 1 {
		for _, k := range g.at(rest.First()).skills {
			if k.shuns != nil && k.shuns(holder{g, k, rest.First()}).Has(kind) {
				seats |= rest & -rest
			}
		}
	}
	return seats
}

// healingOf returns what a giver's peach heals a dying seat.
func (g *Game) healingOf(giver, seat int) (amount int) {
	for _, k := range g.at(seat).skills {
		if k.extraHealing != nil {
			amount += k.extraHealing(holder{g, k, seat}, giver)
		}
	}
	return 1 + amount
}

func (g *Game) redirect(user, target int) int {
	for _, k := range g.at(target).skills {
		if k.redirect != nil {
			return k.redirect(holder{g, k, target}, user)
		}
	}
	return target
}

func (g *Game) forbidsDodge(user, target int) bool {
	for _, k := range g.at(user).skills {
		if k.forbidsDodge != nil && k.forbidsDodge(holder{g, k, user}, target) {
			return true
		}
	}
	return false
}

func (g *Game) findDodge(seat int) bool {
	for _, k := range g.at(seat).skills {
		if k.findDodge != nil && k.findDodge(holder{g, k, seat}) {
			return true
		}
	}
	return false
}

func (g *Game) findSlash(seat, target int) (giver int, cards Cards) {
	for _, k := range g.at(seat).skills {
		if k.findSlash != nil && cards.Empty() {
			giver, cards = k.findSlash(holder{g, k, seat}, target)
		}
	}
	return giver, cards
}

// reviseJudgement goes round the table, and returns the card that counts.
func (g *Game) reviseJudgement(j judgement) Cards {
	for rest := g.living; rest != 0; rest &^= only(rest.From(g.turn)) {
		for _, k := range g.at(rest.From(g.turn)).skills {
			if k.replaceJudgement != nil {
				j.card = k.replaceJudgement(holder{g, k, rest.From(g.turn)}, j)
			}
		}
	}
	for _, k := range g.at(j.seat).skills {
		if k.afterJudgement != nil {
			k.afterJudgement(holder{g, k, j.seat}, j.card)
		}
	}
	return j.card
}

func (g *Game) afterDamage(victim int, d damage) {
	for _, k := range g.at(victim).skills {
		if k.afterDamage != nil {
			k.afterDamage(holder{g, k, victim}, d)
		}
	}
}

// afterLoss tells a seat's skills what it has lost since the last call. The
// cards must have arrived where they were going.
func (g *Game) afterLoss(seat int) {
	if g.at(seat).skilled() {
		g.tellLoss(seat)
	}
}

func (g *Game) tellLoss(seat int) {
	s := g.at(seat)
	left := s.gained - int32(s.handSize)
	lost := loss{int(left - s.toldLeft), int(s.lostEquipment)}
	s.toldLeft, s.lostEquipment = left, 0
	for _, k := range s.skills {
		if k.afterLoss != nil {
			k.afterLoss(holder{g, k, seat}, lost)
		}
	}
}

func (g *Game) afterTrick(seat int) {
	for _, k := range g.at(seat).skills {
		if k.afterTrick != nil {
			k.afterTrick(holder{g, k, seat})
		}
	}
}
