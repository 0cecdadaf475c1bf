package foreign

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/configs/textfile"
	"github.com/heurtune/heurtune/heuristics/option"
)

var (
	scenarioSetting = regexp.MustCompile(`^([A-Za-z]\w*)\s*(?:=|<-)\s*(.*)$`)
	tableField      = regexp.MustCompile(`"[^"]*"|\S+`)
)

// scenario is irace's settings. They are R code, of which only plain
// assignments are understood.
type scenario struct {
	folder   string
	settings map[string]string // those not yet taken
	unread   []line
}

func parseScenario(file source) scenario {
	s := scenario{folder: filepath.Dir(file.path), settings: map[string]string{}}
	for line := range file.lines() {
		parts := scenarioSetting.FindStringSubmatch(line.uncommented())
		if parts == nil || strings.Contains(parts[2], "(") && !strings.HasPrefix(parts[2], `"`) {
			s.unread = append(s.unread, line)
		} else if value := strings.Trim(parts[2], `"';`); value != "" {
			s.settings[parts[1]] = value
		}
	}
	return s
}

func (s scenario) take(key string) string {
	defer delete(s.settings, key)
	return s.settings[key]
}

func (s scenario) takeParameterFile() string {
	return cmp.Or(s.take("parameterFile"), "parameters.txt")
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

func (d *draft) readIraceScenario(file source) error {
	s := parseScenario(file)
	parameters, err := s.open(s.takeParameterFile())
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
	if named := s.takeParameterFile(); err != nil {
		d.notef("there is no scenario.txt beside the file: check program.command, and set program.instances if the runner needs any")
	} else if filepath.Base(named) != filepath.Base(file.path) {
		d.notef("scenario.txt is used, although its parameter file is %.80s", named)
	}
	return d.combine(s, file)
}

func (d *draft) combine(s scenario, parameters source) error {
	d.protocol = "irace"
	runner := cmp.Or(s.take("targetRunner"), "target-runner")
	if filepath.Base(runner) == runner {
		runner = "./" + runner // irace never looks on the PATH
	}
	d.command = append(strings.Fields(s.take("targetRunnerLauncher")), runner)
	d.takeLimits(s)
	d.takeInstances(s)
	err := d.addIrace(parameters, d.takeStarts(s))
	for _, key := range slices.Sorted(maps.Keys(s.settings)) {
		d.notef("the scenario's %s = %.80s is not carried over%s", key, s.settings[key], scenarioAdvice[key])
	}
	for _, line := range s.unread {
		d.notef("line %d of the scenario is not carried over: %.80s", line.number, line.text)
	}
	return err
}

var scenarioAdvice = map[string]string{
	"execDir":         ": the runner starts in the config's folder",
	"parallel":        ": use --workers",
	"targetEvaluator": ": the runner itself must print the cost",
	"targetCmdline":   ": the runner gets configID, instanceID, seed, instance and the weights",
}

func (d *draft) takeLimits(s scenario) {
	if seconds := s.takeCount("targetRunnerTimeout"); seconds != "" {
		d.program = append(d.program, setting{"timeout", seconds + "s"})
	}
	if seed := s.takeCount("seed"); seed != "" {
		d.top = append(d.top, setting{"seed", seed})
	}
	if games := s.takeCount("maxExperiments"); games != "" {
		d.top = append(d.top, setting{"budget", "{games: " + games + "}"})
	}
}

// takeCount leaves a setting that is not a count to be named, and returns ""
// for it, as it does for 0.
func (s scenario) takeCount(key string) string {
	count, err := option.ParseNumber(strings.TrimSuffix(s.settings[key], "L"))
	if err != nil || count < 0 || !isWhole(count) {
		return ""
	}
	if s.take(key); count == 0 {
		return ""
	}
	return option.FormatNumber(count)
}

func (d *draft) takeInstances(s scenario) {
	if folder := s.take("trainInstancesDir"); folder != "" {
		d.program = append(d.program, setting{"instances_dir", yamlText(folder)})
	}
	var instances []string
	for line := range d.takeFile(s, "trainInstancesFile").lines() {
		instances = append(instances, line.uncommented())
	}
	if len(instances) > 0 {
		d.program = append(d.program, setting{"instances", yamlList(instances)})
	}
}

// takeStarts reads the first initial configuration, from a table with a row of
// names above it.
func (d *draft) takeStarts(s scenario) map[string]string {
	rows, starts := slices.Collect(d.takeFile(s, "configurationsFile").lines()), map[string]string{}
	if len(rows) < 2 {
		return starts
	}
	names, values := tableField.FindAllString(rows[0].uncommented(), -1), tableField.FindAllString(rows[1].uncommented(), -1)
	if len(values) == len(names)+1 {
		values = values[1:] // R's row name
	}
	for i, value := range values[:min(len(values), len(names))] {
		if value != "NA" && value != "<NA>" {
			starts[strings.Trim(names[i], `"`)] = strings.Trim(value, `"`)
		}
	}
	if len(rows) > 2 {
		d.notef("only the first of the %d initial configurations is carried over, as the start", len(rows)-1)
	}
	return starts
}

// takeFile returns an empty source if the setting is absent or unreadable.
func (d *draft) takeFile(s scenario, key string) source {
	name := s.take(key)
	if name == "" {
		return source{}
	}
	file, err := s.open(name)
	if err != nil {
		d.notef("the scenario's %s is not carried over: %v", key, err)
	}
	return file
}
