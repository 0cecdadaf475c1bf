package sanguosha

import (
	"slices"

	"github.com/heurtune/heurtune/engine/rng"
	engine "github.com/heurtune/heurtune/engine/sanguosha"
)

// randomPlayer takes any legal action with the same chance, and declines half
// of what is optional.
type randomPlayer struct {
	stream  rng.Stream
	actions []engine.Action
	cards   []engine.Card
}

func (p *randomPlayer) Play(view engine.View) engine.Action {
	p.actions = view.Actions(p.actions[:0])
	return p.actions[p.stream.IntN(len(p.actions))]
}

func (p *randomPlayer) Choose(_ engine.View, question engine.Question) (answer engine.Cards) {
	if question.Topic.Optional() && p.stream.IntN(2) == 0 {
		return answer
	}
	for range question.Topic.Count() {
		p.cards = slices.AppendSeq(p.cards[:0], question.Options.Without(answer).All())
		answer = answer.With(p.cards[p.stream.IntN(len(p.cards))].Set())
	}
	return answer
}
