package foreign

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/heurtune/heurtune/heuristics"
)

var (
	folderName = regexp.MustCompile(`^[\pL\pN_]([\pL\pN_.+-]{0,48}[\pL\pN_])?$`)
	evenCount  = regexp.MustCompile(`^([1-9]\d*0|\d*[2468])$`)
	deviceName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)
)

var clopTypes = map[string]heuristics.Weight{
	"linearparameter":       {},
	"integerparameter":      {Integer: true},
	"gammaparameter":        {Log: true},
	"integergammaparameter": {Integer: true, Log: true},
}

// clopLeftOut says why each of CLOP's other settings has no place.
var clopLeftOut = map[string]string{
	"replications": "heurtune chooses the number of games, and only an even number makes it play pairs",
	"drawelo":      "a draw scores 0.5",
	"h":            "it belongs to CLOP's regression",
	"correlations": "it belongs to CLOP's regression",
	"stoponerror":  "a failed game costs its candidate, and the run goes on",
}

func isCLOPParameter(text string) bool {
	_, ok := clopTypes[strings.ToLower(strings.Fields(text)[0])]
	return ok
}

func isCLOPScript(text string) bool { return strings.EqualFold(strings.Fields(text)[0], "script") }

func (d *draft) readCLOP(file source) error {
	d.protocol = "clop"
	var processors []string
	for line := range file.lines() {
		fields := strings.Fields(line.text)
		switch keyword := strings.ToLower(fields[0]); {
		case isCLOPParameter(line.text):
			if err := d.addCLOP(clopTypes[keyword], fields); err != nil {
				return line.wrap(err)
			}
		case keyword == "script":
			d.command = fields[1:]
		case keyword == "processor" && len(fields) > 1:
			processors = append(processors, fields[1])
		case keyword == "replications" && len(fields) > 1 && evenCount.MatchString(fields[1]):
			d.program = append(d.program, setting{"replications", "2"})
		case keyword == "name" && len(fields) > 1:
			d.setName(fields[1])
		case clopLeftOut[keyword] != "":
			d.notef("%.80s is not carried over: %s", line.text, clopLeftOut[keyword])
		default:
			d.notef("line %d is not a CLOP setting, and is left out: %.80s", line.number, line.text)
		}
	}
	if len(d.command) == 0 {
		d.command = []string{"./script"}
		d.notef("the file has no Script: set program.command")
	}
	if len(processors) > 0 {
		d.program = append(d.program, setting{"processors", yamlList(processors)})
		d.notef("each Processor plays one game at a time: remove program.processors to use every worker")
	}
	d.notef("the weights start " + middleNote)
	return nil
}

// setName takes a name only if any system lets a run's folder have it.
func (d *draft) setName(name string) {
	if folderName.MatchString(name) && !deviceName.MatchString(name) {
		d.top = []setting{{"name", yamlText(name)}}
	} else {
		d.notef("Name %.80s is not carried over: it cannot name a folder", name)
	}
}

func (d *draft) addCLOP(w heuristics.Weight, fields []string) error {
	if len(fields) < 4 {
		return fmt.Errorf("%s needs a name, a minimum and a maximum", fields[0])
	}
	w.Name = fields[1]
	if err := parseNumbers(fields[2:], &w.Min, &w.Max); err != nil {
		return err
	}
	w.Start = middle(w)
	return d.add(w)
}
