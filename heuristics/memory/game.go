// Package memory plays Memory, the game whose optimum is known.
// docs/games/memory.md has its rules, policies and formulas.
package memory

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	engine "github.com/heurtune/heurtune/engine/memory"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/memory/internal/exact"
	"github.com/heurtune/heurtune/heuristics/option"
)

// Kind is Memory, for one player or two.
var Kind = heuristics.Kind{
	Name:    "memory",
	Summary: "Memory (Concentration) for one or two players, whose optimum is known",
	New:     newGame,
}

const mostPairs = 1000

type game struct {
	rules            engine.Rules
	capacity         int // cards that a player can remember
	policy, opponent policy
	// rival is set if the opponent has the player's policy, and the weights that this names.
	rival    string
	samples  int
	solution func() *exact.Solution
}

func newGame(setup heuristics.Setup) (heuristics.Game, error) {
	rules, player := setup.Rules, setup.Player
	g := &game{rules: engine.Rules{
		Pairs:   rules.Int("pairs", 8, 1, mostPairs, "pairs of cards on the table"),
		Players: rules.Int("players", 2, 1, 2, "1 scores the moves needed, 2 the lead in pairs"),
		Private: rules.Choice("sees", "all", []string{"all", "own"}, "whose turned cards a player sees") == "own",
	}}
	g.capacity = readCapacity(rules)
	g.policy = policy(slices.Index(policyNames, player.Choice("policy", weighted.String(), policyNames, "how the player chooses a move")))
	g.readOpponent(player)
	g.samples = player.Int("samples", 32, 1, 10_000, "layouts that infogain samples for each move")
	g.solution = sync.OnceValue(func() *exact.Solution { return exact.Solve(g.rules.Players, g.rules.Pairs) })

	const problem = "optimal cannot solve a game with %s; set player.%s to weighted, infogain, greedy or random"
	switch obstacle := g.obstacle(g.rules.Pairs); {
	case obstacle == "":
	case g.policy == optimal:
		player.Refuse("policy", fmt.Sprintf(problem, obstacle, "policy"))
	case g.opponent == optimal && g.rules.Players == 2:
		player.Refuse("opponent", fmt.Sprintf(problem, obstacle, "opponent"))
	}
	return g, nil
}

func (g *game) readOpponent(player *option.Reader) {
	name := heuristics.ReadOpponent(player, optimal.String(),
		"a policy with its built-in start weights, or the player's own with start, pool, self or a weights file", policyNames...)
	if at := slices.Index(policyNames, name); at >= 0 {
		g.opponent = policy(at)
		return
	}
	if g.opponent, g.rival = g.policy, name; g.rules.Players == 1 || g.policy.space(2) == nil {
		player.Refuse("opponent", fmt.Sprintf("%.40q is none of %s, and an opponent with weights needs two players and a policy that has weights", name, strings.Join(policyNames, ", ")))
	}
}

func readCapacity(rules *option.Reader) int {
	const cards = 2 * mostPairs
	text := strings.TrimSpace(rules.Text("memory", "perfect", "perfect, or how many of the last cards seen a player remembers"))
	if strings.EqualFold(text, "perfect") {
		return cards
	}
	count, err := option.ParseNumber(text)
	if err != nil || count < 0 || count != math.Trunc(count) {
		rules.Refuse("memory", fmt.Sprintf("%.40q is neither perfect nor a whole number of cards, 0 or more", text))
		return cards
	}
	return int(min(count, float64(cards)))
}

// obstacle names the rule, if any, that keeps the exact solver from a game of so
// many pairs. The solver needs the numbers of pairs and of known cards to
// describe a position in full.
func (g *game) obstacle(pairs int) string {
	switch {
	case g.capacity < 2*pairs:
		return fmt.Sprintf("limited memory (rules.memory is %d)", g.capacity)
	case g.rules.Private && g.rules.Players == 2:
		return "private cards (rules.sees is own)"
	}
	return ""
}

func (g *game) Info() heuristics.Info {
	info := heuristics.Info{
		Name: "memory", Revision: 1, Evaluator: g.policy.String(), Space: g.policy.space(g.rules.Players),
		Metric: "lead in pairs", Measures: duelMeasures, Budget: 2_000_000, Holdout: 100_000, Batch: 256,
		Opponent: g.rival, Symmetric: g.rival != "", Pair: heuristics.PairOf,
	}
	if g.rules.Players == 1 {
		info.Metric, info.Minimize, info.Measures, info.Pair = "moves", true, solitaireMeasures, nil
	}
	return info
}

// Appraise gives the exact mean score, and how far that is from the best that
// any choice of moves achieves against the same opponent.
func (g *game) Appraise(values []float64) []heuristics.Figure {
	players := g.rules.Players
	own, other := g.newAgent(g.policy, values), g.newOpponent()
	if g.rival != "" || g.obstacle(g.rules.Pairs) != "" || own.policy.drawsLots() || players == 2 && other.policy.drawsLots() {
		return nil
	}
	score := exact.Score(players, g.rules.Pairs, own.choose, other.choose)
	perfect := exact.Score(players, g.rules.Pairs, nil, other.choose)
	return []heuristics.Figure{
		{Name: "exact_value", Label: "exact value", Value: score},
		{Name: "perfect_value", Label: "perfect play", Value: perfect},
		{Name: "distance_from_perfect", Label: "distance from perfect play", Value: math.Abs(perfect - score)},
	}
}
