package greedy

import "github.com/heurtune/heurtune/engine/sanguosha"

// stance is what a Player makes of the others.
type stance struct {
	age  int // of the view that the rest was drawn from
	lord int
	// enmity runs from -1, for oneself and sure friends, to 1.
	enmity           [sanguosha.MaxPlayers]float64
	enemies, friends sanguosha.Seats
}

// byRole has a number for each role.
type byRole [sanguosha.Renegade + 1]float64

func (p *Player) takeStance(view sanguosha.View) {
	if p.stance.age != view.Age() {
		p.reconsider(view)
	}
}

func (p *Player) reconsider(view sanguosha.View) {
	s, me := &p.stance, view.Seat()
	s.age, s.enemies, s.friends = view.Age(), 0, only(me)
	var enmities byRole
	var unknown sanguosha.Seats
	p.rateRoles(view, &enmities)
	for rest := view.Living(); rest != 0; rest &= rest - 1 {
		switch seat := rest.From(0); view.Role(seat) {
		case sanguosha.Unknown:
			unknown |= only(seat)
		case sanguosha.Lord:
			s.lord = seat
			fallthrough
		default:
			s.classify(seat, enmities[view.Role(seat)], 0, 0)
		}
	}
	s.enmity[me], s.enemies = -1, s.enemies&^only(me)
	if unknown != 0 {
		p.guess(view, unknown, &enmities)
	}
}

func (s *stance) classify(seat int, enmity, enemyAbove, friendAbove float64) {
	s.enmity[seat] = enmity
	enemy := flag(enmity > enemyAbove)
	s.enemies |= enemy << (seat & 15)
	s.friends |= flag(-enmity > friendAbove) &^ enemy << (seat & 15)
}

// flag compiles without a branch, which would be mispredicted half of the time.
func flag(b bool) sanguosha.Seats {
	if b {
		return 1
	}
	return 0
}

// rateRoles gives the viewer's enmity for each role.
func (p *Player) rateRoles(view sanguosha.View, enmities *byRole) {
	const lord, loyalist, rebel, renegade = sanguosha.Lord, sanguosha.Loyalist, sanguosha.Rebel, sanguosha.Renegade
	rebels, own := view.Alive(rebel), view.Role(view.Seat())
	switch {
	case own == rebel:
		*enmities = byRole{lord: 1, loyalist: 1, rebel: -1, renegade: p.weight(renegadeEnmity)}
	case own != renegade && rebels > 0:
		*enmities = byRole{lord: -1, loyalist: -1, rebel: 1, renegade: p.weight(renegadeEnmity)}
	case own != renegade:
		*enmities = byRole{lord: -1, loyalist: -1, rebel: 1, renegade: 1}
	// A renegade needs the lord alive until they are alone, and wears down
	// whichever side is ahead.
	case view.Living().Count() == 2:
		*enmities = byRole{lord: 1}
	case rebels == 0:
		*enmities = byRole{lord: -1, loyalist: 1, renegade: 1}
	case float64(rebels-view.Alive(loyalist)) > p.weight(renegadeBalance) || view.Alive(loyalist) == 0:
		*enmities = byRole{lord: -1, rebel: 1}
	default:
		*enmities = byRole{lord: -1, loyalist: 1}
	}
}

// guess places the unknown seats: at the mean enmity of the roles that they
// share, moved by how much more loyal each has been than they are on average.
func (p *Player) guess(view sanguosha.View, unknown sanguosha.Seats, enmities *byRole) {
	mean, least, most := spread(view, unknown, enmities)
	loyalty := p.Loyalties(view)
	usual := 0.0
	for rest := unknown; rest != 0; rest &= rest - 1 {
		usual += loyalty[rest.From(0)]
	}
	usual /= float64(unknown.Count())
	slope := float64((enmities[sanguosha.Loyalist] - enmities[sanguosha.Rebel]) * 0.5)
	for rest := unknown; rest != 0; rest &= rest - 1 {
		seat := rest.From(0)
		enmity := clamp(mean+float64(slope*(loyalty[seat]-usual)), least, most)
		p.stance.classify(seat, enmity, p.weight(enemyAbove), p.weight(friendAbove))
	}
	// Without an enemy a player would wait for ever.
	if p.stance.enemies == 0 && most > 0 {
		p.stance.suspect(unknown, view.Seat())
	}
}

// suspect makes an enemy of the seat with the most enmity; of equals, the next to play.
func (s *stance) suspect(seats sanguosha.Seats, me int) {
	worst := seats.From(me)
	for ; seats != 0; seats &^= only(seats.From(me)) {
		if seat := seats.From(me); s.enmity[seat] > s.enmity[worst] {
			worst = seat
		}
	}
	s.enemies, s.friends = only(worst), s.friends&^only(worst)
}

// spread sums up the enmities for the roles that the unknown seats share.
func spread(view sanguosha.View, unknown sanguosha.Seats, enmities *byRole) (mean, least, most float64) {
	var placed [len(enmities)]int
	for rest := view.Living() &^ unknown; rest != 0; rest &= rest - 1 {
		placed[view.Role(rest.From(0))]++
	}
	least, most = 1, -1
	for role := sanguosha.Loyalist; role <= sanguosha.Renegade; role++ {
		if count := view.Alive(role) - placed[role]; count > 0 {
			mean += float64(float64(count) * enmities[role])
			least, most = min(least, enmities[role]), max(most, enmities[role])
		}
	}
	return mean / float64(unknown.Count()), least, most
}

func clamp(x, low, high float64) float64 { return min(max(x, low), high) }
