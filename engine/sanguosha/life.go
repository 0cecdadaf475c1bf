package sanguosha

// nobody is the source of lightning's damage.
const nobody = -1

func (g *Game) heal(seat int) {
	g.seats[seat].hp++
	g.note("heal", seat, 0, Cards{})
}

func (g *Game) damage(source, victim, amount int) {
	if g.over {
		return
	}
	s := &g.seats[victim]
	s.hp -= amount
	g.note("damage", victim, 0, Cards{})
	if s.hp <= 0 && !g.rescued(victim) {
		g.kill(source, victim)
	}
}

// rescued asks for peaches in seat order from the seat whose turn it is.
func (g *Game) rescued(victim int) bool {
	for rest := g.holders(Peach); rest != 0; {
		giver := rest.From(g.turn)
		question := Question{Topic: Rescue, Target: victim, Options: g.seats[giver].hand.Of(Peach)}
		if !g.giveUp("rescue", giver, only(victim), question) {
			rest &^= only(giver)
			continue
		}
		g.record(giver, victim, Deeds{Favours: 1})
		if g.heal(victim); g.seats[victim].hp > 0 {
			return true
		}
	}
	return false
}

func (g *Game) kill(killer, victim int) {
	s := &g.seats[victim]
	g.living &^= only(victim)
	g.alive[s.role]--
	g.age++
	g.note("die", victim, 0, Cards{})
	if g.winner = g.alive.winner(); g.winner != Unknown {
		g.over = true
		return
	}
	g.spend("discard", victim, s.hand.With(s.shown))
	g.measureDistances()
	switch {
	case killer == nobody:
	case s.role == Rebel:
		g.draw(killer, 3)
	case s.role == Loyalist && killer == g.lord:
		lord := &g.seats[killer]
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
