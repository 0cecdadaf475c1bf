package weights

import (
	"errors"
	"math"
	"strings"

	"github.com/heurtune/heurtune/configs/internal/settings"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
)

// number is a setting that may be absent.
type number struct {
	value float64
	given bool
}

func (n number) or(fallback float64) float64 {
	if n.given {
		return n.value
	}
	return fallback
}

// request is all that a config says about one weight.
type request struct {
	entry settings.Entry
	// aimed has, for each key, the number of cells that its entry named, or 0 if
	// the entry named another cell, which shares this one's value.
	aimed map[string]int
	// base has the game's defaults, and after read all that the config says but
	// for the numbers below.
	base heuristics.Weight
	// own marks a weight of the user's own, which has no defaults unless the
	// game has supplied them.
	own, supplied bool
	// inherited says that start came from search.start_from.
	inherited bool

	start, min, max, fixedAt, opponent number
}

func (r *request) read() error {
	given := option.Values{}
	for key, node := range r.entry.Keys {
		given[key] = settings.Value(node)
	}
	keys := option.NewReader("", given)
	readNumber := func(key string) number {
		return number{keys.Float(key, 0, -math.MaxFloat64, math.MaxFloat64, ""), keys.Has(key)}
	}
	r.min, r.max = readNumber("min"), readNumber("max")
	r.readChoices(keys)
	readValue := readNumber
	if !r.base.Choices.Numeric() {
		readValue = func(key string) number { return r.readOption(keys, key) }
	}
	r.start, r.opponent = readValue("start"), readValue("opponent")
	if _, isSwitch := option.ParseBool(given["fixed"].String()); isSwitch && !r.isOption(given["fixed"].String()) || !keys.Has("fixed") {
		// Bounds for a weight that the game keeps fixed ask for it to be tuned.
		r.base.Fixed = keys.Bool("fixed", r.base.Fixed && !r.min.given && !r.max.given && !keys.Has("choices"), "")
	} else {
		r.base.Fixed, r.fixedAt = true, readValue("fixed")
	}
	r.base.Spread, r.base.Step = readSize(keys, "spread", r.base.Spread), readSize(keys, "step", r.base.Step)
	r.base.When = strings.TrimSpace(keys.Text("when", r.base.When, ""))
	if keys.Has("type") {
		r.base.Integer = strings.HasPrefix(keys.Choice("type", "", []string{"float", "int", "real", "integer"}, ""), "int")
	}
	if keys.Has("scale") {
		r.base.Log = keys.Choice("scale", "", []string{"linear", "log"}, "") == "log"
	}
	if text := keys.Text("switch", r.base.Switch, ""); r.own {
		r.base.Switch = text
	} else if text != r.base.Switch {
		keys.Refuse("switch", "can only be set for the weights of your own program, before the run starts")
	}
	if mistake, ok := errors.AsType[*option.Error](keys.Err()); ok {
		return r.refuse(mistake.Key, "%s", mistake.Problem)
	}
	return r.checkUseful()
}

func readSize(keys *option.Reader, key string, fallback float64) float64 {
	size := keys.Float(key, fallback, -math.MaxFloat64, math.MaxFloat64, "")
	if keys.Has(key) && (size < 1/maxSize || size > maxSize) {
		keys.Refuse(key, "must be above 0: from 1e-100 to 1e100")
	}
	return size
}

// inherit replaces the start. Default bounds still hold the one that was stated.
func (r *request) inherit(start float64) {
	if r.start.given {
		r.base.Min, r.base.Max = min(r.base.Min, r.start.value), max(r.base.Max, r.start.value)
	}
	r.start, r.inherited = number{start, true}, true
}

// checkUseful refuses a --set that the file's fixed value would silently void.
func (r *request) checkUseful() error {
	if !r.fixedAt.given || r.line("fixed") == settings.CommandLine {
		return nil
	}
	for _, key := range []string{"start", "min", "max"} {
		if r.entry.Keys[key] != nil && r.line(key) == settings.CommandLine && r.aimed[key] <= max(r.aimed["fixed"], 1) {
			return r.refuse(key, "has no effect while the weight is fixed; also set %s=false, or set that to a value", r.entry.Path("fixed"))
		}
	}
	return nil
}

// line returns where key was given, or else where the weight was.
func (r *request) line(key string) int {
	if node := r.entry.Keys[key]; node != nil {
		return node.Line
	}
	return r.entry.Line
}

func (r *request) refuse(key, format string, args ...any) error {
	return settings.Errorf(r.line(key), r.entry.Path(key), format, args...)
}

// blame returns which of keys to name for a clash between them: one from
// --set, or else the first that was given.
func (r *request) blame(keys ...string) string {
	blamed := ""
	for _, key := range keys {
		switch node := r.entry.Keys[key]; {
		case node == nil:
		case node.Line == settings.CommandLine:
			return key
		case blamed == "":
			blamed = key
		}
	}
	return blamed
}
