package sanguosha

const (
	weapons          Kinds = 1<<(KylinBow+1) - 1<<Crossbow
	distanceChangers       = weapons&^(1<<Crossbow) | 1<<DefensiveHorse | 1<<OffensiveHorse
)

// weapon returns KindCount for a seat that has none.
func (s *seat) weapon() Kind { return (s.worn&weapons | 1<<KindCount).First() }

// measureDistances brings near and inRange up to date with deaths and equipment.
func (g *Game) measureDistances() {
	// The living are listed twice over, so that neighbours need no remainder.
	var ring [2 * MaxPlayers]Seats
	count, n := g.living.Count(), 0
	for rest := g.living; rest != 0; rest &= rest - 1 {
		ring[n], ring[n+count] = rest&-rest, rest&-rest
		n++
	}
	guarded := g.showing[DefensiveHorse]
	for place, own := range ring[:count] {
		// around has the seats up to so many steps away.
		var around [8]Seats
		for step := 1; step <= count/2; step++ {
			around[step] = around[step-1] | ring[place+step] | ring[place+count-step]
		}
		// A defensive horse keeps its rider out of reach at the last step only.
		within := func(steps int) Seats { return around[min(steps-1, count/2)] | around[min(steps, count/2)]&^guarded }
		s := &g.seats[own.From(0)]
		stride := int(s.worn >> OffensiveHorse & 1)
		s.near, s.inRange = within(1+stride), within(max(1, s.weapon().Range())+stride)
	}
}
