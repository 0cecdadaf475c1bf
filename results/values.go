package results

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/results/internal/spelling"
)

// Values returns a value for each weight of the config. It refuses weights that
// are for another game or for an evaluator that the game cannot convert, that the
// game cannot play with, or that break a step, a symmetry or a constraint. A
// feature that is newer than the file is switched off, and any other active weight
// that the file lacks has its start value; the warnings say so. Messages leave
// naming the file to the caller.
func (f WeightsFile) Values(config configs.Config, info heuristics.Info) (values []float64, warnings []string, err error) {
	if f, err = f.convertedFor(config, info); err != nil {
		return nil, nil, err
	}
	if values, warnings, err = f.values(config, info); err != nil {
		return nil, nil, err
	}
	domain := config.Space.Domain()
	domain.ResetInactive(values)
	if err := domain.Check(values); err != nil {
		return nil, nil, err
	}
	return values, warnings, nil
}

func (f WeightsFile) values(config configs.Config, info heuristics.Info) (values []float64, warnings []string, err error) {
	if err = f.checkPurpose(info); err == nil {
		values, err = f.given(config.Space)
	}
	if err == nil {
		warnings = slices.Concat(f.differences(config, info), f.fillGaps(values, config.Space))
		err = checkPlayable(config, values)
	}
	if err != nil {
		return nil, nil, err
	}
	return values, slices.Concat(f.Warnings, warnings), nil
}

// StartValues is [WeightsFile.Values] for the start of a search, whose config
// may have changed since: it passes over weights and options that the config no
// longer has, with a warning, and leaves the config to round and fit the rest.
func (f WeightsFile) StartValues(config configs.Config, info heuristics.Info) (values []float64, warnings []string, err error) {
	f.Player = maps.Clone(f.Player)
	delete(f.Player, "depth") // the search is there to fit them to the config's depth
	if f, err = f.convertedFor(config, info); err != nil {
		return nil, nil, err
	}
	config.Space = slices.Clone(config.Space)
	for i := range config.Space {
		config.Space[i].Integer = false
	}
	names := spelling.NewIndex(config.Space.Names())
	var kept []Weight
	var dropped []string
	related := false // with no name in common, it is the wrong file
	for _, w := range f.shapedFor(config.Space) {
		i, known := names.Find(w.Name)
		if !known {
			dropped = append(dropped, fmt.Sprintf("%.60q", w.Name))
			continue
		}
		related = true
		if _, err := w.valueFor(config.Space[i]); err != nil && config.Space[i].Choices.Len() > 0 {
			dropped = append(dropped, fmt.Sprintf("%.60s for %.60q", w.literal(), w.Name))
		} else {
			kept = append(kept, w)
		}
	}
	if related && dropped != nil {
		f.Weights, f.Warnings = kept, append(slices.Clip(f.Warnings), "ignoring "+option.SomeOf(dropped, 6)+", which the config does not have")
	}
	return f.values(config, info)
}

func (f WeightsFile) checkPurpose(info heuristics.Info) error {
	if f.Game != "" && !strings.EqualFold(f.Game, info.Name) {
		return fmt.Errorf("these weights are for the game %.60q, but the config's game is %q", f.Game, info.Name)
	}
	if f.Evaluator != "" && info.Evaluator != "" && !strings.EqualFold(f.Evaluator, info.Evaluator) {
		return fmt.Errorf("these weights are for the evaluator %.60q, but the config's evaluator is %q", f.Evaluator, info.Evaluator)
	}
	return nil
}

// given returns the file's values in the order of space, with NaN for a gap.
func (f WeightsFile) given(space heuristics.Space) ([]float64, error) {
	values, givenBy := slices.Repeat([]float64{math.NaN()}, len(space)), make([]string, len(space))
	names := spelling.NewIndex(space.Names())
	for _, w := range f.shapedFor(space) {
		i, known := names.Find(w.Name)
		if !known {
			return nil, w.errorf("unknown weight %.60q; %s", w.Name, space.Suggest(w.Name))
		}
		switch value, err := w.valueFor(space[i]); {
		case err != nil:
			return nil, err
		case givenBy[i] != "":
			return nil, w.errorf("duplicate weight: %.60q and %.60q both stand for %q", givenBy[i], w.Name, space[i].Name)
		case space[i].Integer && !whole(value):
			return nil, w.errorf("weight %.60q is %s, but the config makes it an integer", w.Name, option.FormatNumber(value))
		default:
			values[i], givenBy[i] = value, w.Name
		}
	}
	return values, nil
}

// valueFor returns the number that stands for w in a slice of values.
func (w Weight) valueFor(in heuristics.Weight) (float64, error) {
	switch {
	case !in.Choices.Numeric():
		if value, ok := in.Choices.Find(w.literal()); ok {
			return value, nil
		}
		return 0, w.errorf("weight %.60q: %s", w.Name, in.Choices.Unknown(w.literal().Text))
	case w.IsNumber():
		return w.Value, nil
	}
	value, err := option.ParseNumber(w.Choice.Text)
	if err != nil {
		return 0, w.errorf("weight %.60q: %v", w.Name, err)
	}
	return value, nil
}

func (w Weight) literal() heuristics.Literal {
	if w.IsNumber() {
		return heuristics.Literal{Text: option.FormatNumber(w.Value + 0)}
	}
	return w.Choice
}

func (f WeightsFile) fillGaps(values []float64, space heuristics.Space) (warnings []string) {
	var newer, missing []string
	var gaps []int
	for i, w := range space {
		switch {
		case !math.IsNaN(values[i]):
		case f.Revision != 0 && w.Since > f.Revision:
			values[i], newer = w.Off, append(newer, w.Name)
		default:
			values[i], gaps = w.Start, append(gaps, i)
		}
	}
	active := space.Active(values)
	for _, i := range gaps {
		if active[i] {
			missing = append(missing, space[i].Name)
		}
	}
	if newer != nil {
		warnings = append(warnings, fmt.Sprintf("switching off %s, which revision %d of the game did not have", option.SomeOf(newer, 6), f.Revision))
	}
	if missing != nil {
		warnings = append(warnings, fmt.Sprintf("no value for %s: using the config's start values", option.SomeOf(missing, 6)))
	}
	return warnings
}

// differences tells where the config plays another game than the file's.
func (f WeightsFile) differences(config configs.Config, info heuristics.Info) []string {
	warnings := slices.Concat(differing("rules", f.Rules, config.Rules), differing("player", f.Player, config.Player))
	if f.Revision > info.Revision {
		warnings = append(warnings, fmt.Sprintf("made for revision %d of the game, but this heurtune has revision %d", f.Revision, info.Revision))
	}
	return warnings
}

func differing(section string, inFile, inConfig option.Values) (warnings []string) {
	for _, key := range slices.Sorted(maps.Keys(inFile)) {
		made := inFile[key].String()
		if used, ok := inConfig[key]; ok && !strings.EqualFold(made, used.String()) {
			warnings = append(warnings, fmt.Sprintf("made for %s.%s %.60q, but the config's %q is used", section, key, made, used))
		}
	}
	return warnings
}

// checkPlayable knows nothing of a game that the config cannot make.
func checkPlayable(config configs.Config, values []float64) error {
	game, _ := config.NewGame()
	if limiter, ok := game.(heuristics.Limiter); ok && len(values) == len(game.Info().Space) {
		return limiter.CheckWeights(values)
	}
	return nil
}
