package greedy

import "github.com/heurtune/heurtune/engine/sanguosha"

// loyaltyOfRole is the side that a known role is on.
var loyaltyOfRole = byRole{sanguosha.Lord: 1, sanguosha.Loyalist: 1, sanguosha.Rebel: -1}

// Loyalties returns, for each seat of unknown role, how much its deeds speak
// for the lord's side. Deeds to players of known role count in full, and those
// to the others as far as their own deeds give them away.
func (p *Player) Loyalties(view sanguosha.View) (loyalty [sanguosha.MaxPlayers]float64) {
	var direct [sanguosha.MaxPlayers]float64
	var unknown sanguosha.Seats
	for rest := view.Living(); rest != 0; rest &= rest - 1 {
		if view.Role(rest.From(0)) == sanguosha.Unknown {
			unknown |= rest & -rest
		}
	}
	for targets := view.Seated() &^ unknown; targets != 0; targets &= targets - 1 {
		target := targets.From(0)
		p.credit(view, &direct, unknown, target, loyaltyOfRole[view.Role(target)])
	}
	loyalty = direct
	for targets := unknown; targets != 0; targets &= targets - 1 {
		target := targets.From(0)
		p.credit(view, &loyalty, unknown, target, p.weight(inferIndirect)*clamp(direct[target], -1, 1))
	}
	return loyalty
}

// credit adds each actor's good will towards a target on the given side.
func (p *Player) credit(view sanguosha.View, loyalty *[sanguosha.MaxPlayers]float64, actors sanguosha.Seats, target int, side float64) {
	for ; actors != 0; actors &= actors - 1 {
		actor := actors.From(0)
		deeds := view.Deeds(actor, target)
		goodWill := p.times(inferFavour, int(deeds.Favours)) -
			p.times(inferAttack, int(deeds.Attacks)) - p.times(inferHindrance, int(deeds.Hindrances))
		loyalty[actor] += float64(goodWill * side)
	}
}
