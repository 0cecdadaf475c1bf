package sanguosha

import (
	"slices"
	"testing"
)

func TestTheRosterIsTheStandardEdition(t *testing.T) {
	kingdoms, women, hp := map[string]int{}, 0, 0
	for _, general := range Generals() {
		p := general.Profile()
		kingdoms[p.Kingdom]++
		women, hp = women+int(flag(p.Female)), hp+p.HP
		if len(general.Skills()) > mostSkills {
			t.Errorf("%s has too many skills", p.Name)
		}
	}
	if kingdoms["Wei"] != 7 || kingdoms["Shu"] != 7 || kingdoms["Wu"] != 8 || kingdoms["Qun"] != 3 || women != 5 || hp != 14*4+11*3 || len(allSkills) != 40 {
		t.Errorf("there are %v with %d women, %d HP and %d skills", kingdoms, women, hp, len(allSkills))
	}
}

// picker notes what it is offered and what it sees, and takes the last.
type picker struct {
	actor
	offers [][]General
	seen   []int
}

func (p *picker) PickGeneral(view View, offered []General) General {
	shown := 0
	for seat := range view.game.rules.Players {
		shown += int(flag(view.General(seat) != 0)) + view.HandSize(seat)
	}
	p.offers, p.seen = append(p.offers, slices.Clone(offered)), append(p.seen, shown)
	return offered[len(offered)-1]
}

func TestGeneralsAreDealtBeforeHands(t *testing.T) {
	for players, each := range map[int]int{2: 3, 5: 3, 9: 3, 10: 2} {
		var g Game
		p := &picker{actor: actor{scenario: &scenario{}}}
		g.Deal(Rules{Generals: true, Players: players, Rounds: 1}, uint64(players))
		g.players = slices.Repeat([]Player{p}, players)
		g.pickGenerals()
		lords, lord := slices.DeleteFunc(slices.Clone(p.offers[0]), func(g General) bool { return !g.Leads() }), &g.seats[0]
		if len(p.offers[0]) != 5 || len(lords) != 3 || p.seen[0] != 0 || lord.hp != lord.general.Profile().HP+int(flag(players >= 5)) {
			t.Errorf("%d players: the lord is offered %v, sees %d, and has %d HP", players, p.offers[0], p.seen[0], lord.hp)
		}
		offered := []General{lord.general}
		for seat := 1; seat < players; seat++ {
			s, offer := &g.seats[seat], p.offers[seat]
			if offered = append(offered, offer...); len(offer) != each || p.seen[seat] != 1 || s.general != offer[each-1] || s.hp != s.general.Profile().HP {
				t.Errorf("%d players: seat %d is offered %v, sees %d, and is %+v", players, seat, offer, p.seen[seat], s.character)
			}
		}
		if slices.Sort(offered); len(slices.Compact(slices.Clone(offered))) != len(offered) {
			t.Errorf("%d players: a general is offered twice: %v", players, offered)
		}
	}
}

// plain hides a player's decisions about skills.
type plain struct{ Player }

func TestAPlayerWithoutPreferencesTakesTheFirstGeneralAndPlaysOn(t *testing.T) {
	var skilled, unskilled Game
	rules, a := Rules{Generals: true, Players: 8, Rounds: 3}, &actor{scenario: &scenario{}}
	skilled.Deal(rules, 1)
	unskilled.Deal(rules, 1)
	skilled.Play(slices.Repeat([]Player{a}, 8))
	result := unskilled.Play(slices.Repeat([]Player{plain{a}}, 8))
	for seat := range 8 {
		if got, want := unskilled.seats[seat].general, skilled.seats[seat].general; got != want || got == 0 || result.Rounds != 3 {
			t.Errorf("seat %d has general %d, want %d; the result is %+v", seat, got, want, result)
		}
	}
}

func TestAShortPileGetsTheDiscardsBeneathIt(t *testing.T) {
	g, _ := (&scenario{seats: "lord 3 zhugeliang | rebel 4 | renegade 4", pile: "peach duel"}).setUp()
	g.discards = setOf(g.pile[:g.pileSize-2])
	g.pileSize = copy(g.pile[:], g.pile[g.pileSize-2:g.pileSize])
	g.startPhase()
	if second, lowest := g.pile[g.pileSize-2].Name(), g.pile[0].Name(); g.pileSize != 108 || second != "duel" || lowest != "peach" || checkConservation(g) != nil {
		t.Errorf("the pile has %d cards, %s second and %s last", g.pileSize, second, lowest)
	}
}

// swapper equips whatever it holds.
type swapper struct{ actor }

func (swapper) Play(view View) Action {
	card := view.Hand().Lowest()
	return Action{Cards: card, Kind: card.First().Kind()}
}

// Lu Xun draws each weapon again after he has replaced it.
func TestAPlayPhaseEndsEvenIfSkillsCouldGoOnForEver(t *testing.T) {
	s := scenario{seats: "lord 3 luxun halberd @kylin_bow | rebel 4", pile: "ice_sword"}
	g, a := s.setUp()
	for _, card := range g.pile[:g.pileSize-1] {
		g.add(1, card)
	}
	g.pileSize, g.players[0] = copy(g.pile[:], g.pile[g.pileSize-1:g.pileSize]), &swapper{*a}
	if g.playPhase(); g.moves != mostActions || g.over {
		t.Errorf("the phase ended after %d actions, and over is %v", g.moves, g.over)
	}
}

func TestGiftsAreUnseenByOthers(t *testing.T) {
	for _, c := range []struct {
		scenario
		known [3]int // how many of seat 1's cards each seat can name
	}{
		{scenario{name: "rende", seats: "lord 4 liubei slash dodge | rebel 4 | renegade 4", plays: "slash+dodge=rende>1"}, [3]int{2, 2, 0}},
		{scenario{name: "yiji", seats: "lord 4 slash | rebel 4 | renegade 3 guojia", names: []int{1, 1}, plays: "slash>2"}, [3]int{0, 2, 2}},
		{scenario{name: "fanjian", seats: "lord 3 zhouyu slash | rebel 4 | renegade 4", plays: "=fanjian>1"}, [3]int{1, 1, 1}},
	} {
		g, _ := c.setUp()
		c.run(g)
		for viewer, want := range c.known {
			if got := g.View(viewer).Known(1).Count(); got != want {
				t.Errorf("%s: seat %d knows %d cards, want %d", c.name, viewer, got, want)
			}
		}
	}
}

// overreacher takes up every offer with more than it was offered.
type overreacher struct{ actor }

func (overreacher) Consider(_ View, o Offer) Answer { return Answer{Yes: true, Seats: ^o.Seats} }

func TestAnIllegalUseOfASkillIsAFoul(t *testing.T) {
	s := scenario{seats: "lord 4 zhangliao | rebel 4 dodge", wholeTurn: true}
	g, a := s.setUp()
	if g.players[0] = &(overreacher{*a}); !s.run(g) {
		t.Error("tuxi took from seats that were not offered")
	}
}
