// Package greedy is the Sanguosha player that plays its most valuable card,
// again and again, and the sets of weights that it goes by.
//
// Every product is wrapped in float64, so that no processor fuses it with a
// sum and decides otherwise.
package greedy

import (
	"math/bits"
	"slices"

	"github.com/heurtune/heurtune/engine/sanguosha"
	"github.com/heurtune/heurtune/heuristics/sanguosha/internal/evaluator"
)

// Player is the [evaluator.Player] of this package's evaluators.
type Player struct {
	weights *weights
	survey  survey
	stance  stance
	age     int    // of the view that the stance was drawn from
	loyalty bySeat // as weighDeeds last found it
	// keepAdded is scratch memory for what the viewer's HP adds to each keep value.
	keepAdded [32]float64
}

func (p *Player) weight(s slot) float64 { return p.weights.of[s] }

// times returns a weight times a count.
func (p *Player) times(s slot, count int) float64 { return float64(p.weights.of[s] * float64(count)) }

// selfish has the kinds that are played without regard to who is who: these two and all equipment.
const selfish sanguosha.Kinds = 1<<sanguosha.Peach | 1<<sanguosha.ExNihilo | (1<<sanguosha.KindCount - 1<<sanguosha.Crossbow)

// Play implements [sanguosha.Player].
func (p *Player) Play(view sanguosha.View) sanguosha.Action {
	w := p.weights
	if w.tutorial {
		return p.playAsTutorial(view)
	}
	kinds := view.Playable()
	ranks := w.ranks.union(kinds) &^ w.noBetter.upperUnion(view.Worn(view.Seat()))
	if p.age != view.Age() && kinds&^selfish != 0 {
		p.reconsider(view)
	}
	for ; ranks != 0; ranks &= ranks - 1 {
		if action := p.propose(view, w.byRank[bits.TrailingZeros32(ranks)]); !action.Cards.Empty() {
			return action
		}
	}
	return sanguosha.Action{}
}

// playAsTutorial goes by values that depend on HP, and so have no fixed order.
func (p *Player) playAsTutorial(view sanguosha.View) sanguosha.Action {
	p.takeStance(view)
	for kinds := view.Playable(); kinds != 0; {
		kind := p.mostValuable(view, kinds)
		if action := p.propose(view, kind); !action.Cards.Empty() {
			return action
		}
		kinds &^= 1 << (kind & 31)
	}
	return sanguosha.Action{}
}

func (p *Player) mostValuable(view sanguosha.View, kinds sanguosha.Kinds) sanguosha.Kind {
	best := kinds.First()
	if kinds &= kinds - 1; kinds == 0 {
		return best
	}
	values := p.tutorialValues(view)
	for top := values[best&7]; kinds != 0; kinds &= kinds - 1 {
		kind := kinds.First()
		if values[kind&7] > top {
			best = kind
		}
		top = max(top, values[kind&7])
	}
	return best
}

// Rate implements [evaluator.Player]. It holds back a kind of card as a whole.
func (p *Player) Rate(view sanguosha.View, action sanguosha.Action) evaluator.Rating {
	p.takeStance(view)
	rating := evaluator.Rating{Value: p.value(view, action.Kind), Held: p.propose(view, action.Kind).Cards.Empty()}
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

// Shortlist implements [evaluator.Player]. The cheapest pair stands for all that a spear allows.
func (p *Player) Shortlist(view sanguosha.View, actions []sanguosha.Action) []sanguosha.Action {
	p.takeStance(view)
	return slices.DeleteFunc(actions, func(a sanguosha.Action) bool {
		if a.Cards.Count() != 2 {
			return false
		}
		pair, _ := p.cheapestPair(view, view.Hand())
		return a.Cards != pair
	})
}
