package sanguosha

import (
	"fmt"
	"slices"
	"testing"

	"github.com/heurtune/heurtune/engine/rng"
)

// checkConservation checks that each card is in one place, and that what the
// game keeps beside the cards agrees with them.
func checkConservation(g *Game) error {
	zones := []Cards{g.discards, g.resolving}
	for _, card := range g.pile[:g.pileSize] {
		zones = append(zones, card.Set())
	}
	for i, s := range g.seats[:g.rules.Players] {
		zones = append(zones, s.hand, s.shown, s.disguised)
		for kind := range KindCount {
			shown := s.shown.Has(kind) || kind == Indulgence && !s.disguised.Empty()
			if s.held.Has(kind) != s.hand.Has(kind) || s.worn.Has(kind) != shown || g.showing[kind].Has(i) != shown {
				return fmt.Errorf("seat %d is wrong about %v: %+v", i, kind, s)
			}
		}
		if s.hand.Has(Nullification) && !g.nullifiers.Has(i) {
			return fmt.Errorf("seat %d would not be asked for its nullification", i)
		}
		if err := checkShown(s.shown); err != nil || s.handSize != s.hand.Count() || s.hp > s.maxHP || s.indulgence().Count() > 1 {
			return fmt.Errorf("seat %d is impossible: %+v", i, s)
		}
	}
	all, total := Cards{}, 0
	for _, zone := range zones {
		all, total = all.With(zone), total+zone.Count()
	}
	if all != g.rules.Deck() || total != all.Count() {
		return fmt.Errorf("there are %d cards, %d of them distinct", total, all.Count())
	}
	return nil
}

// inspector plays at random, and checks the game at every decision.
type inspector struct {
	t      *testing.T
	stream rng.Stream
}

func (p *inspector) check(view View) {
	g := view.game
	if err := checkConservation(g); err != nil || g.over || !g.living.Has(view.seat) {
		p.t.Fatalf("seat %d is asked with %b alive and over = %v: %v", view.seat, g.living, g.over, err)
	}
}

func (p *inspector) Play(view View) Action {
	p.check(view)
	if position := view.Position(); position.Check() != nil {
		p.t.Fatalf("a real position is refused: %v", position.Check())
	}
	actions := view.Actions(nil)
	for _, action := range actions[:len(actions)-1] {
		if !plainlyLegal(view.game, action) {
			p.t.Fatalf("the illegal action %+v is listed", action)
		}
	}
	p.probe(view, actions)
	return actions[p.stream.IntN(len(actions))]
}

// probe makes up actions, and checks that just the legal ones pass, each with
// its like in the list.
func (p *inspector) probe(view View, listed []Action) {
	g, own := view.game, view.Hand().With(view.Shown(view.seat).Equipment())
	for range min(4, own.Count()) {
		a := Action{Cards: p.anyCards(own, 1)}
		a.Kind = [...]Kind{a.Cards.First().Kind(), a.Cards.First().Kind(), Slash, Dismantle, Indulgence}[p.stream.IntN(5)]
		for range p.stream.IntN(3) {
			a.Targets |= only(p.stream.IntN(g.rules.Players + 1))
		}
		if a.Kind == BorrowedSword {
			a.Victim = p.stream.IntN(g.rules.Players)
		}
		passes := view.Playable().Has(a.Kind) && g.standsIn(a) && (a.Cards.within(view.Hand()) && g.aimsAtOne(a.Kind, a.Targets) || g.canAim(a))
		alike := func(b Action) bool {
			sameCard := b.Cards.lone() && b.Cards.First().Kind() == a.Cards.First().Kind() && b.Cards.within(view.Hand()) == a.Cards.within(view.Hand())
			return sameCard && b.Kind == a.Kind && b.Targets == a.Targets && b.Victim == a.Victim
		}
		if legal := plainlyLegal(g, a); passes != legal || legal && !slices.ContainsFunc(listed, alike) {
			p.t.Fatalf("%+v: legal is %v, passes is %v, and the list is %+v", a, legal, passes, listed)
		}
	}
}

