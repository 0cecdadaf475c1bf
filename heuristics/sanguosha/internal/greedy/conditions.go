package greedy

import "github.com/heurtune/heurtune/engine/sanguosha"

// worthPlaying decides on a card that takes no target.
func (p *Player) worthPlaying(view sanguosha.View, kind sanguosha.Kind) bool {
	switch kind {
	case sanguosha.ExNihilo:
		return true
	case sanguosha.Peach:
		return p.worthHealing(view)
	case sanguosha.BarbarianInvasion, sanguosha.ArrowBarrage:
		return p.stakes(view, view.Living()&^only(view.Seat())) >= p.weight(massMargin)
	case sanguosha.PeachGarden:
		return -p.stakes(view, hurt(view)) > p.weight(gardenMargin)
	case sanguosha.BountifulHarvest:
		return -p.totalEnmity(view) >= p.weight(harvestMargin)
	case sanguosha.Lightning:
		return p.totalEnmity(view) > p.weight(lightningMargin)
	}
	worn := view.Shown(view.Seat()).Rivals(kind)
	return worn.Empty() || p.useValue(view, kind) > p.useValue(view, worn.First().Kind())
}

func (p *Player) worthHealing(view sanguosha.View) bool {
	limit := healHP
	if view.Seat() == p.stance.lord {
		limit = healHPLord
	}
	return float64(view.HP(view.Seat())) <= p.weight(limit) || spare(view) > 0
}

// stakes returns what the viewer gains if each of some seats loses an HP.
func (p *Player) stakes(view sanguosha.View, seats sanguosha.Seats) (sum float64) {
	for ; seats != 0; seats &= seats - 1 {
		seat := seats.First()
		stake := 1 + p.weight(massLowHP)/float64(view.HP(seat))
		if seat == p.stance.lord {
			stake *= p.weight(massLord)
		}
		sum += float64(stake * p.stance.enmity[seat])
	}
	return sum
}

func (p *Player) totalEnmity(view sanguosha.View) (sum float64) {
	for rest := view.Living(); rest != 0; rest &= rest - 1 {
		sum += p.stance.enmity[rest.First()]
	}
	return sum
}

func hurt(view sanguosha.View) (seats sanguosha.Seats) {
	for rest := view.Living(); rest != 0; rest &= rest - 1 {
		if wounds(view, rest.First()) > 0 {
			seats |= rest & -rest
		}
	}
	return seats
}
