package source

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/heuristics/source/internal/scan"
)

// Fill returns the files with values, which has one for each weight of the space.
func (p *Places) Fill(values []float64) ([]File, error) {
	texts, err := p.Texts(values)
	if err != nil {
		return nil, err
	}
	return p.splice(texts), nil
}

// Blank returns the files with the same sign in each place, whatever stands there.
func (p *Places) Blank() []File { return p.splice(slices.Repeat([]string{"\x00"}, len(p.places))) }

func (p *Places) splice(texts []string) []File {
	files, next := make([]File, len(p.files)), 0
	for i, file := range p.files {
		data, done := make([]byte, 0, len(file.Data)), 0
		for ; next < len(p.places) && p.places[next].file == i; next++ {
			if place := &p.places[next]; texts[next] != place.Text {
				data, done = append(append(data, file.Data[done:place.from]...), p.readings[i].encode(texts[next])...), place.to
			}
		}
		files[i] = File{file.Name, append(data, file.Data[done:]...)}
	}
	return files
}

// Texts returns what [Places.Fill] writes in each of [Places.List]. A value that
// is there already, and an inactive weight, keep their text.
func (p *Places) Texts(values []float64) ([]string, error) {
	texts, active := make([]string, len(p.places)), p.domain.Active(values)
	var problems, fractions []string
	for i := range p.places {
		place := &p.places[i]
		if texts[i] = place.Text; !active[place.Weight] {
			continue
		}
		value := p.space[place.Weight].Literal(values[place.Weight])
		var err error
		switch texts[i], err = place.rewrite(value); {
		case errors.Is(err, scan.ErrFraction):
			fractions = append(fractions, fmt.Sprintf("%s (line %d, %s) would get %s", place.Name, place.Line, cmp.Or(place.literal.Type.Name, "written "+place.Text), value.Text))
		case err != nil && value.IsNumber():
			problems = append(problems, fmt.Sprintf("%s (line %d): %v", place.Name, place.Line, err))
		case err != nil:
			problems = append(problems, fmt.Sprintf("%s (line %d): %v; set it by hand, and use --skip %s", place.Name, place.Line, err, p.space[place.Weight].Name))
		}
	}
	if fractions != nil {
		problems = append(problems, "a fraction would land in an integer declaration: "+option.SomeOf(fractions, 3)+
			"; give it a floating-point type and literal, or use --round")
	}
	if problems != nil {
		return nil, joinProblems(problems)
	}
	return texts, nil
}

// rewrite returns the text that puts value in p. A boolean can also take the place of a 0 or a 1.
func (p *place) rewrite(value heuristics.Literal) (string, error) {
	truth := value.Text == "true"
	switch isBit := p.Text == "0" || p.Text == "1"; {
	case value.IsNumber() && p.word == nil:
		x, err := option.ParseNumber(value.Text)
		if err != nil {
			return "", err
		}
		return p.literal.Rewrite(x)
	case value.IsNumber():
		return "", errors.New("it holds no number, but the choice is " + value.Text)
	case value.IsString && p.word != nil:
		return p.word.RewriteText(value.Text)
	case !value.IsString && isBit && truth:
		return "1", nil
	case !value.IsString && isBit:
		return "0", nil
	case p.word != nil:
		return p.word.RewriteBool(truth)
	}
	return "", errors.New("it holds a number, but the choice is " + value.String())
}

// Warnings tells where the files' types may not keep values as they are.
func (p *Places) Warnings(values []float64) (warnings []string) {
	var narrowed, untyped []string
	for _, place := range p.places {
		switch x, domain := values[place.Weight], place.literal.Type.Domain; {
		case domain == scan.Single && float64(float32(x)) != x:
			narrowed = append(narrowed, place.Name)
		case domain == scan.Untyped && x != math.Trunc(x):
			untyped = append(untyped, place.Name)
		}
	}
	if narrowed != nil {
		warnings = append(warnings, "a 32-bit float keeps only about 7 digits of "+option.SomeOf(narrowed, 5))
	}
	if untyped != nil {
		warnings = append(warnings, "a fraction replaces a whole number in "+option.SomeOf(untyped, 5)+": check that the code does not rely on integers")
	}
	return warnings
}
