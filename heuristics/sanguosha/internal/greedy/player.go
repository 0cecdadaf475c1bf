// Package greedy is the Sanguosha player that plays its most valuable card,
// again and again, and the sets of weights that it goes by.
//
// Every product is wrapped in float64, so that no processor fuses it with a
// sum and decides otherwise.
package greedy

import "github.com/heurtune/heurtune/engine/sanguosha"

// Player decides for one seat. Its decisions depend on its weights and its
// view alone: all that it stores is a cache.
type Player struct {
	weights *Weights
	survey  survey
	stance  stance
}

// Reset readies the Player for a new game. It keeps weights, and never changes them.
func (p *Player) Reset(weights *Weights) {
	p.weights, p.stance.age, p.survey.living = weights, -1, 0
}

func (p *Player) weight(s slot) float64 { return p.weights.of[s] }

// times returns a weight times a count.
func (p *Player) times(s slot, count int) float64 { return float64(p.weights.of[s] * float64(count)) }

// Play implements [sanguosha.Player].
func (p *Player) Play(view sanguosha.View) sanguosha.Action {
	kinds := view.Playable()
	p.takeStance(view)
	for kinds != 0 {
		kind := p.mostValuable(view, kinds)
		if action := p.propose(view, kind); !action.Cards.Empty() {
			return action
		}
		kinds &^= 1 << kind
	}
	return sanguosha.Action{}
}

func (p *Player) mostValuable(view sanguosha.View, kinds sanguosha.Kinds) sanguosha.Kind {
	best := kinds.First()
	if kinds &= kinds - 1; kinds == 0 {
		return best
	}
	for top := p.value(view, best); kinds != 0; kinds &= kinds - 1 {
		kind := kinds.First()
		value := p.value(view, kind)
		if value > top {
			best = kind
		}
		top = max(top, value)
	}
	return best
}

// Rating is what a Player thinks of an action.
type Rating struct {
	// Value orders the kinds of card, and Aim the targets of one kind.
	Value, Aim float64
	// Held says that the Player would not play this kind of card at all now.
	Held bool
}

// Rate explains a legal action other than the end of the phase.
func (p *Player) Rate(view sanguosha.View, action sanguosha.Action) Rating {
	p.takeStance(view)
	rating := Rating{Value: p.value(view, action.Kind), Held: p.propose(view, action.Kind).Cards.Empty()}
	for rest := action.Targets; rest != 0; rest &= rest - 1 {
		rating.Aim += p.aimOf(view, action, rest.First())
	}
	return rating
}

func (p *Player) aimOf(view sanguosha.View, action sanguosha.Action, target int) float64 {
	switch action.Kind {
	case sanguosha.Slash:
		return p.score(view, slashAim, target)
	case sanguosha.BorrowedSword:
		return p.score(view, slashAim, action.Victim)
	case sanguosha.Duel:
		return p.score(view, duelAim, target)
	case sanguosha.Indulgence:
		return p.score(view, indulgenceAim, target)
	}
	if p.relievable(view).Has(target) {
		return p.weight(robRelief)
	}
	return p.score(view, robAim, target)
}

// CheapestPair returns the two hand cards that the Player would make a slash of.
func (p *Player) CheapestPair(view sanguosha.View) sanguosha.Cards {
	p.takeStance(view)
	pair, _ := p.cheapestPair(view, view.Hand())
	return pair
}
