package external

import (
	"bufio"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/heurtune/heurtune/heuristics/option"
)

// instance is one of the problems that an irace runner is tried on.
type instance struct {
	name string  // the same on any machine
	line []piece // the first word is often a file
}

// instanceSet is the instances that one key of the config and its _dir describe.
type instanceSet struct {
	key   string
	given bool
	// several says that there may be more than one.
	several bool
	list    func() ([]instance, error)
}

func (g *game) readInstances(options *option.Reader, key, meaning string) instanceSet {
	listed := options.List(key, meaning)
	folder := options.Text(key+"_dir", "", "the folder that the "+key+" are in; alone, it makes each of its files one")
	return instanceSet{key, len(listed) > 0 || folder != "", len(listed) > 1 || len(listed) == 0 && folder != "", sync.OnceValues(func() ([]instance, error) {
		instances, err := g.findInstances(listed, folder)
		if err != nil {
			return nil, fmt.Errorf("program.%s_dir: %w", key, err)
		}
		return instances, nil
	})}
}

// findInstances follows irace: a list, a folder of files, or a list of names
// in a folder. Without any, the runner gets "none" in the instance's place.
func (g *game) findInstances(listed []string, folder string) (instances []instance, err error) {
	if len(listed) == 0 && folder == "" {
		return []instance{{line: []piece{{text: "none"}}}}, nil
	}
	if folder != "" {
		folder = filepath.Clean(g.path(folder)) + string(filepath.Separator)
	}
	if len(listed) == 0 {
		listed, err = filesUnder(folder, g.folder)
	}
	for _, name := range listed {
		// A file's name stays whole, although irace would split it at its spaces.
		line := []piece{{folder, true}, {name, isFile(g.workPath(folder + name))}}
		if strings.TrimSpace(name) == "" {
			line[1].text = `"` + name + `"`
		}
		instances = append(instances, instance{name, line})
	}
	return instances, err
}

// filesUnder lists a folder and those inside it, without hidden files and
// without heurtune's own.
func filesUnder(folder, configFolder string) ([]string, error) {
	if _, err := os.Stat(folder); err != nil {
		return nil, err
	}
	var names []string
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(folder, name)
		switch {
		case err != nil || name == ".":
			return err
		case strings.HasPrefix(entry.Name(), ".") || holdsRun(path):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case isFile(path) && !isOwnFile(path, configFolder):
			names = append(names, name)
		}
		return nil
	})
	if err == nil && len(names) == 0 {
		err = fmt.Errorf("%s has no files", filepath.Clean(folder))
	}
	return names, err
}

var (
	runFiles         = []string{"run.db", "run.db.new", "run.lock", "weights.json", "report.html", "failures.log"}
	configExtensions = []string{".yaml", ".yml", ".json", ".toml"}
	// ownText is in a config for a runner, and in a weights file.
	ownText = regexp.MustCompile(`(?i)\bprotocol\W+irace\b|"game":\s*"external"`)
)

func holdsRun(folder string) bool {
	return isFile(filepath.Join(folder, "run.db")) || isFile(filepath.Join(folder, "run.lock"))
}

// isOwnFile knows a run's files, and configs and weights beside the config.
func isOwnFile(path, configFolder string) bool {
	folder := filepath.Dir(path)
	if slices.Contains(runFiles, filepath.Base(path)) && holdsRun(folder) {
		return true
	}
	if folder != configFolder || !slices.Contains(configExtensions, strings.ToLower(filepath.Ext(path))) {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	return ownText.MatchReader(bufio.NewReader(io.LimitReader(file, 1<<20)))
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
