package sanguosha

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// scenario is a small game from seat 0's play phase.
//
// A seat is its role, its HP and its cards: "lord 4 slash♥ dodge @crossbow",
// where @ marks a shown card, HP 0 is dead, and "she" is female. An action is
// "peach", "slash>1", "slash>1,2", "dodge+peach>1" or "borrowed_sword>1:2".
type scenario struct {
	name  string
	seats string // parted by |
	pile  string // from the top; other cards lie below
	plays string
	// wholeTurn starts at the judgement phase and ends after the discard phase.
	wholeTurn bool
	// Seats say yes, with their first options, but for what declines lists as
	// "seat:topic" and the kinds that picks prefers.
	declines []string
	picks    []Kind

	want    string // as seats, without roles and faces, and cards in the deck's order
	winner  Role
	illegal bool // the last of plays
}

func decline(seat int, topic Topic) string { return fmt.Sprintf("%d:%d", seat, topic) }

func runScenarios(t *testing.T, scenarios []scenario) {
	t.Helper()
	for _, s := range scenarios {
		t.Run(s.name, func(t *testing.T) {
			g, actor := s.setUp()
			if fouled := s.run(g); fouled != s.illegal || len(actor.plays) > 0 {
				t.Fatalf("foul: %v, want %v; unplayed: %v", fouled, s.illegal, actor.plays)
			}
			if got := describe(g); !s.illegal && got != s.want {
				t.Errorf("\n got %s\nwant %s", got, s.want)
			}
			if g.winner != s.winner {
				t.Errorf("the winner is %v, want %v", g.winner, s.winner)
			}
			if err := checkConservation(g); err != nil {
				t.Error(err)
			}
		})
	}
}

func (s *scenario) run(g *Game) (fouled bool) {
	defer func() {
		cause := recover()
		if _, fouled = cause.(foul); cause != nil && !fouled {
			panic(cause)
		}
	}()
	if s.wholeTurn {
		g.takeTurn()
		return false
	}
	// The game would not ask a seat that has nothing playable.
	for actor := g.players[0].(*actor); len(actor.plays) > 0; {
		g.findPlayable()
		g.perform(actor.Play(g.View(0)))
	}
	return false
}

func (s *scenario) setUp() (*Game, *actor) {
	free, g := deck.standard, new(Game)
	seats := strings.Split(s.seats, "|")
	p := Position{Rules: Rules{Players: len(seats), Rounds: 100}, Round: 1}
	for i, text := range seats {
		p.Seats[i] = parseSeat(strings.Fields(text), &free)
	}
	g.Suppose(&p, 1)
	g.seats[0].knows = Cards{}
	for depth, name := range strings.Fields(s.pile) {
		place, top := slices.Index(g.pile[:g.pileSize], take(name, &free)), g.pileSize-1-depth
		g.pile[place], g.pile[top] = g.pile[top], g.pile[place]
	}
	a := &actor{scenario: s, plays: strings.Fields(s.plays)}
	g.players = slices.Repeat([]Player{a}, len(seats))
	return g, a
}

func parseSeat(words []string, free *Cards) (seat Seat) {
	for seat.Role = Lord; seat.Role.String() != words[0]; {
		seat.Role++
	}
	seat.HP = number(words[1])
	seat.Dead = seat.HP == 0
	for _, word := range words[2:] {
		if name, shown := strings.CutPrefix(word, "@"); shown {
			seat.Shown, seat.LightningFirst = seat.Shown.With(take(name, free).Set()), name == "lightning"
		} else if word == "she" {
			seat.Female = true
		} else {
			seat.Hand, seat.HandSize = seat.Hand.With(take(word, free).Set()), seat.HandSize+1
		}
	}
	return seat
}

func number(text string) int {
	n, err := strconv.Atoi(text)
	if err != nil {
		panic(err)
	}
	return n
}

// take removes the first card with a name, and perhaps a suit or face, from a set.
func take(name string, from *Cards) Card {
	for card := range from.All() {
		if name == card.Name() || strings.ContainsAny(name, "♠♣♥♦") && strings.HasPrefix(card.Name()+card.Face(), name) {
			*from = from.Without(card.Set())
			return card
		}
	}
	panic("no free card is " + name)
}

func describe(g *Game) string {
	var seats []string
	for i, s := range g.seats[:g.rules.Players] {
		text := strconv.Itoa(s.hp)
		if !g.living.Has(i) {
			text = "dead"
		}
		for card := range s.hand.All() {
			text += " " + card.Name()
		}
		for card := range s.shown.All() {
			text += " @" + card.Name()
		}
		seats = append(seats, text)
	}
	return strings.Join(seats, " | ")
}

// actor plays every seat of a scenario.
type actor struct {
	*scenario
	plays []string
}

func (a *actor) Play(view View) (action Action) {
	if len(a.plays) == 0 {
		return action
	}
	play, victim, named := strings.Cut(a.plays[0], ":")
	names, targets, aimed := strings.Cut(play, ">")
	hand := view.Hand()
	for name := range strings.SplitSeq(names, "+") {
		action.Cards = action.Cards.With(take(name, &hand).Set())
	}
	if action.Cards.lone() {
		action.Kind = action.Cards.First().Kind()
	}
	for target := range strings.SplitSeq(targets, ",") {
		if aimed {
			action.Targets |= only(number(target))
		}
	}
	if a.plays = a.plays[1:]; named {
		action.Victim = number(victim)
	}
	return action
}

func (a *actor) Choose(view View, q Question) (answer Cards) {
	if slices.Contains(a.declines, decline(view.Seat(), q.Topic)) {
		return answer
	}
	for range q.Topic.Count() {
		options := q.Options.Without(answer)
		if i := slices.IndexFunc(a.picks, options.Has); i >= 0 {
			options = options.Of(a.picks[i])
		}
		answer = answer.With(options.First().Set())
	}
	return answer
}
