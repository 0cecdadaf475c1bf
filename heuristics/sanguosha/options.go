package sanguosha

import (
	"fmt"

	engine "github.com/heurtune/heurtune/engine/sanguosha"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
)

// The values of player.evaluator. The first two are also those of rules.deck.
const (
	standard = "standard"
	basic    = "basic"
	classic  = "classic"
)

// The values of player.policy.
const (
	policyGreedy     = "greedy"
	policyMonteCarlo = "montecarlo"
	policyRandom     = "random"
)

// options is what a config says about the game.
type options struct {
	rules    engine.Rules
	classic  bool
	policy   string
	rollouts int
	// side is the only one that the candidate plays, or Unknown for both.
	side     engine.Role
	opponent string
}

var sidesByName = map[string]engine.Role{
	"both": engine.Unknown, "lord": engine.Lord, "rebels": engine.Rebel, "renegade": engine.Renegade,
}

func readOptions(rules, player *option.Reader) (o options) {
	deck, evaluator := readDeck(rules, player)
	o.rules, o.classic = readRules(rules, deck == basic), evaluator == classic
	o.policy = player.Choice("policy", policyGreedy, []string{policyGreedy, policyMonteCarlo, policyRandom},
		"how the candidate plays; the opponent is always greedy")
	rollouts := 2000
	if o.policy == policyMonteCarlo {
		rollouts = 200
	}
	o.rollouts = player.Int("rollouts", rollouts, 1, 1_000_000,
		"games played out for each action, by advise and by montecarlo, whose default is 200")
	o.side = sidesByName[player.Choice("side", "both", []string{"both", "lord", "rebels", "renegade"},
		"the seats that the candidate plays; both plays each deal as the lord's side and as the rebels")]
	if o.side == engine.Renegade && o.rules.Count(engine.Renegade) == 0 {
		player.Refuse("side", fmt.Sprintf("this game of %d players has no renegade", o.rules.Players))
	}
	o.opponent = heuristics.ReadOpponent(player, heuristics.OpponentStart,
		"who plays the other seats: start, pool (the run's earlier champions too), self (other candidates), or weights such as a file")
	return o
}

// readDeck reads the deck and the evaluator, either of which implies the other.
func readDeck(rules, player *option.Reader) (deck, evaluator string) {
	deckOf := map[string]string{standard: standard, basic: basic, classic: basic}
	readEvaluator := func(fallback string) string {
		return player.Choice("evaluator", fallback, []string{standard, basic, classic},
			"the set of weights, by default the deck's own; classic is only the tutorial's table for basic, as integers")
	}
	deck = standard
	if player.Has("evaluator") {
		evaluator = readEvaluator(standard)
		deck = deckOf[evaluator]
	}
	deck = rules.Choice("deck", deck, []string{standard, basic}, "all 108 cards, or the 65 of the six kinds that tutorials use")
	if evaluator == "" {
		evaluator = readEvaluator(deck)
	}
	if deckOf[evaluator] != deck {
		player.Refuse("evaluator", fmt.Sprintf("%s is for the %s deck, but rules.deck is %s", evaluator, deckOf[evaluator], deck))
	}
	return deck, evaluator
}

func readRules(r *option.Reader, basicDeck bool) (rules engine.Rules) {
	rules.Basic = basicDeck
	players, roles := 5, "hidden"
	if rules.Basic {
		players, roles = 4, "open"
	}
	rules.Players = r.Int("players", players, 2, engine.MaxPlayers, "seats at the table; 4 by default with the basic deck")
	rules.OpenRoles = r.Choice("roles", roles, []string{"hidden", "open"},
		"hidden shows only the lord and the dead; open by default with the basic deck") == "open"
	rules.Rounds = r.Int("rounds", 100, 1, 1000, "a game that passes this many rounds is a draw")
	return rules
}
