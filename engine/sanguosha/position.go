package sanguosha

// Position is all that one seat knows of a game, as plain data.
type Position struct {
	Rules   Rules
	Viewer  int
	Turn    int
	Round   int  // from 1
	Slashed bool // in this play phase
	// gaveUpSlash says that the seat whose turn it is has answered a call with a slash in this turn.
	gaveUpSlash bool
	// Uses is [View.Uses] for the seat whose turn it is, in the order of [General.Skills].
	Uses [mostSkills]uint8
	// Unmasked has the seats whose roles the viewer knows though the rules hide
	// them. Play unmasks nobody, but a person at a real table may be sure.
	Unmasked Seats
	// Discards are those since the last reshuffle, and any card being resolved.
	Discards Cards
	Seats    [MaxPlayers]Seat
}

// Seat is what the viewer of a Position knows of one player.
type Seat struct {
	Role         Role
	General      General
	Dead, Female bool
	HP, HandSize int
	// Hand has the cards that the viewer knows to be in this hand.
	Hand Cards
	// Shown has the equipment and the delayed tricks, of which lightning is
	// judged first if LightningFirst is set.
	Shown          Cards
	LightningFirst bool
	// AsIndulgence is a card that a skill has made this seat's indulgence.
	AsIndulgence Cards
	// Deeds is what this player has done to each seat.
	Deeds [MaxPlayers]Deeds
	// passed is [View.Passed] for a slash, a dodge and a peach.
	passed [Peach + 1]int
}

// Position returns a copy of all that the viewer knows.
func (v View) Position() Position {
	g := v.game
	p := Position{
		Rules: g.rules, Viewer: v.seat, Turn: g.turn, Round: g.round,
		Slashed: g.slashes > 0, Unmasked: g.at(v.seat).unmasked, Discards: g.discards.With(g.resolving),
		gaveUpSlash: g.gaveUpSlash, Uses: g.uses,
	}
	for i := range g.rules.Players {
		s := g.at(i)
		p.Seats[i] = Seat{
			Role: v.Role(i), Dead: !g.living.Has(i), Female: s.female, HP: s.hp, HandSize: s.handSize,
			Hand: v.Known(i), Shown: s.shown, LightningFirst: s.lightningFirst,
			General: s.general, AsIndulgence: s.disguised, passed: [...]int{v.Passed(i, Slash), v.Passed(i, Dodge), v.Passed(i, Peach)},
		}
		for target := range MaxPlayers {
			p.Seats[i].Deeds[target] = v.Deeds(i, target)
		}
	}
	return p
}

// Suppose sets up a game that agrees with a possible position, in which the
// caller has replaced each Unknown role with a guess. The seed deals the cards
// that the viewer cannot place, and decides all later chance.
func (g *Game) Suppose(p *Position, seed uint64) {
	g.reset(p.Rules, seed)
	g.turn, g.round, g.discards = p.Turn, p.Round, p.Discards
	g.at(p.Viewer).unmasked = p.Unmasked
	if g.gaveUpSlash = p.gaveUpSlash; p.Slashed {
		g.slashes = 1
	}
	unseen := p.Rules.Deck().Without(p.Discards)
	for i := range p.Rules.Players {
		known := &p.Seats[i]
		g.seatAs(i, known)
		g.at(p.Viewer).knows = g.at(p.Viewer).knows.With(known.Hand)
		unseen = unseen.Without(known.Hand).Without(known.Shown).Without(known.AsIndulgence)
	}
	for _, k := range g.at(g.turn).skills {
		holder{g, k, g.turn}.count(int(p.Uses[k.slot]))
	}
	g.maskRoles()
	g.measureDistances()
	g.shuffle(unseen)
	for i := range p.Rules.Players {
		g.deliver(i, p.Seats[i].HandSize-g.at(i).handSize)
	}
	g.findSkillActions()
}

func (g *Game) seatAs(i int, known *Seat) {
	s := g.at(i)
	s.role = known.Role
	g.seatGeneral(i, known.General, known.Female)
	s.hp, s.lightningFirst = known.HP, known.LightningFirst
	for card := range known.Shown.All() {
		g.show(i, card)
	}
	if !known.AsIndulgence.Empty() {
		g.disguise(i, known.AsIndulgence)
	}
	for target, deeds := range known.Deeds {
		pair := pairOf(i, target)
		g.deeds[attack][pair], g.deeds[hindrance][pair], g.deeds[favour][pair] = deeds.Attacks, deeds.Hindrances, deeds.Favours
	}
	for kind, count := range known.passed {
		s.passedAt[kind] = int32(min(count, known.HandSize))
	}
	for card := range known.Hand.All() {
		g.add(i, card)
	}
	if known.Role == Lord {
		g.lord = i
	}
	if known.Dead {
		s.forgetSkills()
		return
	}
	g.living |= only(i)
	g.alive[known.Role]++
}
