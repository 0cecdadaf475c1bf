package export

import (
	"errors"

	"github.com/heurtune/heurtune/results"
	"github.com/heurtune/heurtune/results/export/internal/scan"
)

// placeChoice finds the place of a string or a boolean.
func (f *finder) placeChoice(weight int) {
	sites := f.trusted(weight, f.named[weight])
	// A computed value, such as "algorithm = args[1]", does not compete with a constant.
	if constants := filter(sites, func(s scan.Site) bool { return s.Word != nil || s.Numeric }); constants != nil {
		sites = constants
	}
	site, ok := f.only(weight, sites)
	switch {
	case !ok:
	case site.Word != nil:
		literal := scan.Literal{Start: site.Word.Start, Line: site.Word.Line, Text: site.Word.Text}
		f.places = append(f.places, place{Literal: literal, word: site.Word, weight: weight, name: site.Name})
	case site.Cells != nil && !site.List:
		f.places = append(f.places, place{Literal: site.Cells[0], weight: weight, name: site.Name})
	default:
		f.problemf("%s (line %d) is not set to a plain string or boolean; give it one, or use --skip %s", site.Name, site.Line, f.weights[weight])
	}
}

// rewriteChoice returns the text that puts a string or a boolean in p. A boolean
// can also take the place of a 0 or a 1.
func (p place) rewriteChoice(w results.Weight) (string, error) {
	truth := w.Choice.Text == "true"
	switch isBit := p.Text == "0" || p.Text == "1"; {
	case w.Choice.IsString && p.word != nil:
		return p.word.RewriteText(w.Choice.Text)
	case !w.Choice.IsString && isBit && truth:
		return "1", nil
	case !w.Choice.IsString && isBit:
		return "0", nil
	case p.word != nil:
		return p.word.RewriteBool(truth)
	}
	return "", errors.New("it holds a number, but the choice is " + w.Choice.String())
}
