package greedy

import "github.com/heurtune/heurtune/engine/sanguosha"

func (p *Player) worthHealing(view sanguosha.View) bool {
	limit := healHP
	if view.Seat() == view.Lord() {
		limit = healHPLord
	}
	return float64(view.HP(view.Seat())) <= p.weight(limit) || spare(view) > 0
}

// stakes returns what the viewer gains if each of some seats loses an HP.
func (p *Player) stakes(view sanguosha.View, seats sanguosha.Seats) (sum float64) {
	factors := [2]float64{1, p.weight(massLord)}
	for ; seats != 0; seats &= seats - 1 {
		seat := seats.First()
		stake := (1 + p.weight(massLowHP)/float64(view.HP(seat))) * factors[flag(seat == view.Lord())]
		sum += float64(stake * p.stance.enmity[seat&15])
	}
	return sum
}

func (p *Player) totalEnmity(view sanguosha.View) (sum float64) {
	for rest := view.Living(); rest != 0; rest &= rest - 1 {
		sum += p.stance.enmity[rest.First()&15]
	}
	return sum
}

func hurt(view sanguosha.View) (seats sanguosha.Seats) {
	for rest := view.Living(); rest != 0; rest &= rest - 1 {
		seats |= rest & -rest * flag(wounds(view, rest.First()) > 0)
	}
	return seats
}
