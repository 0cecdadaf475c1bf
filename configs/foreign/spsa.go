package foreign

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
)

// The fields of a line for SPSA are name, start, min, max, c_end and r_end.
// OpenBench has a type after the name, and spsa.pl an Elo figure at the end.
const shortFields, longFields = 6, 7

// spsaFields also splits a line that a spreadsheet saved.
func spsaFields(text string) []string {
	separator := ","
	for _, other := range []string{";", "\t"} {
		if strings.Count(text, other) >= shortFields-1 && !strings.Contains(text, ","+other) {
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

func (d *draft) useOwnProgram() {
	d.command, d.protocol = []string{"python3", "play.py"}, "jsonl"
	d.notef("the file names no program: set program.command to one that plays a game with the weights it is sent")
}

func (d *draft) readSPSA(file source) error {
	d.useOwnProgram()
	d.notef("r_end is not carried over: it is SPSA's learning rate, and this search needs none")
	columns := 0 // of the lines without a type
	for line := range file.lines() {
		fields := spsaFields(line.text)
		if len(fields) == 1 || isTitleRow(fields) {
			d.notef("line %d is not a parameter, and is left out: %.80s", line.number, line.text)
			continue
		}
		if !hasType(fields) {
			columns = cmp.Or(columns, len(fields))
		}
		if err := d.addSPSALine(fields, columns); err != nil {
			return line.wrap(err)
		}
	}
	if columns == longFields {
		d.notef("the seventh column is taken for the Elo that spsa.pl simulates, and is not carried over")
	}
	return nil
}

func hasType(fields []string) bool {
	return strings.EqualFold(fields[1], "int") || strings.EqualFold(fields[1], "float")
}

func (d *draft) addSPSALine(fields []string, columns int) error {
	const decimalComma = "; a decimal comma would give a seventh field too, so write points"
	typed, numbers := hasType(fields), fields[1:]
	if typed {
		numbers, columns = fields[2:], longFields
	}
	if len(fields) != columns || columns != shortFields && columns != longFields {
		return errors.New(`expected "name, int|float, start, min, max, c_end, r_end" or the same without the type, ` +
			"with as many fields in each line and no decimal comma")
	}
	w, rate := heuristics.Weight{Name: fields[0]}, 0.0
	if err := parseNumbers(numbers, &w.Start, &w.Min, &w.Max, &w.Spread, &rate); err != nil {
		return err
	}
	w.Integer = strings.EqualFold(fields[1], "int") || !typed && isWhole(w.Start) && isWhole(w.Min) && isWhole(w.Max)
	if !typed && !w.Integer {
		d.notef("%s has fractions, so it is sent unrounded, unlike in fishtest: add type: int if the engine needs that", w.Name)
	}
	err := d.addSPSA(w)
	switch {
	case typed || columns == shortFields:
		return err
	case err != nil:
		return fmt.Errorf("%w"+decimalComma, err)
	case rate >= 1:
		return errors.New("r_end is 1 or more" + decimalComma)
	}
	return nil
}

// addSPSA takes an integer whose start and bounds may have fractions, as SPSA
// moves it by fractions and rounds only what it sends.
func (d *draft) addSPSA(w heuristics.Weight) error {
	if w.Integer && w.Min <= w.Start && w.Start <= w.Max {
		low, high := math.Ceil(w.Min)+0, math.Floor(w.Max)
		if low > high {
			return fmt.Errorf("parameter %.60q is an integer, but none lies within its bounds", w.Name)
		}
		if low != w.Min || high != w.Max {
			d.notef("%s is an integer, so its bounds of %s and %s are rounded inwards", w.Name, option.FormatNumber(w.Min), option.FormatNumber(w.Max))
		}
		if !isWhole(w.Start) {
			d.notef("%s is an integer, so its start of %s is rounded", w.Name, option.FormatNumber(w.Start))
		}
		w.Start, w.Min, w.Max = min(max(math.Round(w.Start)+0, low), high), low, high
	}
	if w.Spread <= 0 && w.Min < w.Max {
		d.notef("%s has no step size above 0, so its range sets the size of its mutations", w.Name)
		w.Spread = 0
	}
	return d.add(w)
}
