package foreign

import (
	"cmp"
	"errors"
	"regexp"
	"strings"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
)

var (
	iraceStart = regexp.MustCompile(`^\S+\s+"[^"]*"\s+\w`)
	// The parts are name, switch, type, log, values and condition.
	iraceLine   = regexp.MustCompile(`^([\pL\pN._]+)\s+"([^"]*)"\s+([cior])(,log)?\s*\(([^|]+)\)\s*(?:\|\s*(.+))?$`)
	iraceChoice = regexp.MustCompile(`"[^"]*"|[^,\s][^,]*`)
)

func isIraceParameter(text string) bool { return iraceStart.MatchString(text) }

// iraceParameter is a line of a parameter file.
type iraceParameter struct {
	name, flag, kind string
	log              bool
	values           []string
	condition        string
}

func parseIraceParameter(text string) (iraceParameter, error) {
	parts := iraceLine.FindStringSubmatch(text)
	if parts == nil {
		return iraceParameter{}, errors.New(`expected an irace parameter, such as: alpha "--alpha " r (0, 5)`)
	}
	p := iraceParameter{name: parts[1], flag: parts[2], kind: parts[3], log: parts[4] != "", condition: parts[6]}
	for _, value := range iraceChoice.FindAllString(parts[5], -1) {
		p.values = append(p.values, strings.Trim(strings.TrimSpace(value), `"`))
	}
	if len(p.values) == 0 {
		return p, errors.New("the parentheses hold no values")
	}
	return p, nil
}

// iraceReader carries what a parameter file's lines share.
type iraceReader struct {
	*draft
	starts    map[string]string // by name, from the scenario's first configuration
	arguments []string          // the switches and values of categories that are not numbers
	unstarted bool              // some weight has no start
}

func (d *draft) addIrace(file source, starts map[string]string) error {
	r, section := iraceReader{draft: d, starts: starts}, ""
	for line := range file.lines() {
		switch text := line.uncommented(); {
		case text == "[forbidden]" || text == "[global]":
			section = text
		case section == "[forbidden]":
			d.notef("the forbidden combination %.200s is not carried over: the runner can print Inf for it", text)
		case section == "[global]":
			d.notef("%.80s is not carried over: values are sent in full", text)
		default:
			if err := r.addParameter(text); err != nil {
				return line.wrap(err)
			}
		}
	}
	if len(r.arguments) > 0 {
		d.program = append(d.program, setting{"arguments", yamlList(r.arguments)})
	}
	if r.unstarted {
		d.notef("weights without an initial configuration " + middleNote)
	}
	return nil
}

func (r *iraceReader) addParameter(text string) error {
	p, err := parseIraceParameter(text)
	if err != nil {
		return err
	}
	if p.kind == "c" || p.kind == "o" {
		err = r.addCategory(p)
	} else {
		err = r.addRange(p)
	}
	if p.condition != "" {
		r.notef("the condition on %s is not carried over, so it is always sent: %.200s", p.name, p.condition)
	}
	return err
}

// weight uses a space for irace's empty switch: both send the value alone.
func (p iraceParameter) weight() heuristics.Weight {
	return heuristics.Weight{Name: p.name, Switch: cmp.Or(p.flag, " "), Integer: p.kind == "i", Log: p.log}
}

func (r *iraceReader) addRange(p iraceParameter) error {
	w, domain := p.weight(), strings.Join(p.values, ", ")
	if len(p.values) != 2 || parseNumbers(p.values, &w.Min, &w.Max) != nil {
		if strings.Trim(domain, "0123456789+-., ") == "" {
			return errors.New("a range is two numbers, with points for decimals")
		}
		r.notef("%s is left out, since its range (%.200s) is an expression: add it with plain bounds", p.name, domain)
		return nil
	}
	start, err := option.ParseNumber(r.starts[p.name])
	if err != nil || w.Integer && !isWhole(start) {
		start, r.unstarted = middle(w), true
	}
	w.Start = start
	return r.add(w)
}

// addCategory holds a categorical or ordinal parameter at one value, since the
// runner may not work without it.
func (r *iraceReader) addCategory(p iraceParameter) error {
	value := cmp.Or(r.starts[p.name], p.values[0])
	if len(p.values) > 1 {
		r.notef("%s is a choice (%.200s), which cannot be tuned: it stays at %q", p.name, strings.Join(p.values, ", "), value)
	}
	if x, err := option.ParseNumber(value); err == nil && option.FormatNumber(x) == value {
		w := p.weight()
		w.Start, w.Min, w.Max, w.Log = x, x, x, false
		return r.add(w)
	}
	if p.flag == "" {
		r.notef("%s is sent after the weights, not in its place in the file", p.name)
	}
	r.arguments = append(r.arguments, strings.Fields(p.flag+value)...)
	return nil
}
