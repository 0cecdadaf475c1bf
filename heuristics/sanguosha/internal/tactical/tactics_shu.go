package tactical

import "github.com/heurtune/heurtune/engine/sanguosha"

var shuTactics = map[string]tactic{
	"rende":   {value: added("added to the gain of a gift"), order: 1.5, pay: rendeCards, gain: rendeGain},
	"jijiang": {value: factor(0.7, "multiplies the gain of supplying a slash, and of asking for one"), order: 3.2, gain: jijiangGain, attacks: true},
	"wusheng": {liking: liking(0.2, "a red card"), liked: deck.Red()},
	"paoxiao": {liking: liking(0.2, "a slash"), liked: deck.Of(sanguosha.Slash)},
	"kongcheng": {
		value: factor(1, "worth of an empty hand"), afterLoss: lastCardRefund,
		liking: liking(-0.1, "any card"), liked: deck,
	},
	"longdan": {liking: liking(0.4, "a slash"), liked: deck.Of(sanguosha.Slash)},
	"tieqi":   {pierces: 0.5, answer: tieqi},
	"jizhi": {
		value: factor(1, "multiplies the card that a trick draws"), afterPlay: jizhiGain,
		liking: liking(0.3, "a trick that is not delayed"), liked: cardsOf(sanguosha.Duel, sanguosha.BountifulHarvest),
	},
}

// rendeToHeal returns how many more cards Liu Bei must give to heal, or 0 if he cannot.
func (p *player) rendeToHeal(rende sanguosha.Kind) int {
	skill, _ := rende.Skill()
	if p.wounds(p.me) == 0 {
		return 0
	}
	return max(0, 2-p.view.Uses(skill))
}

// rendeCards gives the cards that profit most: as many as heal, or else one.
func rendeCards(p *player, a sanguosha.Action, _ float64) (gift sanguosha.Cards) {
	for range min(max(1, p.rendeToHeal(a.Kind)), p.view.HandSize(p.me)) {
		best, _ := bestCard(p.hand.Without(gift), func(card sanguosha.Card) float64 {
			return p.presentGain(a.Targets.First(), card) - max(0, p.price(card)-p.surplus)
		})
		gift = gift.With(best)
	}
	return gift
}

func rendeGain(p *player, a sanguosha.Action, value float64) (gain float64) {
	for card := range a.Cards.All() {
		gain += p.presentGain(a.Targets.First(), card)
	}
	if needed := p.rendeToHeal(a.Kind); needed > 0 && a.Cards.Count() >= needed {
		gain += p.healGain(p.me)
	}
	if gain <= 0 {
		return gain
	}
	return gain + value
}

// jijiangGain counts on friends of the same kingdom, and takes their slash to be red.
func jijiangGain(p *player, a sanguosha.Action, value float64) float64 {
	refused := 1.0
	for rest := p.view.Living() &^ only(p.me) &^ a.Targets; rest != 0; rest &= rest - 1 {
		if seat := rest.First(); p.view.General(seat).Profile().Kingdom == "Shu" && !p.stakes.enemies.Has(seat) {
			refused = float64(refused * p.holding(seat, sanguosha.Slash).fewer(1))
		}
	}
	return float64(value * (1 - refused) * p.targetedGain(sanguosha.Action{Cards: deck.Red()}, a.Targets.First()))
}

func lastCardRefund(p *player, holder, hand, _ int, value float64) float64 {
	if hand == 0 || hand < p.view.HandSize(holder) {
		return 0
	}
	return value
}

func tieqi(p *player, o sanguosha.Offer, _ float64) sanguosha.Answer {
	return sanguosha.Answer{Yes: p.harm(p.me, o.Subject, 1) > 0}
}

func jizhiGain(p *player, kind sanguosha.Kind, value float64) float64 {
	if kind <= sanguosha.Peach || kind >= sanguosha.Indulgence {
		return 0
	}
	return float64(value * p.w.draw)
}
