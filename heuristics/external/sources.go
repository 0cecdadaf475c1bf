package external

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/heurtune/heurtune/configs/textfile"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/external/internal/copies"
	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/heuristics/source"
)

const (
	sourceKey = "program.source"
	// keptCopies is how many are kept for candidates' later games, unless more are expected.
	keptCopies = 16
)

// sources are the files of the user's that a candidate's numbers are written into.
type sources struct {
	names []string // relative to the config's folder, with slashes
	build []string // may be empty
	// edited has the index of each weight that stands in the files, and not on the command line.
	edited []int
	// places reads the files once, and only when asked, since a stored run outlives them.
	places func() (*source.Places, error)
	store  copies.Store[build]
	// staysInCopy is set once a build has left the user's own program alone.
	staysInCopy atomic.Bool
}

// readSources returns nil if the config names none.
func (g *game) readSources(options *option.Reader) *sources {
	listed := options.List("source", "the files that the weights stand in; each candidate gets a copy of the folder with its numbers there")
	s := &sources{build: options.List("build", "the command that builds a candidate's copy, once; it runs without a shell")}
	switch {
	case len(s.build) > 0 && len(listed) == 0:
		options.Refuse("build", "needs program.source, which names the files that the weights stand in")
	case len(s.build) > 0 && strings.TrimSpace(s.build[0]) == "":
		options.Refuse("build", "needs a program and its arguments, such as [make, bot]")
	}
	if len(listed) == 0 {
		return nil
	}
	for _, name := range listed {
		relative, inside := copies.Within(g.folder, g.path(name))
		if !inside {
			options.Refuse("source", fmt.Sprintf("%s is outside %s, which is all that is copied: set the key folder to one that holds the whole bot", name, g.folder))
		}
		if relative = filepath.ToSlash(relative); !slices.Contains(s.names, relative) {
			s.names = append(s.names, relative)
		}
	}
	s.places = sync.OnceValues(g.findPlaces)
	s.store.Folder = copies.Folder{Path: g.folder, LeaveOut: leaveOut}
	s.store.Keep(keptCopies)
	return s
}

var versionControl = []string{".git", ".hg", ".svn", ".bzr", ".jj"}

// leaveOut drops Python's bytecode, which passes for fresh after an edit of the same
// size in the same second. That of installed packages stays, as it is slow to make.
func leaveOut(path string, isFolder bool) bool {
	switch name := filepath.Base(path); {
	case slices.Contains(versionControl, name):
		return true
	case name == "__pycache__":
		return !strings.Contains(path, "site-packages")
	case isFolder:
		return holdsRun(path)
	default:
		return slices.Contains(runFiles, name) && holdsRun(filepath.Dir(path))
	}
}

// editAllBut notes the weights that the sources hold. passed may be nil.
func (s *sources) editAllBut(space heuristics.Space, passed []bool) {
	s.edited = nil
	for i := range space {
		if passed == nil || !passed[i] {
			s.edited = append(s.edited, i)
		}
	}
}

// editedSpace has no conditions, which may name the other weights. An inactive
// weight is written too, and is always at its start.
func (g *game) editedSpace() (space heuristics.Space) {
	for _, i := range g.sources.edited {
		w := g.info.Space[i]
		w.When, w.Constraints = "", ""
		space = append(space, w)
	}
	return space
}

func (g *game) readSourceFiles() (files []source.File, err error) {
	for _, name := range g.sources.names {
		data, err := textfile.ReadBytes(g.path(name))
		if errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("there is no file %s in %s", name, g.folder)
		} else if err != nil {
			return nil, err
		}
		files = append(files, source.File{Name: name, Data: data})
	}
	return files, nil
}

func (g *game) findPlaces() (*source.Places, error) {
	files, err := g.readSourceFiles()
	if err != nil {
		return nil, blameSource(err)
	}
	places, err := source.Find(files, g.editedSpace())
	return places, blameSource(err)
}

func blameSource(err error) error {
	if err == nil {
		return nil
	}
	return &option.Error{Key: sourceKey, Problem: err.Error()}
}

// weightsInSources is the Defaults of [Kind].
func weightsInSources(setup heuristics.Setup) (heuristics.Space, error) {
	if !setup.Program.Has("source") {
		return nil, nil
	}
	g, err := readGame(setup)
	if err = cmp.Or(setup.Program.Err(), err); err != nil || g.sources == nil {
		return nil, err
	}
	places, err := g.sources.places()
	if err == nil {
		err = blameSource(g.sources.store.Folder.Check())
	}
	if err != nil {
		return nil, err
	}
	space := g.editedSpace()
	for _, place := range places.List() {
		w := &space[place.Weight]
		start, known := place.Value, true
		if !w.Choices.Numeric() {
			start, known = w.Choices.Find(heuristics.Literal{Text: place.Text})
		}
		switch {
		case w.Place != "": // A marked weight has several places.
		case known:
			w.Start = start
		case math.IsNaN(w.Start):
			return nil, blameSource(fmt.Errorf("%s is %.40q in %s, which is none of its choices: add it to them, or give a start", w.Name, place.Text, place.File))
		}
		w.Place, w.Integer = cmp.Or(w.Place, place.Address), w.Integer || place.Integer
		if place.Unsigned {
			w.Min = 0
		}
	}
	return space, nil
}
