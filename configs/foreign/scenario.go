package foreign

import (
	"fmt"
	"maps"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/configs/foreign/internal/rlang"
	"github.com/heurtune/heurtune/configs/textfile"
	"github.com/heurtune/heurtune/heuristics/option"
)

var (
	scenarioSetting = regexp.MustCompile(`^\.?[A-Za-z][\w.]*\s*(?:=|<-)`)
	// iraceSetting tells a scenario from other files of assignments.
	iraceSetting = regexp.MustCompile(`(?m)(?:^|;)\s*(?:parameterFile|targetRunner\w*|trainInstances(?:Dir|File)|maxExperiments|minExperiments|execDir)\s*(?:=|<-)`)
)

// scenario is irace's settings. They are R code, of which assignments of
// constant expressions are understood.
type scenario struct {
	folder   string
	settings rlang.Variables // those not yet taken
	unread   []string        // a note for each other statement
}

func parseScenario(file source) scenario {
	s := scenario{folder: filepath.Dir(file.path), settings: rlang.Variables{}}
	for _, statement := range rlang.Statements(file.text) {
		name, text := statement.Assignment()
		node, err := rlang.Parse(text)
		if err == nil {
			s.settings[name], err = node.Eval(s.settings)
		}
		if err != nil {
			delete(s.settings, name)
			first, _, _ := strings.Cut(statement.Text, "\n")
			s.unread = append(s.unread, fmt.Sprintf("line %d of the scenario is not carried over: %.80s%s", statement.Line, first, scenarioAdvice[name]))
		}
	}
	return s
}

func (s scenario) list(key string) (texts []string) {
	for _, value := range s.settings[key] {
		if value != rlang.NA && value.String() != "" {
			texts = append(texts, value.String())
		}
	}
	return texts
}

func (s scenario) takeList(key string) []string {
	defer delete(s.settings, key)
	return s.list(key)
}

// take leaves a setting with several values to be named.
func (s scenario) take(key string) string {
	if len(s.list(key)) > 1 {
		return ""
	}
	return strings.Join(s.takeList(key), "")
}

// takeCount leaves a setting that is not a count to be named, and returns ""
// for it, as it does for 0.
func (s scenario) takeCount(key string) string {
	if len(s.settings[key]) != 1 {
		return ""
	}
	count := s.settings[key][0].Float()
	if count < 0 || count > math.MaxInt32 || !isWhole(count) {
		return ""
	}
	if s.take(key); count == 0 {
		return ""
	}
	return option.FormatNumber(count)
}

// takePath expands a leading ~.
func (s scenario) takePath(key string) string {
	path := s.take(key)
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path+"/", "~/") {
		return home + path[1:]
	}
	return path
}

// takeProgram returns a bare name only for a program on the PATH, where irace
// looks first.
func (s scenario) takeProgram(key string) string {
	name := s.takePath(key)
	if _, err := exec.LookPath(name); err != nil && filepath.Base(name) == name {
		return "./" + name
	}
	return name
}

func (s scenario) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(s.folder, name)
}

func (s scenario) open(name string) (source, error) {
	text, err := textfile.Read(s.path(name))
	return source{s.path(name), text}, err
}

func (s scenario) hasFolder(name string) bool {
	info, err := os.Stat(s.path(name))
	return err == nil && info.IsDir()
}

var scenarioAdvice = map[string]string{
	"aclib":               "; the runner gets irace's usual arguments, and must print the cost",
	"boundPar":            "; the runner can apply the penalty",
	"capping":             "; every game gets the whole bound",
	"instances":           "; set program.instances",
	"maxTime":             "; budget.time limits the time on the clock",
	"parallel":            "; use --workers",
	"repairConfiguration": "; write constraints instead",
	"targetEvaluator":     "; the runner itself must print the cost",
	"targetRunner":        "; set program.command to a program that does the same",
	"targetRunnerRetries": "; a failed game is tried twice",
}

// leftOut names all that was not taken, except the script's own variables.
func (s scenario) leftOut() (notes []string) {
	for _, key := range slices.Sorted(maps.Keys(s.settings)) {
		if values := s.list(key); len(values) > 0 && key[0] != '.' {
			notes = append(notes, fmt.Sprintf("the scenario's %s = %.80s is not carried over%s", key, strings.Join(values, ", "), scenarioAdvice[key]))
		}
	}
	return append(notes, s.unread...)
}
