package greedy

import "github.com/heurtune/heurtune/engine/sanguosha"

// stance says how far a Player takes each seat for a friend or an enemy.
type stance struct {
	// enmity runs from -1, for oneself and sure friends, to 1.
	enmity           bySeat
	enemies, friends sanguosha.Seats
}

// bySeat has a number for each seat. A mask on its subscript spares the bounds check.
type bySeat = [16]float64

func (p *Player) takeStance(view sanguosha.View) {
	if p.age != view.Age() {
		p.reconsider(view)
	}
}

// isFriend is for callers that have not taken a stance.
func (p *Player) isFriend(view sanguosha.View, seat int) bool {
	p.takeStance(view)
	return p.stance.friends.Has(seat)
}

func (p *Player) reconsider(view sanguosha.View) {
	p.age = view.Age()
	p.keepSurvey(view)
	if p.survey.unknown != 0 {
		p.guess(view)
	}
}

// flag compiles without a branch, which would be mispredicted half of the time.
func flag(b bool) sanguosha.Seats {
	if b {
		return 1
	}
	return 0
}

// guess places the unknown seats: at the mean enmity of the roles that they
// share, moved by how much more loyal each has been than they are on average.
func (p *Player) guess(view sanguosha.View) {
	known, s, w := &p.survey, &p.stance, p.weights
	usual := 0.0
	// Deeds tell nothing where the roles left are all alike.
	if known.least < known.most {
		usual = p.weighDeeds(view) / float64(known.hidden.count)
	}
	var enemies, friends sanguosha.Seats
	for _, seat := range known.hidden.all() {
		enmity := clamp(known.mean+float64(known.slope*(p.loyalty[seat&15]-usual)), known.least, known.most)
		s.enmity[seat&15] = enmity
		enemies |= flag(enmity > w.of[enemyAbove]) << (seat & 15)
		friends |= flag(-enmity > w.of[friendAbove]) << (seat & 15)
	}
	s.enemies, s.friends = s.enemies&^known.unknown|enemies, s.friends&^known.unknown|friends&^enemies
	// Without an enemy a player would wait for ever.
	if s.enemies == 0 && known.most > 0 {
		s.suspect(known.unknown, view.Seat())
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

func clamp(x, low, high float64) float64 { return min(max(x, low), high) }
