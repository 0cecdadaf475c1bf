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
	"github.com/heurtune/heurtune/results/internal/phrase"
)

// Values returns a value for each weight of the config. It refuses weights
// that are for another game or evaluator, or that the game cannot play with. A
// feature that is newer than the file is switched off, and any other weight
// that the file lacks has its start value; the warnings say so. Messages leave
// naming the file to the caller.
func (f WeightsFile) Values(config configs.Config, info heuristics.Info) (values []float64, warnings []string, err error) {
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
// may have changed since: it passes over weights that the config no longer has,
// with a warning, and leaves fractions for the config to round.
func (f WeightsFile) StartValues(config configs.Config, info heuristics.Info) (values []float64, warnings []string, err error) {
	config.Space = slices.Clone(config.Space)
	for i := range config.Space {
		config.Space[i].Integer = false
	}
	names := newNameIndex(config.Space.Names())
	var kept []Weight
	var dropped []string
	for _, w := range f.Weights {
		if _, known := names.find(w.Name); known {
			kept = append(kept, w)
		} else {
			dropped = append(dropped, fmt.Sprintf("%.60q", w.Name))
		}
	}
	if kept != nil && dropped != nil { // with no name in common, it is the wrong file
		f.Weights, f.Warnings = kept, append(slices.Clip(f.Warnings), "ignoring "+phrase.SomeOf(dropped, 6)+", which the config does not have")
	}
	return f.Values(config, info)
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
	names := newNameIndex(space.Names())
	for _, w := range f.Weights {
		switch i, known := names.find(w.Name); {
		case !known:
			return nil, w.errorf("unknown weight %.60q; %s", w.Name, option.Suggest(w.Name, space.Names()))
		case givenBy[i] != "":
			return nil, w.errorf("duplicate weight: %.60q and %.60q both stand for %q", givenBy[i], w.Name, space[i].Name)
		case space[i].Integer && !whole(w.Value):
			return nil, w.errorf("weight %.60q is %s, but the config makes it an integer", w.Name, option.FormatNumber(w.Value))
		default:
			values[i], givenBy[i] = w.Value, w.Name
		}
	}
	return values, nil
}

func (f WeightsFile) fillGaps(values []float64, space heuristics.Space) (warnings []string) {
	var newer, missing []string
	for i, w := range space {
		switch {
		case !math.IsNaN(values[i]):
		case f.Revision != 0 && w.Since > f.Revision:
			values[i], newer = w.Off, append(newer, w.Name)
		default:
			values[i], missing = w.Start, append(missing, w.Name)
		}
	}
	if newer != nil {
		warnings = append(warnings, fmt.Sprintf("switching off %s, which revision %d of the game did not have", phrase.SomeOf(newer, 6), f.Revision))
	}
	if missing != nil {
		warnings = append(warnings, fmt.Sprintf("no value for %s: using the config's start values", phrase.SomeOf(missing, 6)))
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
