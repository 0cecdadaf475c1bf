package configs

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/heuristics"
)

const startFromKey, opponentKey = "search.start_from", "player.opponent"

// Draft is a config whose weights files are still to be read. Its caller reads
// StartFrom for [Draft.StartAt], and then Opponent for [Draft.Complete].
// Package runs does all that in one call.
type Draft struct {
	// Config has all else, and keeps its game.
	Config Config
	// StartFrom and Opponent are nil unless the config names such weights.
	StartFrom, Opponent *Reference

	loader *loader
}

// Reference names weights, as search.start_from and player.opponent do.
type Reference struct {
	Text string
	// Folder is where a relative path starts.
	Folder string

	key    string
	loader *loader
}

// Refuse returns a problem with the weights as an [*Error] at the config's line.
func (r *Reference) Refuse(problem error) error { return r.loader.locate(refuse(r.key, "%v", problem)) }

func (l *loader) reference(key, text string) (*Reference, error) {
	folder, err := filepath.Abs(l.folderOf(key))
	if err != nil {
		return nil, refuse(key, "%v", err)
	}
	return &Reference{Text: text, Folder: folder, key: key, loader: l}, nil
}

// draft prefers opponent's values that the weights' entries spell out, as
// [Config.YAML] writes them, to the file that they once came from.
func (l *loader) draft() (*Draft, error) {
	d := &Draft{Config: l.config.WithGame(l.game), loader: l}
	spelled, err := l.plan.Opponent()
	switch info := l.game.Info(); {
	case err != nil:
	case spelled != nil && !l.fromFlag(opponentKey):
		if d.Config.Opponent = spelled; !info.OpponentIsFile() {
			err = refuse("weights."+l.config.Space[0].Name+".opponent", "has no effect unless %s names a weights file", opponentKey)
		}
	case info.OpponentIsFile():
		d.Opponent, err = l.reference(opponentKey, info.Opponent)
	}
	if node := l.given.Node(startFromKey); err == nil && node != nil && strings.TrimSpace(node.Text) != "" {
		d.StartFrom, err = l.reference(startFromKey, node.Text)
	}
	return d, l.locate(err)
}

// StartAt takes the values of StartFrom, one for each weight, as the starts.
func (d *Draft) StartAt(values []float64) error {
	if err := d.checkValues(d.StartFrom, values); err != nil {
		return err
	}
	space, err := d.loader.plan.Space(values)
	if err != nil {
		return d.loader.locate(err)
	}
	d.Config.Space, d.Config.StartFrom = space, d.StartFrom.Text
	const mostWarnings = 20
	changed := 0
	for i, w := range space {
		if w.Start == values[i] {
			continue
		}
		given, used := w.Literal(values[i]), w.Literal(w.Start)
		switch changed++; {
		case changed > mostWarnings:
		case w.Tie != 0 && !w.Fixed:
			d.warnf("%s gives %s for %s, which shares its value with other cells and starts at %s", startFromKey, given, w.Name, used)
		case (w.Step > 0 || w.Choices.Len() > 0) && !w.Fixed && w.Start == w.Nearest(values[i]):
			d.warnf("%s gives %s for %s, which starts at the nearest value that it can take, %s", startFromKey, given, w.Name, used)
		case w.Integer && w.Start == math.Round(values[i]):
			d.warnf("%s gives %s for the integer %s, which starts at %s", startFromKey, given, w.Name, used)
		default:
			d.warnf("%s gives %s for %s, but the config's %s is used", startFromKey, given, w.Name, used)
		}
	}
	if changed > mostWarnings {
		d.warnf("%d more weights do not start exactly as %s gives them", changed-mostWarnings, startFromKey)
	}
	return nil
}

func (d *Draft) warnf(format string, args ...any) {
	d.Config.Warnings = append(d.Config.Warnings, fmt.Sprintf(format, args...))
}

// Complete returns the config. It takes the values of Opponent, or nil if that is nil.
func (d *Draft) Complete(opponent []float64) (Config, error) {
	c, game := d.Config, d.loader.game
	if err := cmp.Or(d.loader.plan.CheckStarts(c.Space, d.StartFrom != nil), checkLimits(game, c.Space)); err != nil {
		return Config{}, d.loader.locate(err)
	}
	switch info := game.Info(); {
	case info.Opponent == heuristics.OpponentSelf && !info.Symmetric:
		return Config{}, d.loader.locate(refuse(opponentKey, "can be self only if both sides play alike and take turns; use start or pool"))
	case info.Deterministic && (info.Opponent == heuristics.OpponentSelf || info.Opponent == heuristics.OpponentPool):
		return Config{}, d.loader.locate(refuse(opponentKey, "must be fixed for a deterministic program, whose scores depend on the weights alone"))
	case d.Opponent != nil:
		if err := d.checkValues(d.Opponent, opponent); err != nil {
			return Config{}, err
		}
		c.Opponent = append([]float64(nil), opponent...)
	case c.Opponent == nil && info.Opponent != "" && len(c.Space) > 0:
		c.Opponent = c.Space.Starts()
	}
	if limiter, ok := game.(heuristics.Limiter); ok && c.Opponent != nil {
		if err := limiter.CheckWeights(c.Opponent); err != nil {
			return Config{}, d.loader.locate(refuse(opponentKey, "%v", err))
		}
	}
	if vetter, ok := game.(vetter); ok {
		warnings, err := vetter.Vet(c.Space)
		if err != nil {
			return Config{}, d.loader.locate(err)
		}
		c.Warnings = append(c.Warnings, warnings...)
	}
	return c, nil
}

func (d *Draft) checkValues(from *Reference, values []float64) error {
	switch {
	case len(values) != len(d.Config.Space) && (from != d.Opponent || !d.loader.game.Info().FitsOpponent(values)):
		return from.Refuse(fmt.Errorf("%s has %d weights, and the player has %d", from.Text, len(values), len(d.Config.Space)))
	case slices.ContainsFunc(values, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) }):
		return from.Refuse(fmt.Errorf("%s has a weight that is not a finite number", from.Text))
	}
	return nil
}

// vetter is a game that has more to check when a config is read. It is never
// asked for a stored run, so it may read files or ask a program.
type vetter interface {
	// Vet gets the config's final weights. An *option.Error names the key at fault.
	Vet(space heuristics.Space) (warnings []string, err error)
}
