// Package foreign turns the parameter files of other tuners into configs.
package foreign

import (
	"fmt"
	"iter"
	"path/filepath"
	"strings"

	"github.com/heurtune/heurtune/configs/textfile"
)

// Convert reads an irace parameter or scenario file, a CLOP experiment, or
// OpenBench or fishtest parameter lines, and tells them apart by their content.
// The config belongs in the file's folder. The notes name all that could not
// be carried over, and are in the config too, as comments.
func Convert(path string) (configText string, notes []string, err error) {
	text, err := textfile.Read(path)
	if err != nil {
		return "", nil, err
	}
	d := &draft{}
	if err := d.read(source{path, text}); err != nil {
		return "", nil, err
	}
	if len(d.weights.Tuned()) == 0 {
		return "", nil, fmt.Errorf("%s: no parameter has a plain range of numbers; choices and fixed values cannot be tuned", path)
	}
	return d.yaml(filepath.Base(path)), d.notes, nil
}

func (d *draft) read(file source) error {
	for line := range file.lines() {
		switch {
		case isIraceParameter(line.text):
			return d.readIraceParameters(file)
		case scenarioSetting.MatchString(line.text):
			return d.readIraceScenario(file)
		case isCLOPParameter(line.text):
			return d.readCLOP(file)
		case isSPSAParameter(line.text):
			return d.readSPSA(file)
		}
	}
	return fmt.Errorf("%s: not an irace parameter or scenario file, a CLOP experiment, or OpenBench or fishtest parameter lines", file.path)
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

// uncommented cuts the line at any #, even within quotes, as irace does.
func (l line) uncommented() string {
	text, _, _ := strings.Cut(l.text, "#")
	return strings.TrimSpace(text)
}

func (l line) wrap(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s:%d: %w", l.path, l.number, err)
}
