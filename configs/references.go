package configs

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
)

const startFromKey, opponentKey = "search.start_from", "player.opponent"

func (l *loader) readStartFrom() error {
	node := l.given.Node(startFromKey)
	if node == nil || strings.TrimSpace(node.Text) == "" { // readSearch refuses what is not text
		return nil
	}
	values, err := l.readWeights(startFromKey, node.Text)
	if err != nil {
		return err
	}
	if l.config.Space, err = l.plan.Space(values); err != nil {
		return err
	}
	for i, w := range l.config.Space {
		if w.Start != values[i] {
			l.config.Warnings = append(l.config.Warnings, fmt.Sprintf("%s gives %s for %s, but the config's %s is used",
				startFromKey, option.FormatNumber(values[i]), w.Name, option.FormatNumber(w.Start)))
		}
	}
	return nil
}

// readOpponent prefers values that the weights' entries spell out, as
// [Config.YAML] writes them, to the file that they once came from.
func (l *loader) readOpponent() error {
	c, reference := &l.config, l.game.Info().Opponent
	spelled, err := l.plan.Opponent()
	switch {
	case err != nil:
		return err
	case spelled != nil && !l.fromFlag(opponentKey):
		if !isFile(reference) {
			return refuse("weights."+c.Space[0].Name+".opponent", "has no effect unless %s names a weights file", opponentKey)
		}
		c.Opponent = spelled
	case isFile(reference):
		if c.Opponent, err = l.readWeights(opponentKey, reference); err != nil {
			return err
		}
	case reference != "" && len(c.Space) > 0:
		c.Opponent = c.Space.Starts()
	}
	if limiter, ok := l.game.(heuristics.Limiter); ok && c.Opponent != nil {
		if err := limiter.CheckWeights(c.Opponent); err != nil {
			return refuse(opponentKey, "%v", err)
		}
	}
	return nil
}

func isFile(opponent string) bool {
	return opponent != "" && opponent != heuristics.OpponentStart && opponent != heuristics.OpponentPool
}

func (l *loader) readWeights(key, reference string) ([]float64, error) {
	if l.read == nil {
		return nil, refuse(key, "weights files cannot be read here")
	}
	folder, err := filepath.Abs(l.folderOf(key))
	if err != nil {
		return nil, refuse(key, "%v", err)
	}
	values, err := l.read(reference, folder, l.config, l.game.Info())
	switch {
	case err != nil:
		return nil, refuse(key, "%v", err)
	case len(values) != len(l.config.Space):
		return nil, refuse(key, "%s has %d weights, and the player has %d", reference, len(values), len(l.config.Space))
	case slices.ContainsFunc(values, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) }):
		return nil, refuse(key, "%s has a weight that is not a finite number", reference)
	}
	return append([]float64(nil), values...), nil
}
