package greedy

import (
	"github.com/heurtune/heurtune/engine/sanguosha"
	"github.com/heurtune/heurtune/heuristics/sanguosha/internal/evaluator"
)

// RoleOdds implements [evaluator.Player].
func (p *Player) RoleOdds(view sanguosha.View) (odds [sanguosha.MaxPlayers]evaluator.ByRole) {
	p.keepSurvey(view)
	p.loyalty = bySeat{}
	p.weighDeeds(view)
	for seat, x := range p.loyalty[:len(odds)] {
		odds[seat] = evaluator.ByRole{sanguosha.Loyalist: evaluator.Odds(x), sanguosha.Rebel: evaluator.Odds(-x), sanguosha.Renegade: 1}
	}
	return odds
}

// weighDeeds finds, for each seat of unknown role, how much its deeds speak for
// the lord's side, and returns the sum. Deeds to players of known role count in
// full, and those to the others as far as their own deeds give them away.
func (p *Player) weighDeeds(view sanguosha.View) (total float64) {
	s, w := &p.survey, p.weights
	hidden, sided, share := s.hidden.all(), s.sided.all(), w.of[inferIndirect]
	for _, actor := range hidden {
		sum := 0.0
		for _, target := range sided {
			sum += float64(w.goodWill(view.Deeds(int(actor), int(target))) * s.side[target&15])
		}
		p.loyalty[actor&15], s.side[actor&15] = sum, float64(share*clamp(sum, -1, 1))
	}
	for _, actor := range hidden {
		sum := p.loyalty[actor&15]
		for _, target := range hidden {
			sum += float64(w.goodWill(view.Deeds(int(actor), int(target))) * s.side[target&15])
		}
		p.loyalty[actor&15] = sum
		total += sum
	}
	return total
}

func (t *tables) goodWill(deeds sanguosha.Deeds) float64 {
	return t.favours[deeds.Favours] - t.attacks[deeds.Attacks] - t.hindrances[deeds.Hindrances]
}
