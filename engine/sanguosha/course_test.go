package sanguosha

import (
	"encoding/csv"
	"os"
	"slices"
	"testing"
)

func TestTurn(t *testing.T) {
	runScenarios(t, []scenario{
		{name: "draw two", seats: "lord 4 | rebel 4", wholeTurn: true, pile: "dodge peach slash", want: "4 dodge peach | 4"},
		{
			name: "discard down to HP", seats: "lord 2 slash dodge peach @halberd | rebel 4", wholeTurn: true, pile: "duel duel",
			picks: []Kind{Duel}, want: "2 dodge peach @halberd | 4",
		},
		{
			name: "a turn ends with its player", seats: "renegade 1 duel | lord 4 slash | rebel 4", wholeTurn: true,
			pile: "dodge dodge", plays: "duel>1", want: "dead | 4 | 4",
		},
	})
}

func TestDyingAndRewards(t *testing.T) {
	runScenarios(t, []scenario{
		{name: "one saves oneself", seats: "lord 4 slash | rebel 1 peach peach", plays: "slash>1", want: "4 | 1 peach"},
		{
			name: "peaches come in seat order from the turn", seats: "lord 4 slash peach | rebel 1 peach | renegade 4 peach",
			plays: "slash>1", want: "4 | 1 peach | 4 peach",
		},
		{
			name: "until the victim has 1 HP", seats: "lord 1 peach @lightning | rebel 4 peach | renegade 4 peach peach", wholeTurn: true,
			pile: "slash♠7 duel duel", declines: []string{decline(1, Nullify)}, want: "1 duel | 4 | 4 peach",
		},
		{
			name: "too few are lost", seats: "renegade 1 peach dodge @lightning @halberd | lord 4 peach | rebel 4", wholeTurn: true,
			pile: "slash♠7", declines: []string{decline(1, Rescue)}, want: "dead | 4 peach | 4",
		},
		{
			name: "a rebel's killer draws three", seats: "rebel 4 slash | rebel 1 duel @halberd | lord 4 | loyalist 4 | renegade 4",
			pile: "dodge dodge dodge", plays: "slash>1", want: "4 dodge dodge dodge | dead | 4 | 4 | 4",
		},
		{
			name: "a lord who kills a loyalist", seats: "lord 4 slash dodge @halberd @lightning | loyalist 1 | rebel 4 | renegade 4",
			plays: "slash>1", want: "4 @lightning | dead | 4 | 4",
		},
		{name: "another who does", seats: "rebel 4 slash dodge | loyalist 1 | lord 4 | renegade 4", plays: "slash>1", want: "4 dodge | dead | 4 | 4"},
		{name: "a renegade earns nothing", seats: "lord 4 slash | renegade 1 | rebel 4", plays: "slash>1", want: "4 | dead | 4"},
	})
}

func TestWinning(t *testing.T) {
	for _, c := range []struct {
		seats   string
		winner  Role
		winners Seats
	}{
		{"lord 4 slash | rebel 1", Lord, 0b01},
		{"lord 4 slash | renegade 1 | loyalist 0 | rebel 0", Lord, 0b0101},
		{"rebel 4 slash | lord 1 | rebel 0 | loyalist 4 | renegade 4", Rebel, 0b00101},
		{"renegade 4 slash | lord 1 | rebel 0", Renegade, 0b001},
		{"renegade 4 slash | lord 1 | rebel 0 | loyalist 4", Rebel, 0b0100},
		{"renegade 4 slash | lord 1 | rebel 0 | renegade 4", Rebel, 0b0100},
		{"renegade 4 slash | lord 1 | rebel 0 | renegade 0", Renegade, 0b0001},
	} {
		s := scenario{seats: c.seats, plays: "slash>1"}
		g, _ := s.setUp()
		s.run(g)
		if got := g.finish(); got.Winner != c.winner || got.Winners != c.winners {
			t.Errorf("%s: got %+v, want %v for seats %b", c.seats, got, c.winner, c.winners)
		}
	}
}

