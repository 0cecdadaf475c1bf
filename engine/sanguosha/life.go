package sanguosha

// nobody is the source of lightning's damage. No set of seats has it.
const nobody = -1

// damage is what a victim takes, from whom, and by which cards.
type damage struct {
	source, amount int
	cards          Cards
}

// heal stops at the seat's maximum.
func (g *Game) heal(seat, amount int) {
	if s := g.at(seat); s.hp < s.maxHP {
		s.hp = min(s.hp+amount, s.maxHP)
		g.note("heal", seat, 0, Cards{})
	}
}

// wounded returns the living seats below their maximum.
func (g *Game) wounded() Seats {
	return g.where(g.living, func(s *seat) bool { return s.hp < s.maxHP })
}

// hurt deals damage. The dead are no source.
func (g *Game) hurt(victim int, d damage) {
	if g.over {
		return
	}
	if !g.living.Has(d.source) {
		d.source = nobody
	}
	s := g.at(victim)
	s.hp -= d.amount
	if g.note("damage", victim, 0, Cards{}); s.hp <= 0 {
		g.faceDeath(d.source, victim)
	}
	if s.skilled() {
		g.afterDamage(victim, d)
	}
}

// loseHP costs a seat 1 HP, which is no damage.
func (g *Game) loseHP(seat int) {
	g.at(seat).hp--
	if g.note("lose_hp", seat, 0, Cards{}); g.at(seat).hp <= 0 {
		g.faceDeath(nobody, seat)
	}
}

func (g *Game) faceDeath(killer, victim int) {
	if !g.rescued(victim) {
		g.kill(killer, victim)
	}
}

// rescued asks for peaches in seat order from the seat whose turn it is.
func (g *Game) rescued(victim int) bool {
	for rest := g.where(g.living, func(s *seat) bool { return (s.held | s.converts).Has(Peach) }); rest != 0; {
		giver := rest.From(g.turn)
		if !g.giveUpAs(Peach, giver, Question{Topic: Rescue, Target: victim, Options: g.usable(giver, Peach)}) {
			rest &^= only(giver)
			continue
		}
		g.record(giver, victim, favour)
		if g.heal(victim, g.healingOf(giver, victim)); g.at(victim).hp > 0 {
			return true
		}
	}
	return false
}

func (g *Game) kill(killer, victim int) {
	s := g.at(victim)
	g.living &^= only(victim)
	s.forgetSkills()
	s.extraDamage = 0
	g.alive[s.role]--
	g.age++
	g.note("die", victim, 0, Cards{})
	if g.winner = g.alive.winner(); g.winner != Unknown {
		g.over = true
		return
	}
	g.spend("discard", victim, s.hand.With(s.shown).With(s.disguised))
	g.measureDistances()
	switch {
	case killer == nobody:
	case s.role == Rebel:
		g.draw(killer, 3)
	case s.role == Loyalist && killer == g.lord:
		lord := g.at(killer)
		g.spend("discard", killer, lord.hand.With(lord.shown.Equipment()))
	}
}

// winner returns the side that has won when these players are alive, if any.
func (c census) winner() Role {
	switch {
	case c == census{Renegade: 1}:
		return Renegade
	case c[Lord] == 0:
		return Rebel
	case c[Rebel]+c[Renegade] == 0:
		return Lord
	}
	return Unknown
}
