package sanguosha

import "testing"

func TestBasicCards(t *testing.T) {
	runScenarios(t, []scenario{
		{name: "slash hits", seats: "lord 4 slash | rebel 4", plays: "slash>1", want: "4 | 3"},
		{name: "dodge cancels it", seats: "lord 4 slash | rebel 4 dodge", plays: "slash>1", want: "4 | 4"},
		{name: "dodging is optional", seats: "lord 4 slash | rebel 4 dodge", plays: "slash>1", declines: []string{decline(1, Respond)}, want: "4 | 3 dodge"},
		{name: "one slash a turn", seats: "lord 4 slash slash | rebel 4", plays: "slash>1 slash>1", illegal: true},
		{name: "no slash at oneself", seats: "lord 4 slash | rebel 4", plays: "slash>0", illegal: true},
		{name: "no slash at nobody", seats: "lord 4 slash | rebel 4", plays: "slash", illegal: true},
		{name: "no slash at two", seats: "lord 4 slash | rebel 4 | renegade 4", plays: "slash>1,2", illegal: true},
		{name: "no slash at the dead", seats: "lord 4 slash | rebel 0 | renegade 4", plays: "slash>1", illegal: true},
		{name: "dodge is only a response", seats: "lord 4 dodge | rebel 4", plays: "dodge", illegal: true},
		{name: "peach heals", seats: "lord 2 peach peach | rebel 4", plays: "peach peach", want: "4 | 4"},
		{name: "no peach when unhurt", seats: "lord 4 peach | rebel 4", plays: "peach", illegal: true},
		{name: "no peach for others", seats: "lord 3 peach | rebel 3", plays: "peach>1", illegal: true},
	})
}