func TestPassivePlayersDrawAtTheRoundLimit(t *testing.T) {
	var g Game
	turns, reshuffles := 0, 0
	g.Watch = func(e Event) {
		turns += int(flag(e.Verb == "turn"))
		reshuffles += int(flag(e.Verb == "reshuffle"))
	}
	g.Deal(Rules{Basic: true, Players: 3, Rounds: 20}, 1)
	got := g.Play(slices.Repeat([]Player{&actor{scenario: &scenario{}}}, 3))
	// 120 cards are drawn from a pile of 53, which each reshuffle restores.
	if got != (Result{Rounds: 20}) || turns != 60 || reshuffles != 2 {
		t.Errorf("got %+v after %d turns and %d reshuffles", got, turns, reshuffles)
	}
}

func TestRunningOutOfCardsIsADraw(t *testing.T) {
	var g Game
	p := Position{Rules: Rules{Basic: true, Players: 2, Rounds: 9}, Round: 1}
	p.Seats[0], p.Seats[1] = Seat{Role: Lord, HP: 4, HandSize: 1}, Seat{Role: Rebel, HP: 4, HandSize: 63}
	g.Suppose(&p, 1)
	if got := g.Resume([]Player{&actor{scenario: &scenario{}}, nil}, Action{}); got != (Result{Rounds: 1}) {
		t.Errorf("got %+v, want a draw in round 1", got)
	}
}

func TestDeal(t *testing.T) {
	// Loyalists, rebels and renegades, by the number of players.
	casts := [][3]int{2: {0, 1, 0}, {0, 1, 1}, {1, 1, 1}, {1, 2, 1}, {1, 3, 1}, {2, 3, 1}, {2, 4, 1}, {3, 4, 1}, {3, 4, 2}}
	var g Game
	for players := 2; players <= MaxPlayers; players++ {
		g.Deal(Rules{Players: players, Rounds: 1}, 7)
		var cast [3]int
		for i, s := range g.seats[:players] {
			if hp := 4 + int(flag(i == 0 && players >= 5)); s.hp != hp || s.handSize != 4 || (s.role == Lord) != (i == 0) {
				t.Errorf("%d players: seat %d is %+v", players, i, s)
			}
			if i > 0 {
				cast[s.role-Loyalist]++
			}
		}
		if cast != casts[players] {
			t.Errorf("%d players have the roles %v, want %v", players, cast, casts[players])
		}
	}
	g.Deal(Rules{Basic: true, OpenRoles: true, Players: 4, Rounds: 1}, 7)
	for i, want := range []Role{Lord, Rebel, Loyalist, Rebel} {
		if got := g.View(0).Role(i); got != want {
			t.Errorf("basic seat %d is %v, want %v", i, got, want)
		}
	}
}

func TestDealsAreUniform(t *testing.T) {
	const deals = 20_000
	var g Game
	var renegades [5]float64
	var onTop, atBottom [108]float64
	women := 0
	for seed := range uint64(deals) {
		g.Deal(Rules{Players: 5, Rounds: 1}, seed)
		renegades[slices.IndexFunc(g.seats[:], func(s seat) bool { return s.role == Renegade })]++
		onTop[g.top()]++
		atBottom[g.pile[0]]++
		women += int(flag(g.seats[2].female))
	}
	// The limits are chi-squared's 99.99% points.
	for name, c := range map[string]struct {
		counts []float64
		limit  float64
	}{
		"renegade's seat": {renegades[1:], 21}, "top card": {onTop[:], 170}, "bottom card": {atBottom[:], 170},
		"sex": {[]float64{float64(women), float64(deals - women)}, 15},
	} {
		expected, chi := deals/float64(len(c.counts)), 0.0
		for _, count := range c.counts {
			chi += (count - expected) * (count - expected) / expected
		}
		if chi > c.limit {
			t.Errorf("the %s is not uniform: chi-squared is %.1f", name, chi)
		}
	}
}

func TestDeckIsTheStandardEdition(t *testing.T) {
	file, err := os.Open("testdata/deck.csv")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = file.Close() })
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	suits := map[string]string{"spade": "♠", "club": "♣", "heart": "♥", "diamond": "♦"}
	free := Rules{}.Deck()
	for _, row := range rows[1:] {
		kind := take(row[0]+suits[row[3]]+rankSigns[number(row[4])], &free).Kind()
		if (row[2] == "weapon") != (kind.Range() > 0) || kind.String() != row[0] && kind.String() != row[2] {
			t.Errorf("%v has the kind %v", row, kind)
		}
	}
	if basic := (Rules{Basic: true}).Deck().Count(); !free.Empty() || basic != 65 {
		t.Errorf("%d cards are left over, and the basic deck has %d", free.Count(), basic)
	}
}
