package greedy

import (
	"github.com/heurtune/heurtune/engine/sanguosha"
	"github.com/heurtune/heurtune/heuristics/sanguosha/internal/evaluator"
)

// survey holds what follows from the known roles, so it stays valid until a player dies.
type survey struct {
	living, unknown sanguosha.Seats
	// hidden lists the unknown seats, and sided those known to be on a side, dead or alive.
	hidden, sided seatList
	// side is 1 for a seat known to be with the lord, and -1 for a known rebel.
	// weighDeeds fills in the unknown seats.
	side bySeat
	// These sum up the enmities for the roles that the unknown seats share.
	mean, least, most float64
	// slope is the enmity that a unit of loyalty brings.
	slope float64
}

// seatList is quicker to go through than a set.
type seatList struct {
	seats [16]uint8
	count int
}

func (l *seatList) add(seat int) {
	l.seats[l.count&15] = uint8(seat)
	l.count++
}

func (l *seatList) all() []uint8 { return l.seats[:l.count&15] }

type byRole = evaluator.ByRole

var sideOfRole = byRole{sanguosha.Lord: 1, sanguosha.Loyalist: 1, sanguosha.Rebel: -1}

// keepSurvey brings the survey up to date with deaths.
func (p *Player) keepSurvey(view sanguosha.View) {
	if p.survey.living != view.Living() {
		p.takeSurvey(view)
	}
}

// takeSurvey also takes the stance towards the seats of known role.
func (p *Player) takeSurvey(view sanguosha.View) {
	known, s, me := &p.survey, &p.stance, view.Seat()
	known.living, known.unknown, known.hidden.count, known.sided.count = view.Living(), view.Masked(), 0, 0
	var enmities byRole
	var placed [len(enmities)]int
	var enemies, friends sanguosha.Seats
	p.rateRoles(view, &enmities)
	for rest := view.Seated() &^ known.unknown; rest != 0; rest &= rest - 1 {
		seat := rest.First()
		role := view.Role(seat)
		if role != sanguosha.Renegade {
			known.sided.add(seat)
		}
		placed[role] += int(known.living >> (seat & 15) & 1)
		known.side[seat&15], s.enmity[seat&15] = sideOfRole[role], enmities[role]
		enemies |= flag(enmities[role] > 0) << (seat & 15)
		friends |= flag(enmities[role] < 0) << (seat & 15)
	}
	s.enmity[me&15], s.enemies, s.friends = -1, enemies&known.living&^only(me), friends&known.living|only(me)
	if known.unknown != 0 {
		known.sumUp(view, &enmities, &placed)
	}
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

// sumUp gathers what a guess at the unknown seats starts from. It is given how
// many of the living are known to have each role.
func (s *survey) sumUp(view sanguosha.View, enmities *byRole, placed *[len(byRole{})]int) {
	for rest := s.unknown; rest != 0; rest &= rest - 1 {
		s.hidden.add(rest.First())
	}
	sum := 0.0
	s.least, s.most = 1, -1
	for role := sanguosha.Loyalist; role <= sanguosha.Renegade; role++ {
		if count := view.Alive(role) - placed[role]; count > 0 {
			sum += float64(float64(count) * enmities[role])
			s.least, s.most = min(s.least, enmities[role]), max(s.most, enmities[role])
		}
	}
	s.mean = sum / float64(s.hidden.count)
	s.slope = float64((enmities[sanguosha.Loyalist] - enmities[sanguosha.Rebel]) * 0.5)
}
