// Package foreign turns the parameter files of other tuners, and programs' own files, into configs.
package foreign

import (
	"fmt"
	"iter"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/heurtune/heurtune/configs/textfile"
	code "github.com/heurtune/heurtune/heuristics/source"
)

// Convert reads an irace parameter or scenario file, a CLOP experiment, SPSA's
// parameter lines, or weather-factory's config.json, and tells them apart by
// their content.
// The config belongs in the file's folder. The notes name all that could not
// be carried over, and are in the config too, as comments.
func Convert(path string) (configText string, notes []string, err error) {
	text, err := textfile.Read(path)
	if err != nil && code.IsSource(path) {
		err = fmt.Errorf("%s: %w", path, ErrOtherFile) // code may be in any encoding
	}
	if err != nil {
		return "", nil, err
	}
	d := &draft{noted: map[string]bool{}}
	if err := d.read(source{path, text}); err != nil {
		return "", nil, err
	}
	if len(d.weights.Tuned()) == 0 {
		return "", nil, fmt.Errorf("%s has no parameter to tune: none has more than one value, or all are in comments", path)
	}
	return d.yaml(filepath.Base(path)), d.notes, nil
}

func (d *draft) read(file source) error {
	if weatherFactoryStart.MatchString(file.text) {
		return d.readWeatherFactory(file)
	}
	isScenario := iraceSetting.MatchString(file.text) || strings.Contains(filepath.Base(file.path), "scenario") && !code.IsSource(file.path)
	for line := range file.lines() {
		var err error
		switch {
		case isIraceParameter(line.text):
			err = d.readIraceParameters(file)
		case isScenario && scenarioSetting.MatchString(line.text):
			return d.readIraceScenario(file)
		case isCLOPParameter(line.text) || isCLOPScript(line.text):
			err = d.readCLOP(file)
		case isSPSAParameter(line.text):
			err = d.readSPSA(file)
		default:
			continue
		}
		// A line of code, such as the row of a table, can look like any of these.
		if err == nil || !code.IsSource(file.path) {
			return err
		}
		break
	}
	return fmt.Errorf("%s: %w", file.path, ErrOtherFile)
}

// source is a file's text.
type source struct{ path, text string }

// line is a line of a source, without the space around it.
type line struct {
	path   string
	number int
	text   string
}

// lines skips those that are blank or start with #.
func (s source) lines() iter.Seq[line] {
	return func(yield func(line) bool) {
		number := 0
		for text := range strings.Lines(s.text) {
			number++
			if text = strings.TrimSpace(text); text != "" && text[0] != '#' && !yield(line{s.path, number, text}) {
				return
			}
		}
	}
}

var beforeComment = regexp.MustCompile(`^(?:"[^"]*"|[^#])*`)

// uncommented cuts the line at a # that is not within double quotes.
func (l line) uncommented() string { return strings.TrimSpace(beforeComment.FindString(l.text)) }

func (l line) wrap(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s:%d: %w", l.path, l.number, err)
}
