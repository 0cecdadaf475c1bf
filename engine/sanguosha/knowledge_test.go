package sanguosha

import "testing"

func TestWhoKnowsACard(t *testing.T) {
	for _, c := range []struct {
		scenario
		holder int
		// known is how many of the holder's cards each seat can name.
		known [3]int
	}{
		{scenario{name: "drawn", seats: "lord 4 ex_nihilo | rebel 4 | renegade 4", plays: "ex_nihilo"}, 0, [3]int{2, 0, 0}},
		{scenario{name: "snatched blind", seats: "lord 4 snatch | rebel 4 peach | renegade 4", plays: "snatch>1"}, 0, [3]int{1, 1, 0}},
		{scenario{name: "snatched openly", seats: "lord 4 snatch | rebel 4 @halberd | renegade 4", plays: "snatch>1"}, 0, [3]int{1, 1, 1}},
		{scenario{name: "harvested", seats: "lord 4 bountiful_harvest | rebel 4 dodge | renegade 4", plays: "bountiful_harvest"}, 1, [3]int{1, 2, 1}},
	} {
		g, _ := c.setUp()
		c.run(g)
		for viewer, want := range c.known {
			if got := g.View(viewer).Position().Seats[c.holder].Hand.Count(); got != want {
				t.Errorf("%s: seat %d knows %d cards, want %d", c.name, viewer, got, want)
			}
		}
	}
}

// Whether the known card stayed or went, a bystander must learn nothing from it.
func TestABlindSnatchBlursTheHandForBystanders(t *testing.T) {
	for seed := range uint64(20) {
		s := scenario{seats: "lord 4 bountiful_harvest snatch | rebel 4 dodge | renegade 4", pile: "duel duel duel", plays: "bountiful_harvest snatch>1"}
		g, _ := s.setUp()
		for range seed {
			g.blindPicks.Uint64()
		}
		s.run(g)
		if seen := g.View(2).Position().Seats; seen[0].Hand.Count() != 1 || !seen[1].Hand.Empty() {
			t.Errorf("the bystander knows %v and %v", seen[0].Hand, seen[1].Hand)
		}
	}
}

func TestOnlyTheLordAndTheDeadAreKnown(t *testing.T) {
	g, _ := (&scenario{seats: "loyalist 4 | lord 4 | rebel 0 | rebel 4 | renegade 4"}).setUp()
	for seat, want := range []Role{Loyalist, Lord, Rebel, Unknown, Unknown} {
		if got := g.View(0).Role(seat); got != want || g.View(0).Position().Seats[seat].Role != want {
			t.Errorf("seat %d shows as %v, want %v", seat, got, want)
		}
	}
}

func TestAnUnmaskedRoleIsKnownToTheViewerAlone(t *testing.T) {
	p := Position{Rules: Rules{Players: 4, Rounds: 1}, Round: 1, Unmasked: 0b0100}
	for seat, role := range []Role{Lord, Loyalist, Rebel, Renegade} {
		p.Seats[seat] = Seat{Role: role, HP: 4}
	}
	var g Game
	g.Suppose(&p, 1)
	if viewer, other := g.View(0), g.View(1); viewer.Role(2) != Rebel || viewer.Role(3) != Unknown || other.Role(2) != Unknown ||
		viewer.Position().Unmasked != p.Unmasked || other.Position().Unmasked != 0 {
		t.Errorf("the viewer sees %+v, and the other %+v", viewer.Position(), other.Position())
	}
}

func TestDeedsAreNoted(t *testing.T) {
	for _, c := range []struct {
		scenario
		actor int
		want  Deeds // towards seat 1
	}{
		{scenario{seats: "lord 4 slash duel | rebel 4", plays: "slash>1 duel>1"}, 0, Deeds{Attacks: 2}},
		{scenario{seats: "lord 4 snatch indulgence | rebel 4 peach", plays: "snatch>1 indulgence>1"}, 0, Deeds{Hindrances: 2}},
		{scenario{seats: "lord 4 dismantle | rebel 4 @indulgence", plays: "dismantle>1"}, 0, Deeds{Favours: 1}},
		{scenario{seats: "lord 4 slash | rebel 1 | renegade 4 peach", plays: "slash>1"}, 2, Deeds{Favours: 1}},
		{scenario{seats: "lord 4 duel | rebel 4 | renegade 4 nullification", plays: "duel>1"}, 2, Deeds{Favours: 1}},
		{scenario{seats: "lord 4 duel | rebel 4 nullification | renegade 4 nullification", plays: "duel>1"}, 2, Deeds{Hindrances: 1}},
		{scenario{seats: "lord 4 peach_garden | rebel 3 | renegade 4 nullification", plays: "peach_garden"}, 2, Deeds{Hindrances: 1}},
	} {
		g, _ := c.setUp()
		c.run(g)
		if got := g.View(0).Deeds(c.actor, 1); got != c.want {
			t.Errorf("%s in %s: got %+v, want %+v", c.plays, c.seats, got, c.want)
		}
	}
	var g Game
	for range 256 {
		g.record(1, 0, attack)
	}
	if full := g.View(0).Deeds(1, 0); full.Attacks != 255 {
		t.Errorf("a full count became %d", full.Attacks)
	}
}

func TestCardsThatLetACallPassAreCounted(t *testing.T) {
	s := scenario{seats: "lord 4 slash barbarian_invasion bountiful_harvest | rebel 4 duel duel", pile: "peach peach", plays: "slash>1 bountiful_harvest barbarian_invasion"}
	g, _ := s.setUp()
	s.run(g)
	view := g.View(0)
	if got := view.Position().Seats[1].passed; got != [...]int{Slash: 3, Dodge: 2, Peach: 0} || view.Unplaced().Count() != 108-3-2 {
		t.Errorf("got %v, with %d cards unplaced", got, view.Unplaced().Count())
	}
}

func TestNoSeatNumberShowsAHiddenRole(t *testing.T) {
	var g Game
	g.Deal(Rules{Players: 5, Rounds: 1}, 1)
	for seat := -40; seat < 40; seat++ {
		if role := g.View(0).Role(seat); role != Unknown && role != Lord {
			t.Errorf("the lord sees the %v at seat %d", role, seat)
		}
	}
}
