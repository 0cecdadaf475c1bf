package external

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// instance is one of the problems that an irace runner is tried on.
type instance struct {
	name string   // the same on any machine
	args []string // the first is often a file
}

// findInstances follows irace: a list, a folder of files, or a list of names
// in a folder. Without any, the runner gets "none" in the instance's place.
func (g *game) findInstances(listed []string, folder string) ([]instance, error) {
	if len(listed) == 0 && folder == "" {
		return []instance{{args: []string{"none"}}}, nil
	}
	if len(listed) == 0 {
		var err error
		if listed, err = filesUnder(g.path(folder)); err != nil {
			return nil, fmt.Errorf("program.instances_dir: %w", err)
		}
	}
	instances := make([]instance, len(listed))
	for i, name := range listed {
		instances[i] = instance{name, g.instanceArgs(name, folder)}
	}
	return instances, nil
}

// instanceArgs splits a line at spaces, as the shell does for irace, unless
// all of it names a file.
func (g *game) instanceArgs(line, folder string) []string {
	args := strings.Fields(line)
	if len(args) == 0 || isFile(g.path(filepath.Join(folder, line))) {
		args = []string{line}
	}
	if folder != "" {
		args[0] = filepath.Join(g.path(folder), args[0])
	}
	return args
}

// filesUnder lists a folder and those inside it, without hidden files.
func filesUnder(folder string) ([]string, error) {
	if _, err := os.Stat(folder); err != nil {
		return nil, err
	}
	var names []string
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case !strings.HasPrefix(entry.Name(), "."):
			if isFile(filepath.Join(folder, name)) {
				names = append(names, name)
			}
		case entry.IsDir():
			return fs.SkipDir
		}
		return nil
	})
	if err == nil && len(names) == 0 {
		err = fmt.Errorf("%s has no files", folder)
	}
	return names, err
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
