// Package sanguosha tunes the card values, target preferences and conditions
// of a Sanguosha player by self-play.
package sanguosha

import (
	"fmt"
	"math"

	engine "github.com/heurtune/heurtune/engine/sanguosha"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/sanguosha/internal/evaluator"
)

// Kind is the game "sanguosha".
var Kind = heuristics.Kind{
	Name:    "sanguosha",
	Summary: "Sanguosha (三国杀) in identity mode: card values, tuned by self-play",
	New:     newGame,
}

const revision = 1

type game struct {
	options
	// set is the candidate's evaluator, and others those that only an opponent may use.
	set    *evaluator.Evaluator
	others []*evaluator.Evaluator
	// sides has the side that the candidate takes in each play of a deal.
	sides []engine.Role
}

func newGame(setup heuristics.Setup) (heuristics.Game, error) {
	g := &game{options: readOptions(setup.Rules, setup.Player)}
	g.sides = []engine.Role{g.side}
	if g.side == engine.Unknown {
		g.sides = []engine.Role{engine.Lord, engine.Rebel}
	}
	use := evaluator.Use{Rules: g.rules, Side: g.side}
	for _, kind := range evaluatorKinds {
		if kind.name == g.evaluator {
			g.set = kind.make(use)
		} else if kind.misfit(g.rules) == "" {
			g.others = append(g.others, kind.make(use))
		}
	}
	if g.policy == policyRandom {
		// The weights are fixed and not removed, since the opponent still plays by them.
		for i := range g.set.Space {
			g.set.Space[i].Fixed = true
		}
	}
	return g, nil
}

func (g *game) Info() heuristics.Info {
	info := heuristics.Info{
		Name: Kind.Name, Revision: revision, Evaluator: g.set.Name, Space: g.set.Space,
		Metric: "win rate", Measures: g.measures(), Opponent: g.opponent,
		Budget: 300_000, Holdout: 20_000, OpponentSpaces: map[string]heuristics.Space{},
	}
	for _, other := range g.others {
		info.OpponentSpaces[other.Name] = other.Space
	}
	if g.side == engine.Unknown {
		info.Metric, info.Pair = "match score", g.pair
		info.Symmetric, info.Level = g.policy == policyGreedy, 0.5
	}
	if g.set.Name == "classic" {
		info.Caveat = "these weights gain only in a program that plays and discards as the tuned player did, and the tutorial's own loop does not; " +
			"see \"In the tutorial's program\" in docs/games/sanguosha.md"
	}
	if g.policy == policyMonteCarlo {
		info.Budget, info.Holdout, info.Costly = 10_000, 1000, true
	}
	return info
}

func (g *game) NewPlayer() heuristics.Player { return g.newPlayer() }

// evaluatorOf returns the evaluator that has as many weights as there are values, or nil.
func (g *game) evaluatorOf(values []float64) *evaluator.Evaluator {
	if len(values) == len(g.set.Space) {
		return g.set
	}
	for _, other := range g.others {
		if len(values) == len(other.Space) {
			return other
		}
	}
	return nil
}

// CheckWeights keeps every sum of products finite.
func (g *game) CheckWeights(values []float64) error {
	const largest = 1e9
	for i, value := range values {
		if !(math.Abs(value) <= largest) {
			return fmt.Errorf("%s is %g, but must be from %g to %g", g.evaluatorOf(values).Space[i].Name, value, -largest, largest)
		}
	}
	return nil
}
