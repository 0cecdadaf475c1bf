package sanguosha

const (
	weapons          Kinds = 1<<(KylinBow+1) - 1<<Crossbow
	distanceChangers       = weapons&^(1<<Crossbow) | 1<<DefensiveHorse | 1<<OffensiveHorse
	// longestReach is that of a kylin bow on an offensive horse.
	longestReach = 6
)

// weapon returns KindCount for a seat that has none.
func (s *seat) weapon() Kind { return (s.worn&weapons | 1<<KindCount).First() }

// measureDistances brings all distances up to date with who is alive.
func (g *Game) measureDistances() {
	// The living are listed twice over, so that neighbours need no remainder.
	var ring [2 * MaxPlayers]Seats
	count, n := g.living.Count(), 0
	for rest := g.living; rest != 0; rest &= rest - 1 {
		ring[n], ring[n+count] = rest&-rest, rest&-rest
		n++
	}
	for place, own := range ring[:count] {
		s := &g.seats[own.First()]
		for steps := 1; steps <= longestReach; steps++ {
			away := min(steps, count/2)
			s.around[steps] = s.around[steps-1] | ring[place+away] | ring[place+count-away]
		}
		g.measureReach(s)
	}
}

// reequip brings distances up to date with the kinds that a seat put on or off.
func (g *Game) reequip(s *seat, changed Kinds) {
	if changed.Has(DefensiveHorse) {
		for rest := g.living; rest != 0; rest &= rest - 1 {
			g.measureReach(&g.seats[rest.First()])
		}
	} else if changed&distanceChangers != 0 {
		g.measureReach(s)
	}
}

func (g *Game) measureReach(s *seat) {
	// A defensive horse keeps its rider out of reach at the last step only.
	within := func(steps int) Seats { return s.around[steps-1] | s.around[steps]&^g.showing[DefensiveHorse] }
	stride := int(s.worn >> OffensiveHorse & 1)
	s.near, s.inRange = within(1+stride), within(max(1, s.weapon().Range())+stride)
}