func TestTricks(t *testing.T) {
	const four = " | loyalist 4 | rebel 4 dodge | renegade 4"
	runScenarios(t, []scenario{
		{name: "dismantle a hand at any distance", seats: "lord 4 dismantle" + four, plays: "dismantle>2", want: "4 | 4 | 4 | 4"},
		{name: "dismantle equipment", seats: "lord 4 dismantle | rebel 4 dodge @halberd", plays: "dismantle>1", want: "4 | 4 dodge"},
		{name: "dismantle a delayed trick", seats: "lord 4 dismantle | rebel 4 @indulgence", plays: "dismantle>1", want: "4 | 4"},
		{name: "dismantle needs a card", seats: "lord 4 dismantle | rebel 4", plays: "dismantle>1", illegal: true},
		{name: "snatch keeps the card", seats: "lord 4 snatch | rebel 4 peach", plays: "snatch>1", want: "4 peach | 4"},
		{name: "snatch equipment into the hand", seats: "lord 4 snatch | rebel 4 @red_hare", plays: "snatch>1", want: "4 red_hare | 4"},
		{name: "weapons do not help snatch", seats: "lord 4 snatch @kylin_bow" + four, plays: "snatch>2", illegal: true},
		{name: "horses do", seats: "lord 4 snatch @red_hare" + four, plays: "snatch>2", want: "4 dodge @red_hare | 4 | 4 | 4"},
		{name: "duel: the target is first", seats: "lord 4 duel slash | rebel 4", plays: "duel>1", want: "4 slash | 3"},
		{name: "duel: equal slashes win", seats: "lord 4 duel slash | rebel 4 slash", plays: "duel>1", want: "4 | 3"},
		{name: "duel: the user can lose", seats: "lord 4 duel slash | rebel 4 slash slash", plays: "duel>1", want: "3 | 4"},
		{name: "duel leaves the turn's slash", seats: "lord 4 duel slash slash | rebel 4 slash", plays: "duel>1 slash>1", want: "4 | 2"},
		{name: "ex_nihilo", seats: "lord 4 ex_nihilo | rebel 4", pile: "peach duel", plays: "ex_nihilo", want: "4 peach duel | 4"},
		{
			name: "borrowed_sword: the holder slashes", seats: "lord 4 borrowed_sword | rebel 4 slash @crossbow | renegade 4",
			plays: "borrowed_sword>1:2", want: "4 | 4 @crossbow | 3",
		},
		{
			name: "borrowed_sword: or hands the weapon over", seats: "lord 4 borrowed_sword | rebel 4 slash @crossbow",
			plays: "borrowed_sword>1:0", declines: []string{decline(1, Respond)}, want: "4 crossbow | 4 slash",
		},
		{
			name: "borrowed_sword: the holder gets the reward", seats: "lord 4 borrowed_sword | renegade 4 slash @crossbow | rebel 1",
			pile: "duel duel duel", plays: "borrowed_sword>1:2", want: "4 | 4 duel duel duel @crossbow | dead",
		},
		{name: "borrowed_sword needs a weapon", seats: "lord 4 borrowed_sword | rebel 4", plays: "borrowed_sword>1:0", illegal: true},
		{
			name: "borrowed_sword needs a victim in range", seats: "lord 4 borrowed_sword | rebel 4 @crossbow | loyalist 4 | renegade 4",
			plays: "borrowed_sword>1:3", illegal: true,
		},
		{
			name: "barbarian_invasion", seats: "lord 4 barbarian_invasion | rebel 4 slash | renegade 4 dodge",
			plays: "barbarian_invasion", want: "4 | 4 | 3 dodge",
		},
		{name: "arrow_barrage", seats: "lord 4 arrow_barrage | rebel 4 slash | renegade 4 dodge", plays: "arrow_barrage", want: "4 | 3 slash | 4"},
		{
			name: "a sweep stops when the game ends", seats: "rebel 4 arrow_barrage | lord 1 | renegade 1",
			plays: "arrow_barrage", want: "4 | dead | 1", winner: Rebel,
		},
		{name: "peach_garden", seats: "lord 2 peach_garden | rebel 4 | renegade 1 | loyalist 0", plays: "peach_garden", want: "3 | 4 | 2 | dead"},
		{
			name: "bountiful_harvest", seats: "lord 4 bountiful_harvest | loyalist 0 | rebel 4 | renegade 4",
			pile: "duel peach dodge slash", plays: "bountiful_harvest", want: "4 dodge | dead | 4 peach | 4 duel",
		},
	})
}

func TestNullification(t *testing.T) {
	passive := []string{decline(0, Nullify)}
	runScenarios(t, []scenario{
		{name: "cancels a duel", seats: "lord 4 duel | rebel 4 nullification", plays: "duel>1", want: "4 | 4"},
		{name: "cancels ex_nihilo", seats: "lord 4 ex_nihilo | rebel 4 nullification", plays: "ex_nihilo", want: "4 | 4"},
		{name: "cancels borrowed_sword", seats: "lord 4 borrowed_sword | rebel 4 nullification @crossbow", plays: "borrowed_sword>1:0", want: "4 | 4 @crossbow"},
		{name: "by anyone", seats: "lord 4 snatch | rebel 4 peach | renegade 4 nullification", plays: "snatch>1", want: "4 | 4 peach | 4"},
		{name: "cancels another", seats: "lord 4 duel nullification | rebel 4 nullification", plays: "duel>1", declines: passive, want: "4 | 3"},
		{
			name: "which a third cancels", seats: "lord 4 duel nullification | rebel 4 nullification nullification",
			plays: "duel>1", declines: passive, want: "4 | 4",
		},
		{name: "for one target only", seats: "lord 4 arrow_barrage | rebel 4 nullification | renegade 4", plays: "arrow_barrage", want: "4 | 4 | 3"},
		{
			name: "a harvest's rest is discarded", seats: "lord 4 bountiful_harvest | rebel 4 nullification",
			pile: "peach duel", plays: "bountiful_harvest", want: "4 | 4 peach",
		},
		{name: "not a slash", seats: "lord 4 slash | rebel 4 nullification", plays: "slash>1", want: "4 | 3 nullification"},
		{name: "not when a delayed trick is placed", seats: "lord 4 indulgence | rebel 4 nullification", plays: "indulgence>1", want: "4 | 4 nullification @indulgence"},
		{
			name: "but before its judgement", seats: "lord 4 nullification @indulgence | rebel 4", wholeTurn: true,
			pile: "slash♠ duel", plays: "slash>1", want: "4 duel | 3",
		},
		{
			name: "lightning then passes on", seats: "lord 4 nullification @lightning | rebel 4", wholeTurn: true,
			pile: "slash♠7 duel", want: "4 slash duel | 4 @lightning",
		},
	})
}

