package tilegame

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/heurtune/heurtune/heuristics"
)

// Replay implements heuristics.Replayer.
func (g *Game) Replay(ctx context.Context, job heuristics.Job, show func(heuristics.Step) error) (heuristics.Outcome, error) {
	p := player{game: g}
	p.open(1)
	p.assign(0, task{job: &job})
	p.batch.Deal(0, job.Seeds[0])
	for {
		view, move := p.batch.View(0), ""
		if p.batch.Step(ctx, 1) < 0 {
			move = p.batch.View(0).LastMove.String()
		}
		if err := ctx.Err(); err != nil {
			return heuristics.Outcome{}, err
		}
		if err := g.show(view, move, show); err != nil || move == "" {
			return g.outcome(view), err
		}
	}
}

type stepJSON struct {
	Board [][]int `json:"board"`
	Score int     `json:"score"`
	Move  *string `json:"move"`
	Hint  []int   `json:"hint,omitempty"`
}

// show passes on a position and the move made in it, "" at the end.
func (g *Game) show(view View, move string, show func(heuristics.Step) error) error {
	step := stepJSON{Board: g.Tiles.grid(view.Board), Score: view.Score}
	var hinted []string
	for i := range view.HintCount {
		step.Hint = append(step.Hint, g.Tiles.Number(view.HintFirst+i))
		hinted = append(hinted, strconv.Itoa(step.Hint[i]))
	}
	caption := fmt.Sprintf("game over after %d moves, score %d", view.Moves, view.Score)
	if move != "" {
		step.Move, caption = &move, fmt.Sprintf("move %d: %s, score %d", view.Moves+1, move, view.Score)
		if hinted != nil {
			caption += ", next " + strings.Join(hinted, " or ")
		}
	}
	line, err := json.Marshal(step)
	if err != nil {
		return err
	}
	return show(heuristics.Step{Text: caption + "\n" + draw(step.Board), JSON: line, Board: step.Board, Caption: caption})
}

// draw writes a board in columns, with a dot for an empty cell.
func draw(grid [][]int) string {
	const padding = "      "
	drawn := make([]byte, 0, 128)
	for _, row := range grid {
		for _, tile := range row {
			text := "."
			if tile != 0 {
				text = strconv.Itoa(tile)
			}
			drawn = append(append(drawn, padding[len(text):]...), text...)
		}
		drawn = append(drawn, '\n')
	}
	return string(drawn[:len(drawn)-1])
}
