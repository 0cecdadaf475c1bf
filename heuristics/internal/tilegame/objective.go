package tilegame

import (
	"fmt"

	"github.com/heurtune/heurtune/engine/board"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/internal/portmath"
)

// objective is what a game's outcome counts as its score.
type objective string

const (
	meanScore objective = "score"
	logScore  objective = "log_score"
	tileRate  objective = "tile"
)

// An outcome's Detail has the game's own score above the largest rank.
const rankBits = 4

func (g *Game) outcome(end View) heuristics.Outcome {
	largest := end.Board.Largest()
	outcome := heuristics.Outcome{Moves: uint32(end.Moves), Detail: uint64(end.Score)<<rankBits | uint64(largest)}
	switch g.Options.objective {
	case meanScore:
		outcome.Score = float64(end.Score)
	case logScore:
		outcome.Score = portmath.Log(float64(max(end.Score, 1)))
	case tileRate:
		outcome.Score = reached(outcome, g.Options.target)
	}
	return outcome
}

func reached(outcome heuristics.Outcome, rank int) float64 {
	if int(outcome.Detail&(1<<rankBits-1)) >= rank {
		return 1
	}
	return 0
}

func (g *Game) metric() string {
	switch g.Options.objective {
	case logScore:
		return "log score"
	case tileRate:
		return fmt.Sprintf("rate of reaching %d", g.Tiles.Number(g.Options.target))
	default:
		return "score"
	}
}

func (g *Game) measures() []heuristics.Measure {
	var measures []heuristics.Measure
	if g.Options.objective != meanScore {
		score := func(o heuristics.Outcome) float64 { return float64(o.Detail >> rankBits) }
		measures = append(measures, heuristics.Measure{Name: "score", Label: "game score", Of: score})
	}
	for rank := g.Tiles.Lowest; rank <= min(g.Tiles.Lowest+g.Options.Depth+3, board.MaxRank); rank++ {
		tile := g.Tiles.Number(rank)
		measures = append(measures, heuristics.Measure{
			Name: fmt.Sprintf("reached_%d", tile), Label: fmt.Sprintf("reached %d", tile), Rate: true,
			Of: func(o heuristics.Outcome) float64 { return reached(o, rank) },
		})
	}
	return measures
}
