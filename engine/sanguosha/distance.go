package sanguosha

const (
	weapons Kinds = 1<<(KylinBow+1) - 1<<Crossbow
	// longestReach is a kylin bow's 5, plus 1 for an offensive horse and 1 for a skill.
	longestReach = 7
)

// extraRanges has what each weapon adds to a range of 1.
var extraRanges = func() (extra [32]uint8) {
	for kind := Crossbow; kind <= KylinBow; kind++ {
		extra[kind] = weaponRanges[kind] - 1
	}
	return extra
}()

// Weapon returns the set's first weapon, or KindCount if it has none.
func (s Kinds) Weapon() Kind { return (s&weapons | 1<<KindCount).First() }

func (s *seat) weapon() Kind { return s.worn.Weapon() }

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
		s, all := g.at(own.First()), g.living&^own
		s.around = [...]Seats{0, all, all, all, all, all, all, all}
		for steps := 1; steps < count/2; steps++ {
			s.around[steps] = s.around[steps-1] | ring[place+steps] | ring[place+count-steps]
		}
		s.attack = s.reach(s.worn)
	}
}

// reach is the seats within some distance. A defensive horse adds 1 to the distance
// to its rider, so outer has all of them, and inner those that no horse can save.
type reach struct{ inner, outer Seats }

// past returns the seats in reach, given those that ride a defensive horse.
func (r reach) past(horses Seats) Seats { return r.inner | r.outer&^horses }

func (g *Game) inRange(seat int) Seats { return g.at(seat).attack.past(g.showing[DefensiveHorse]) }

// reach returns the attack range with this equipment.
func (s *seat) reach(worn Kinds) reach { return s.beyond(int(extraRanges[worn.Weapon()&31]), worn) }

// beyond returns the reach of a range of 1+extra, which an offensive horse or a skill lengthens.
func (s *seat) beyond(extra int, worn Kinds) reach {
	steps := extra + int(worn>>OffensiveHorse&1) + int(s.stride)
	return reach{s.around[steps], s.around[steps+1]}
}

// keepingInRange returns each of the pieces of equipment that a seat could give up
// and still reach one of the targets.
func (g *Game) keepingInRange(seat int, pieces Cards, targets Seats) (spare Cards) {
	s := g.at(seat)
	for piece := range pieces.All() {
		if s.reach(s.worn&^piece.Kind().bit()).past(g.showing[DefensiveHorse])&targets != 0 {
			spare = spare.With(piece.Set())
		}
	}
	return spare
}

// Reach returns what [View.InRange] would be if the seat wore these kinds, and
// the seats in horses rode a defensive horse.
func (v View) Reach(seat int, worn Kinds, horses Seats) Seats {
	return v.game.at(seat).reach(worn).past(horses)
}
