package sanguosha

import (
	"slices"
	"testing"

	engine "github.com/heurtune/heurtune/engine/sanguosha"
	"github.com/heurtune/heurtune/heuristics/internal/gametest"
)

// tutorial is the player that the docs describe, written plainly from its table.
type tutorial map[string]float64

func isEnemy(view engine.View, seat int) bool {
	return view.Living().Has(seat) && view.Role(seat).Side() != view.Role(view.Seat()).Side()
}

// bestEnemy returns the first enemy in order of play with the highest merit, or -1.
func bestEnemy(view engine.View, among engine.Seats, merit func(seat int) int) int {
	best := -1
	for step := range 4 {
		if seat := (view.Seat() + step) % 4; among.Has(seat) && isEnemy(view, seat) && (best < 0 || merit(seat) > merit(best)) {
			best = seat
		}
	}
	return best
}

func weakestEnemy(view engine.View, among engine.Seats) int {
	return bestEnemy(view, among, func(seat int) int { return -view.HP(seat) })
}

func (w tutorial) value(view engine.View, card engine.Card) float64 {
	hp := float64(view.HP(view.Seat()))
	switch {
	case card.Kind() == engine.Slash:
		return max(w["slash_floor"], w["slash"]-float64(view.HP(weakestEnemy(view, view.Living()))))
	case card.Kind() == engine.Dodge:
		return max(w["dodge_floor"], w["dodge"]-hp)
	case card.Kind() == engine.Peach && hp <= w["peach_low_hp"]:
		return w["peach_urgent"]
	}
	return w[card.Name()]
}

func (w tutorial) Play(view engine.View) (best engine.Action) {
	for card := range view.Hand().All() {
		action, target := engine.Action{Cards: card.Set(), Kind: card.Kind()}, 0
		switch action.Kind {
		case engine.Slash, engine.Duel:
			target = weakestEnemy(view, view.Targets(action.Kind))
			action.Targets = 1 << max(0, target)
		case engine.Snatch:
			target = bestEnemy(view, view.Targets(action.Kind), view.HandSize)
			action.Targets = 1 << max(0, target)
		}
		if target >= 0 && view.Playable().Has(action.Kind) && (best.Cards.Empty() || w.value(view, card) > w.value(view, best.Cards.First())) {
			best = action
		}
	}
	return best
}

func (w tutorial) Choose(view engine.View, q engine.Question) engine.Cards {
	if q.Topic == engine.Rescue && isEnemy(view, q.Target) {
		return engine.Cards{}
	}
	choice := q.Options.First()
	for card := range q.Options.All() {
		if q.Topic == engine.Discard && w.value(view, card) < w.value(view, choice) {
			choice = card
		}
	}
	return choice.Set()
}

func TestBasicStartsAsTheTutorialAndClassicIsItsTable(t *testing.T) {
	original := tutorial{
		"slash": 6, "slash_floor": 0, "dodge": 5, "dodge_floor": 1, "peach_low_hp": 2,
		"peach_urgent": 8, "peach": 3, "duel": 4, "ex_nihilo": 5, "snatch": 4,
	}
	basic, classic := newTestGame(t, "rules.deck=basic player.side=lord"), newTestGame(t, "player.evaluator=classic player.side=lord")
	compareWithTutorial(t, basic, basic.set.Space.Starts(), original, original)
	for seed := range uint64(5) {
		values, tuned := gametest.RandomWeights(classic.set.Space, seed), tutorial{}
		for i, weight := range classic.set.Space {
			if tuned[weight.Name] = values[i]; !weight.Integer {
				t.Errorf("%s is not an integer", weight.Name)
			}
		}
		compareWithTutorial(t, classic, values, tuned, original)
	}
}

func compareWithTutorial(t *testing.T, g *game, values []float64, lords, rebels tutorial) {
	t.Helper()
	var match engine.Game
	for i, got := range gametest.Play(t, g, gametest.Job(g, values, 200)) {
		match.Deal(g.rules, uint64(i+1))
		want := match.Play(slices.Repeat([]engine.Player{lords, rebels}, 2))
		if winnerOf(got, 0) != want.Winner || int(got.Moves) != want.Moves {
			t.Fatalf("%v, seed %d: got %+v, want %+v", lords, i+1, got, want)
		}
	}
}
