package foreign

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/configs/foreign/internal/rlang"
)

const defaultParameterFile = "parameters.txt"

func (d *draft) readIraceScenario(file source) error {
	s := parseScenario(file)
	parameters, err := s.open(cmp.Or(s.takePath("parameterFile"), defaultParameterFile))
	if err != nil {
		return fmt.Errorf("%s looks like an irace scenario, but its parameter file cannot be read: %w", file.path, err)
	}
	return d.combine(s, parameters)
}

// readIraceParameters also reads the scenario that irace would find beside them.
func (d *draft) readIraceParameters(file source) error {
	beside, err := scenario{folder: filepath.Dir(file.path)}.open("scenario.txt")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	s := parseScenario(beside)
	if named := cmp.Or(s.takePath("parameterFile"), defaultParameterFile); err != nil {
		d.notef("there is no scenario.txt beside the file: check program.command")
	} else if filepath.Base(named) != filepath.Base(file.path) {
		d.notef("scenario.txt is used, although its parameter file is %.80s", named)
	}
	return d.combine(s, file)
}

func (d *draft) combine(s scenario, parameters source) error {
	d.protocol = "irace"
	d.takeRunner(s)
	d.takeLimits(s)
	// irace 3 had this default, and its scenarios rely on it.
	if s.settings["trainInstancesDir"] == nil && s.settings["trainInstancesFile"] == nil && s.hasFolder("Instances") {
		s.settings["trainInstancesDir"] = []rlang.Value{rlang.Text("./Instances")}
	}
	if !d.takeInstances(s, "instances", "instances", "train") {
		d.notef(`no training instances are carried over, so the runner gets "none": set program.instances if it needs any`)
	}
	d.takeInstances(s, "test_instances", "testInstances", "test")
	space, err := readIraceSpace(parameters, s.takeCount("digits"))
	if err != nil {
		return err
	}
	space.forbid(d.takeFile(s, "forbiddenFile"), 1)
	if err := d.addIrace(space, d.takeInitial(s)); err != nil {
		return err
	}
	for _, note := range s.leftOut() {
		d.notef("%s", note)
	}
	return nil
}

func (d *draft) takeRunner(s scenario) {
	runner := cmp.Or(s.takeProgram("targetRunner"), "./target-runner")
	d.command = []string{runner}
	cmdline := s.take("targetCmdline")
	if launcher := s.takeProgram("targetRunnerLauncher"); launcher != "" {
		if path, err := exec.LookPath(runner); err == nil && filepath.Base(runner) == runner {
			runner = path
		}
		d.command = []string{launcher, runner}
		if old := s.take("targetRunnerLauncherArgs"); old != "" {
			// In irace 3.5, {targetRunnerArgs} stood for all of the default targetCmdline.
			cmdline = strings.Replace(old, "{targetRunnerArgs}", "{configurationID} {instanceID} {seed} {instance} {bound} {targetRunnerArgs}", 1)
		}
	}
	if strings.Contains(cmdline, "{targetRunnerArgs}") {
		d.program = append(d.program, setting{"cmdline", yamlText(cmdline)})
		d.noteShellSyntax("targetCmdline", cmdline)
	} else if cmdline != "" {
		d.notef("the runner's command line is not carried over, as it has no {targetRunnerArgs}: %.80s", cmdline)
	}
	if bound := s.takeCount("boundMax"); bound != "" {
		d.program = append(d.program, setting{"bound", bound})
	}
	if folder := s.takePath("execDir"); filepath.Clean(folder) != "." {
		d.program = append(d.program, setting{"exec_dir", yamlText(folder)})
		d.noteAbsent(s, "execDir", folder)
	}
}

func (d *draft) noteAbsent(s scenario, key, folder string) {
	if !s.hasFolder(folder) {
		d.notef("the scenario's %s, %.200s, does not exist yet", key, folder)
	}
}

