package external

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/heuristics/external/internal/child"
	"github.com/heurtune/heurtune/heuristics/external/internal/copies"
)

// launcher starts a Player's programs: in the config's folder, or in a copy of it.
type launcher struct {
	child.Launcher
	site *copies.Site // nil for the config's folder itself
}

// start runs a command as if in folder, which is named as it is outside any copy.
func (l *launcher) start(command []string, folder string, input bool) (*child.Process, error) {
	if l.site == nil {
		l.Folder = folder
		return l.Start(command, input)
	}
	l.Folder, l.Env, command = l.site.Redirect(folder), nil, slices.Clone(command)
	for _, variable := range os.Environ() {
		if moved := l.site.Redirect(variable); moved != variable && !strings.HasPrefix(variable, "PWD=") {
			l.Env = append(l.Env, moved)
		}
	}
	for i, arg := range command {
		command[i] = l.site.Redirect(anchor(arg, folder))
	}
	if l.Env != nil && filepath.Base(command[0]) == command[0] { // The PATH may lead into the config's folder.
		if path, err := exec.LookPath(command[0]); err == nil {
			command[0] = l.site.Redirect(path)
		}
	}
	return l.Start(command, input)
}

// upward splits an argument such as ../lib, -I../lib or --lib=../lib.
var upward = regexp.MustCompile(`^(|-\w|[-\w.]+=)(\.\.(?:[/\\].*)?)$`)

// anchor makes a path that leads up from folder absolute, as a copy has other neighbours.
func anchor(arg, folder string) string {
	if parts := upward.FindStringSubmatch(arg); parts != nil {
		if resolved, err := filepath.EvalSymlinks(folder); err == nil {
			path := filepath.Join(resolved, parts[2])
			if _, err := os.Stat(filepath.Dir(path)); err == nil {
				return parts[1] + path
			}
		}
	}
	return arg
}
