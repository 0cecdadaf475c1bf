// Package schedule decides how many games a generation gets.
package schedule

import (
	"math"

	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/tuner"
)

const (
	// MaxPopulation limits the candidates of a generation.
	MaxPopulation = 2000
	// wave divides the games of a full round, so that any power of two of
	// workers up to it ends the round together.
	wave  = 64
	round = 2 * wave
	// fewestGenerations is how many a small budget is split into.
	fewestGenerations = 32
	// patience is how many first generations' worth of games make a generation √2 times as large.
	patience = 70
	// mostGames keeps a generation's cost flat in a very long run.
	mostGames = 8192
)

// ReadGames reads the option that fixes each candidate's games; 0 is automatic.
func ReadGames(r *option.Reader) int {
	return r.Int("games", 0, 0, 100_000,
		"games for each candidate in a generation; 0 starts with few and adds more as the run goes")
}

// ReadSpread reads the option that sets the first step size.
func ReadSpread(r *option.Reader, fallback float64) float64 {
	return r.Float("spread", fallback, 0.0001, 0.3, "first size of a mutation, as a share of each weight's range")
}

// Room returns the most games that the turn's generation may have.
func Room(turn tuner.Turn) int { return min(turn.GamesLeft, tuner.MaxGenerationGames) }

// Games returns the games that a generation should have in all. They grow with
// the games played, since the differences left to find shrink. Only a budget
// too small for full rounds has a say.
func Games(turn tuner.Turn) int {
	played := float64(turn.GamesPlayed)
	first := min(max((played+float64(turn.GamesLeft))/fewestGenerations, 1), round)
	games := int(min(first*math.Sqrt(1+played/(patience*first)), mostGames))
	if games < round {
		return games
	}
	return (games + wave/2) / wave * wave
}

// ToFillSlots returns the games that a generation should have at least, so that
// many workers can keep their slots full. A run works up to them slowly, since it
// takes many generations to find the size of a step.
func ToFillSlots(turn tuner.Turn) int {
	// With fewer games for each slot, a round is mostly the wait for its longest ones.
	const workers, gamesForSlot, ramp = 16, 4, 12
	if turn.GamesPlayed < fewestGenerations*round {
		return 0
	}
	return min(turn.GamesPlayed/ramp, workers*gamesForSlot*turn.Slots)
}

// Plan is the shape of a generation in which all candidates play equally often.
type Plan struct {
	Size  int // candidates
	Games int // for each
}

// Total returns the games of all candidates.
func (p Plan) Total() int { return p.Size * p.Games }

// Even returns the plan that comes nearest to total games with size candidates.
func Even(total, size int) Plan { return Plan{Size: size, Games: max((total+size/2)/size, 1)} }

// Trim fits p into the games left: by fewer games each, then by fewer
// candidates. It returns the zero Plan if that leaves fewer than least.
func (p Plan) Trim(left, least int) Plan {
	if p.Total() > left {
		p = Plan{Size: min(p.Size, left), Games: max(left/p.Size, 1)}
	}
	if p.Size < least {
		return Plan{}
	}
	return p
}

// Share returns the part that a generation of this many games has in all games
// so far, its own included.
func Share(games int, turn tuner.Turn) float64 {
	return float64(games) / float64(turn.GamesPlayed+games)
}