func (p *inspector) Choose(view View, q Question) Cards {
	p.checkOptions(view, q.Options)
	if q.Topic.Optional() && p.stream.IntN(3) == 0 {
		return Cards{}
	}
	return p.anyCards(q.Options, q.Topic.Count())
}

func (p *inspector) checkOptions(view View, options Cards) {
	p.check(view)
	hidden := setOf(view.game.pile[:view.game.pileSize])
	for other := range view.game.rules.Players {
		hidden = hidden.With(view.game.seats[other].hand)
	}
	if shown := options.Among(hidden).Without(view.Hand()); !shown.Empty() {
		p.t.Fatalf("seat %d is shown the hidden %s", view.seat, shown.First().Name())
	}
}

func (p *inspector) anyCards(from Cards, count int) (cards Cards) {
	for range count {
		options := from.Without(cards)
		cards = cards.With(options.nth(p.stream.IntN(options.Count())).Set())
	}
	return cards
}

func (p *inspector) PickGeneral(_ View, offered []General) General {
	return offered[p.stream.IntN(len(offered))]
}

func (p *inspector) Consider(view View, o Offer) Answer {
	if p.checkOptions(view, o.Cards.With(o.About)); !o.Forced && p.stream.IntN(4) == 0 {
		return Answer{}
	}
	answer := Answer{Yes: true, Cards: p.anyCards(o.Cards, o.Count)}
	for range o.Most {
		answer.Seats |= only(o.Seats.From(p.stream.IntN(MaxPlayers)))
	}
	return answer
}

func (p *inspector) NameSuit(view View) Suit {
	p.check(view)
	return Spade + Suit(p.stream.IntN(4))
}

func (p *inspector) Arrange(view View, cards []Card) int {
	p.check(view)
	slices.Sort(cards)
	return p.stream.IntN(len(cards) + 1)
}

func TestRandomGamesKeepTheRulesAndEnd(t *testing.T) {
	var g Game
	var used Skills
	g.Watch = func(e Event) {
		if e.Verb == "skill" || e.Verb == "convert" {
			used |= 1 << e.Skill
		}
	}
	for players := 2; players <= MaxPlayers; players++ {
		won := 0
		for seed := range uint64(120) {
			rules := Rules{Basic: seed < 60 && seed%3 == 0, Generals: seed >= 60, OpenRoles: seed%2 == 0, Players: players, Rounds: 100}
			g.Deal(rules, seed)
			result := g.Play(slices.Repeat([]Player{&inspector{t, rng.New(seed, 0)}}, players))
			if err := checkConservation(&g); err != nil || result.Rounds > 100 || result.Winner != g.alive.winner() {
				t.Fatalf("%d players, seed %d: %+v, %v", players, seed, result, err)
			}
			won += int(flag(result.Winner != Unknown))
		}
		if won < 110 {
			t.Errorf("%d players: only %d of 120 games were won", players, won)
		}
	}
	for _, k := range allSkills {
		if compulsory := k.shape != nil || k.shuns != nil || k.extraHealing != nil; used.has(k.id) == compulsory {
			t.Errorf("%s: compulsory is %v, and so is whether a game announced it", k.name, compulsory)
		}
	}
}

// cheat gives one answer to every question.
type cheat struct {
	actor
	answer Cards
}

func (c cheat) Choose(View, Question) Cards { return c.answer }

func TestAnIllegalAnswerIsAFoul(t *testing.T) {
	for name, answer := range map[string]Cards{"a duel": deck.ofKind[Duel].Lowest(), "the unseen card": Unseen.Set()} {
		s := scenario{seats: "lord 4 slash | rebel 4 dodge duel", plays: "slash>1"}
		g, _ := s.setUp()
		if g.players[1] = (&cheat{answer: answer}); !s.run(g) {
			t.Errorf("%s was taken for a dodge", name)
		}
	}
}