func TestDelayedTricks(t *testing.T) {
	runScenarios(t, []scenario{
		{name: "one indulgence each", seats: "lord 4 indulgence | rebel 4 @indulgence", plays: "indulgence>1", illegal: true},
		{name: "no indulgence for oneself", seats: "lord 4 indulgence | rebel 4", plays: "indulgence>0", illegal: true},
		{name: "a heart escapes indulgence", seats: "lord 4 @indulgence | rebel 4", wholeTurn: true, pile: "peach♥ slash duel", plays: "slash>1", want: "4 duel | 3"},
		{name: "lightning is placed on oneself", seats: "lord 4 lightning | rebel 4", plays: "lightning", want: "4 @lightning | 4"},
		{name: "one lightning each", seats: "lord 4 lightning @lightning | rebel 4", plays: "lightning", illegal: true},
		{name: "♠2 strikes", seats: "lord 4 @lightning | rebel 4", wholeTurn: true, pile: "ice_sword♠2 duel duel", want: "1 duel | 4"},
		{name: "♠9 strikes", seats: "lord 4 @lightning | rebel 4", wholeTurn: true, pile: "slash♠9 duel duel", want: "1 duel | 4"},
		{name: "♠A passes", seats: "lord 4 @lightning | rebel 4", wholeTurn: true, pile: "duel♠A dodge dodge", want: "4 dodge dodge | 4 @lightning"},
		{name: "♠10 passes", seats: "lord 4 @lightning | rebel 4", wholeTurn: true, pile: "slash♠10 dodge dodge", want: "4 dodge dodge | 4 @lightning"},
		{
			name: "lightning skips who has one", seats: "lord 4 @lightning | rebel 4 @lightning | renegade 4", wholeTurn: true,
			pile: "slash♣5 dodge dodge", want: "4 dodge dodge | 4 @lightning | 4 @lightning",
		},
		{
			name: "and stays if all have", seats: "lord 4 @lightning | rebel 4 @lightning", wholeTurn: true,
			pile: "slash♣5 dodge dodge", want: "4 dodge dodge @lightning | 4 @lightning",
		},
		{name: "lightning earns no reward", seats: "rebel 3 @lightning | lord 4 | renegade 4", wholeTurn: true, pile: "slash♠7", want: "dead | 4 | 4"},
		{
			name: "lightning placed last is judged first", seats: "lord 4 @indulgence @lightning | rebel 4", wholeTurn: true,
			pile: "slash♠7 peach♥ duel duel", want: "1 duel | 4",
		},
		{
			name: "indulgence placed last is judged first", seats: "lord 4 @lightning @indulgence | rebel 4", wholeTurn: true,
			pile: "slash♠7 peach♥ duel duel", want: "4 duel duel | 4 @lightning",
		},
	})
}

func TestIndulgenceSkipsOnlyThePlayPhase(t *testing.T) {
	s := scenario{seats: "lord 1 @indulgence | rebel 4", wholeTurn: true, pile: "dodge♦ slash duel", plays: "slash>1"}
	g, actor := s.setUp()
	s.run(g)
	if got, want := describe(g), "1 duel | 4"; got != want || len(actor.plays) != 1 {
		t.Errorf("got %s with %v unplayed, want %s with the slash unplayed", got, actor.plays, want)
	}
}
