package uci

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
)

// setting is a value for one of the engine's options.
type setting struct{ name, value string }

// engineOption is an option as the engine declares it.
type engineOption struct {
	name, kind, fallback string
	min, max             float64
	choices              []string
}

// parseOption reads the words after "option". Names and values may hold spaces,
// so a keyword counts only where it can stand.
func parseOption(words []string) (o engineOption, ok bool) {
	end := slices.Index(words, "type")
	if end < 2 || end == len(words)-1 || words[0] != "name" {
		return o, false
	}
	o = engineOption{name: strings.Join(words[1:end], " "), kind: words[end+1], min: -heuristics.Unbounded, max: heuristics.Unbounded}
	keywords := map[string][]string{"spin": {"default", "min", "max"}, "combo": {"default", "var"}}[o.kind]
	for words = words[end+2:]; len(words) > 1; words = words[end:] {
		for end = 2; end < len(words) && !slices.Contains(keywords, words[end]); {
			end++
		}
		value := strings.Join(words[1:end], " ")
		switch number, err := option.ParseNumber(value); {
		case words[0] == "default":
			o.fallback = value
		case words[0] == "var":
			o.choices = append(o.choices, value)
		case words[0] == "min" && err == nil:
			o.min = number
		case words[0] == "max" && err == nil:
			o.max = number
		}
	}
	return o, true
}

// spell returns a value as the engine expects it, or says why it cannot take it.
func (o engineOption) spell(value string) (string, error) {
	switch o.kind {
	case "spin":
		x, err := option.ParseNumber(value)
		if err != nil || x != math.Trunc(x) || x < o.min || x > o.max {
			return "", fmt.Errorf("the engine takes a whole number from %s to %s for %s, not %.40s", option.FormatNumber(o.min), option.FormatNumber(o.max), o.name, value)
		}
		return option.FormatNumber(x + 0), nil
	case "check":
		on, ok := option.ParseBool(value)
		if !ok {
			return "", fmt.Errorf("the engine takes true or false for %s, not %.40q", o.name, value)
		}
		return fmt.Sprint(on), nil
	case "combo":
		at := slices.IndexFunc(o.choices, func(choice string) bool { return strings.EqualFold(choice, value) })
		if at < 0 {
			return "", fmt.Errorf("the engine has no choice %.40q for %s; %s", value, o.name, option.Suggest(value, o.choices))
		}
		return o.choices[at], nil
	}
	if strings.ContainsFunc(value, unicode.IsControl) {
		return "", errors.New("the value of " + o.name + " must be text on one line")
	}
	return cmp.Or(value, "<empty>"), nil
}

// optionList is what an engine declares.
type optionList []engineOption

// find ignores case and extra spaces, as the specification asks of engines.
func (l optionList) find(name string) (engineOption, error) {
	name = strings.Join(strings.Fields(name), " ")
	var names []string
	for _, o := range l {
		if strings.EqualFold(o.name, name) {
			return o, nil
		}
		names = append(names, o.name)
	}
	return engineOption{}, fmt.Errorf("the engine has no option %.60q; %s", name, option.Suggest(name, names))
}

// commands returns a setoption line for each setting.
func (l optionList) commands(settings []setting) (string, error) {
	var lines strings.Builder
	for _, s := range settings {
		o, err := l.find(s.name)
		if err != nil {
			return "", err
		}
		value, err := o.spell(s.value)
		if err != nil {
			return "", err
		}
		if lines.WriteString("setoption name " + o.name); o.kind != "button" {
			lines.WriteString(" value " + value)
		}
		lines.WriteString("\n")
	}
	return lines.String(), nil
}

// repeatable switches off what makes an engine's games differ from run to run.
var repeatable = []setting{{"Threads", "1"}, {"OwnBook", "false"}, {"Ponder", "false"}}

// basics returns the settings of repeatable that this engine takes.
func (l optionList) basics() []setting {
	return slices.DeleteFunc(slices.Clone(repeatable), func(s setting) bool {
		_, err := l.commands([]setting{s})
		return err != nil
	})
}
