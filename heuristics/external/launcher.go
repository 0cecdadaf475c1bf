package external

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/heuristics/external/internal/child"
)

// launcher starts a Player's programs: in the config's folder, or in a copy of it.
type launcher struct {
	child.Launcher
	game *game
	copy string // "" for the config's folder itself
}

func (g *game) newLauncher() *launcher {
	return &launcher{Launcher: child.Launcher{OutputLimit: int64(g.outputMiB) << 20}, game: g}
}

// start runs a command as if in folder, which is named as it is outside any copy.
func (l *launcher) start(command []string, folder string, input bool) (*child.Process, error) {
	if l.Folder = folder; l.copy != "" {
		paths := l.game.sources.paths()
		l.Folder, command = moveInto(l.copy, paths, folder), slices.Clone(command)
		for i, arg := range command {
			command[i] = moveInto(l.copy, paths, anchor(arg, folder))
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

// pathsInto matches an absolute path to folder or into it, with or without its links,
// anywhere in an argument. Its groups are the text before and after the folder's part.
func pathsInto(folder string) *regexp.Regexp {
	spellings := regexp.QuoteMeta(folder)
	if resolved, err := filepath.EvalSymlinks(folder); err == nil {
		spellings += "|" + regexp.QuoteMeta(resolved)
	}
	return regexp.MustCompile(`((?:^|[\s"'=:;,<>(@])(?:-\w)?)(?:` + spellings + `)([/\\\s"':;,)]|$)`)
}

// moveInto turns the paths in text that lead into the config's folder to the copy.
func moveInto(copyPath string, paths *regexp.Regexp, text string) string {
	template := "${1}" + strings.ReplaceAll(copyPath, "$", "$$") + "${2}"
	var moved []byte
	for match := paths.FindStringSubmatchIndex(text); match != nil; match = paths.FindStringSubmatchIndex(text) {
		// What ends one path may begin the next, as in a class path.
		match[5] = match[4]
		moved, text = paths.ExpandString(append(moved, text[:match[0]]...), template, text, match), text[match[4]:]
	}
	return string(moved) + text
}