var (
	// inertText is what a shell takes as it is.
	inertText   = regexp.MustCompile("\\\\.|'[^']*'|\"(?:[^\"\\\\$`]|\\\\.)*\"")
	shellSyntax = regexp.MustCompile("[$`*?;&|<>(\\[]|(?:^|\\s)(?:#|~[^/\\s])")
)

// noteShellSyntax names the first text that irace's shell would act on.
func (d *draft) noteShellSyntax(where string, texts ...string) {
	for _, text := range texts {
		if mark := shellSyntax.FindString(inertText.ReplaceAllString(text, "_")); mark != "" {
			d.notef("the %s in %s is sent as it is, while irace lets a shell act on it: %.80s", strings.TrimSpace(mark), where, text)
			return
		}
	}
}

func (d *draft) takeLimits(s scenario) {
	if seconds := s.takeCount("targetRunnerTimeout"); seconds != "" {
		d.program = append(d.program, setting{"timeout", seconds + "s"})
	}
	if seed := s.takeCount("seed"); seed != "" {
		d.top = append(d.top, setting{"seed", seed})
	}
	games := s.takeCount("maxExperiments")
	if games == "" {
		games = s.takeCount("minExperiments")
	}
	if games != "" {
		d.top = append(d.top, setting{"budget", "{games: " + games + "}"})
	}
}

// takeInstances sets key from the scenario's list, or else from the folder and
// the file whose settings start with prefix. It reports whether there are any.
func (d *draft) takeInstances(s scenario, key, list, prefix string) bool {
	instances, folder := s.takeList(list), ""
	if len(instances) == 0 {
		folder = s.takePath(prefix + "InstancesDir")
		for line := range d.takeFile(s, prefix+"InstancesFile").lines() {
			text, _, _ := strings.Cut(line.text, "#") // here irace cuts within quotes too
			instances = append(instances, strings.TrimSpace(text))
		}
	}
	if folder != "" {
		d.program = append(d.program, setting{key + "_dir", yamlText(folder)})
		d.noteAbsent(s, prefix+"InstancesDir", folder)
	}
	if len(instances) > 0 {
		d.program = append(d.program, setting{key, yamlList(instances)})
		d.noteShellSyntax("an instance", instances...)
	}
	return folder != "" || len(instances) > 0
}

var tableField = regexp.MustCompile(`"[^"]*"|'[^']*'|#.*|[^\s#]+`)

// tableRow splits a line as R's read.table does.
func tableRow(text string) []string {
	fields := slices.DeleteFunc(tableField.FindAllString(text, -1), func(field string) bool { return field[0] == '#' })
	for i, field := range fields {
		if last := len(field) - 1; last > 0 && field[0] == field[last] && strings.ContainsAny(field[:1], `"'`) {
			fields[i] = field[1:last]
		}
	}
	return fields
}

// takeInitial reads the first initial configuration, from a table with a row of
// names above it. It leaves out the parameters that have no value.
func (d *draft) takeInitial(s scenario) map[string]string {
	rows, initial := slices.Collect(d.takeFile(s, "configurationsFile").lines()), map[string]string{}
	if len(rows) < 2 {
		return initial
	}
	names, values := tableRow(rows[0].text), tableRow(rows[1].text)
	if len(values) == len(names)+1 {
		values = values[1:] // R's row name
	}
	if len(values) != len(names) {
		d.notef("the initial configuration is not carried over: it has %d values for %d names", len(values), len(names))
		return initial
	}
	for i, value := range values {
		if value != "NA" && value != "<NA>" {
			initial[names[i]] = value
		}
	}
	if len(rows) > 2 {
		d.notef("only the first of the %d initial configurations is carried over, as the start", len(rows)-1)
	}
	return initial
}

// takeFile returns an empty source if the setting is absent or unreadable.
func (d *draft) takeFile(s scenario, key string) source {
	name := s.takePath(key)
	if name == "" {
		return source{}
	}
	file, err := s.open(name)
	if err != nil {
		d.notef("the scenario's %s is not carried over: %v", key, err)
	}
	return file
}
