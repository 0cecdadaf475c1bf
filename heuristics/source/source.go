// Package source finds weights in users' source and settings files, and writes
// other values in their places. No other byte of a file changes.
package source

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/source/internal/scan"
)

// File is a source or settings file. The extension of Name gives its language.
type File struct {
	Name string
	Data []byte
}

// Place is where a weight stands. A weight that is marked several times has several.
type Place struct {
	// Weight is an index into the space.
	Weight int
	// Name is the file's name for the weight.
	File, Name string
	// Address is for [heuristics.Weight.Place]. It outlasts edits elsewhere in the file.
	Address string
	Line    int
	// Text is the value as it is written. Value is NaN unless that is a number.
	Text  string
	Value float64
	// Integer says that the place holds only whole numbers, and Unsigned that it holds no negative ones.
	Integer, Unsigned bool
}

// Places is the weights of a space, found in files. It is safe for concurrent use.
type Places struct {
	files    []File
	readings []reading
	space    heuristics.Space
	domain   *heuristics.Domain
	// places are in the order of the files and their text.
	places []place
}

// place is a Place with all that writing to it needs.
type place struct {
	Place
	literal scan.Literal
	// word is set for a string or a boolean, in place of literal.
	word *scan.Word
	// from and to are offsets into the text while it is searched, and then into the file's bytes.
	file, from, to int
}

// Find locates the weights of a config, in which a name spelled as the file
// spells it is evidence enough. A Start that is not known should be NaN.
func Find(files []File, space heuristics.Space) (*Places, error) {
	return Search{configured: true}.Find(files, space)
}

// Search locates weights that may have been named for another program. It takes
// a number only if the code could be using it as a weight, or on other evidence:
// a recorded place, a marker, a given name, or a value that equals the Start.
type Search struct {
	// Prefix goes before each weight's name.
	Prefix string
	// Names has the file's whole name for a weight, where it is another. A
	// table's name stands for all its cells, here and in Skip.
	Names map[string]string
	// Skip lists weights to leave out.
	Skip []string

	configured bool
}

// Find fails if any weight has no single place, and its error tells of them all.
func (s Search) Find(files []File, space heuristics.Space) (*Places, error) {
	var found []*Places
	var firstErr error
	for _, way := range waysToRead(files) {
		places, err := s.find(files, way, space)
		if firstErr = cmp.Or(firstErr, err); err == nil {
			found = append(found, places)
		}
	}
	switch {
	case found == nil:
		return nil, firstErr
	case !slices.EqualFunc(found[0].places, found[len(found)-1].places, func(a, b place) bool { return a.from == b.from }):
		return nil, errors.New("where its comments end depends on its encoding; save it as UTF-8")
	}
	return found[0], nil
}

func (s Search) find(files []File, readings []reading, space heuristics.Space) (*Places, error) {
	sites, err := scanFiles(files, readings)
	if err != nil {
		return nil, err
	}
	f := finder{Search: s, files: files, space: space, sites: sites}
	if f.run(); f.problems != nil {
		return nil, joinProblems(f.problems)
	}
	for i, r := range readings {
		inText, inFile := 0, 0
		advance := func(to int) int {
			inText, inFile = to, inFile+len(r.encode(r.text[inText:to]))
			return inFile
		}
		for j := range f.places {
			if p := &f.places[j]; p.file == i {
				p.from, p.to = advance(p.from), advance(p.to)
			}
		}
	}
	return &Places{files, readings, space, space.Domain(), f.places}, nil
}

// site is a place that gives a name a value, in one of the files.
type site struct {
	*scan.Site
	file int
}

func scanFiles(files []File, readings []reading) (sites []site, err error) {
	for i, file := range files {
		own, err := scan.Sites(file.Name, readings[i].text)
		if err != nil {
			return nil, fmt.Errorf("%s %w", file.Name, err)
		}
		for j := range own {
			sites = append(sites, site{&own[j], i})
		}
	}
	return sites, nil
}

func joinProblems(problems []string) error {
	const most = 20
	if len(problems) == 1 {
		return errors.New(problems[0])
	}
	return fmt.Errorf("%d problems\n  %s", len(problems), strings.Join(problems[:min(len(problems), most)], "\n  "))
}

// List returns the places in the order of the files and their text.
func (p *Places) List() []Place {
	list := make([]Place, len(p.places))
	for i, place := range p.places {
		list[i] = place.Place
	}
	return list
}
