package foreign

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
)

// The fields of a line for SPSA are name, start, min, max, c_end and r_end.
// OpenBench has a type after the name.
const fishtestFields, openBenchFields = 6, 7

// spsaFields also splits a line that a spreadsheet saved.
func spsaFields(text string) []string {
	separator := ","
	for _, other := range []string{";", "\t"} {
		if strings.Count(text, other) >= fishtestFields-1 && !strings.Contains(text, ","+other) {
			separator = other
		}
	}
	fields := strings.Split(strings.TrimRight(text, separator), separator)
	for i, field := range fields {
		fields[i] = strings.Trim(field, "\" \t")
	}
	return fields
}

func isSPSAParameter(text string) bool {
	fields := spsaFields(text)
	if len(fields) < 4 {
		return false
	}
	_, err := option.ParseNumber(strings.ReplaceAll(fields[2], ",", ".")) // a decimal comma gets its own message later
	return err == nil
}

func isTitleRow(fields []string) bool {
	return !strings.ContainsAny(strings.Join(fields[1:], ""), "0123456789")
}

func (d *draft) readSPSA(file source) error {
	d.command, d.protocol = []string{"python3", "play.py"}, "jsonl"
	d.notef("the file names no program: set program.command to one that plays a game with the weights it is sent")
	d.notef("c_end and r_end are not carried over: they are step sizes for SPSA, and this search finds its own")
	for line := range file.lines() {
		fields := spsaFields(line.text)
		if len(fields) == 1 || isTitleRow(fields) {
			d.notef("line %d is not a parameter, and is left out: %.80s", line.number, line.text)
		} else if err := d.addSPSA(fields); err != nil {
			return line.wrap(err)
		}
	}
	return nil
}

func (d *draft) addSPSA(fields []string) error {
	kind := strings.ToLower(fields[1])
	typed := kind == "int" || kind == "float"
	numbers := fields[1:]
	switch {
	case typed && len(fields) == openBenchFields:
		numbers = fields[2:]
	case len(fields) == openBenchFields:
		return fmt.Errorf("type %.40q is neither int nor float; in a fishtest line, a decimal comma would give this seventh field", fields[1])
	case typed || len(fields) != fishtestFields:
		return errors.New(`expected "name, int|float, start, min, max, c_end, r_end" or the same without the type, with points for decimals`)
	}
	w := heuristics.Weight{Name: fields[0]}
	if err := parseNumbers(numbers, &w.Start, &w.Min, &w.Max, new(float64), new(float64)); err != nil {
		return err
	}
	w.Integer = kind == "int" || !typed && isWhole(w.Start) && isWhole(w.Min) && isWhole(w.Max)
	if !typed && !w.Integer {
		d.notef("%s has fractions, so it is sent unrounded, unlike in fishtest: add type: int if the engine needs that", w.Name)
	}
	if w.Integer && !isWhole(w.Start) {
		d.notef("%s is an integer, so its start of %s is rounded", w.Name, option.FormatNumber(w.Start))
		w.Start = math.Round(w.Start) + 0
	}
	return d.add(w)
}
