package foreign

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/heurtune/heurtune/configs/foreign/internal/rlang"
	"github.com/heurtune/heurtune/heuristics"
)

var (
	iraceStart = regexp.MustCompile(`^\S+\s+"[^"]*"\s+\w`)
	// The parts are name, switch, type, values and condition.
	iraceLine   = regexp.MustCompile(`^([\pL\pN._]+)\s+"([^"]*)"\s+([co]|[ir](?:,log)?)\s*\(([^|]+)\)\s*(?:\|\s*(.+))?$`)
	iraceChoice = regexp.MustCompile(`"([^"]*)"|([^,\s][^,]*)`)
	iraceDigits = regexp.MustCompile(`^digits\s*=\s*(\d+)$`)
)

const defaultDigits, mostDigits = 4, 15

func isIraceParameter(text string) bool { return iraceStart.MatchString(text) }

// iraceSpace is a parameter file.
type iraceSpace struct {
	parameters []*iraceParameter
	byName     map[string]*iraceParameter
	forbidden  []line
	digits     int // the decimals of a real value
}

// iraceParameter is a line of a parameter file.
type iraceParameter struct {
	line      line
	options   []string     // of a categorical or ordinal parameter
	bounds    []rlang.Node // of any other
	condition string
	// weight is filled in after those of the parameters that this one depends on.
	weight heuristics.Weight
	// active and inactive say when the runner gets the parameter, and when not.
	active, inactive formula
	limits           []string // the constraints that stand for dependent bounds
}

// readIraceSpace takes the digits that a scenario for irace 3 may have.
func readIraceSpace(file source, digits string) (*iraceSpace, error) {
	s, section := &iraceSpace{byName: map[string]*iraceParameter{}}, ""
	for line := range file.lines() {
		switch text := line.uncommented(); {
		case text == "[forbidden]" || text == "[global]":
			section = text
		case section == "[forbidden]":
			s.forbid(source{file.path, text}, line.number)
		case section == "[global]" && iraceDigits.MatchString(text):
			digits = iraceDigits.FindStringSubmatch(text)[1]
		case section == "[global]":
			return nil, line.wrap(errors.New(`[global] can only hold "digits = 4" or the like`))
		default:
			if err := s.addParameter(line); err != nil {
				return nil, line.wrap(err)
			}
		}
	}
	s.digits, _ = strconv.Atoi(cmp.Or(digits, strconv.Itoa(defaultDigits)))
	if s.digits < 1 || s.digits > mostDigits {
		return nil, fmt.Errorf("%s: digits must be from 1 to %d", file.path, mostDigits)
	}
	return s, nil
}

// forbid adds the rules in a text that starts on this line of its file.
func (s *iraceSpace) forbid(rules source, firstLine int) {
	for _, statement := range rlang.Statements(rules.text) {
		s.forbidden = append(s.forbidden, line{rules.path, firstLine + statement.Line - 1, statement.Text})
	}
}

func (s *iraceSpace) addParameter(l line) (err error) {
	parts := iraceLine.FindStringSubmatch(l.uncommented())
	if parts == nil {
		return errors.New(`expected an irace parameter, such as: alpha "--alpha " r (0, 5)`)
	}
	name, flag, kind := parts[1], parts[2], parts[3]
	p := &iraceParameter{line: l, condition: parts[5], weight: heuristics.Weight{
		Name: name, Integer: kind[0] == 'i', Log: len(kind) > 1, Ordered: kind == "o",
		Switch: cmp.Or(flag, " "), // both send the value alone
	}}
	switch {
	case len(s.parameters) == heuristics.MaxWeights:
		return fmt.Errorf("more than the limit of %d parameters", heuristics.MaxWeights)
	case s.byName[name] != nil:
		return fmt.Errorf("parameter %.60q is there twice", name)
	case kind == "c" || kind == "o":
		p.options, err = parseOptions(parts[4])
	default:
		p.bounds, err = parseBounds(parts[4])
	}
	s.parameters, s.byName[name] = append(s.parameters, p), p
	return err
}

// parseOptions keeps the spaces before a comma, as irace does.
func parseOptions(text string) (options []string, err error) {
	matches := iraceChoice.FindAllStringSubmatch(strings.TrimSpace(text), heuristics.MaxChoices+1)
	if len(matches) == 0 || len(matches) > heuristics.MaxChoices {
		return nil, fmt.Errorf("the parentheses must hold from 1 to %d values", heuristics.MaxChoices)
	}
	for _, match := range matches {
		option := match[1] + match[2]
		if slices.Contains(options, option) {
			return nil, fmt.Errorf("the value %.60q is there twice", option)
		}
		options = append(options, option)
	}
	return options, nil
}

// parseBounds reads two expressions, each of which may be in quotes.
func parseBounds(text string) ([]rlang.Node, error) {
	pair, err := rlang.Parse("c(" + text + ")")
	if err == nil && (pair.Function != "c" || len(pair.Args) != 2) {
		return nil, errors.New("a range is two numbers, with points for decimals")
	}
	for i, bound := range pair.Args {
		if err == nil && bound.Constant.IsText() {
			pair.Args[i], err = rlang.Parse(bound.Constant.String())
		}
	}
	if err != nil {
		return nil, fmt.Errorf("the range is unreadable: %w", err)
	}
	return pair.Args, nil
}

func (s *iraceSpace) checkNames(node rlang.Node) error {
	for _, name := range node.Names() {
		if s.byName[name] == nil {
			return fmt.Errorf("%.60q is not a parameter", name)
		}
	}
	return nil
}

// inOrder puts each parameter after those that its condition and bounds read.
func (s *iraceSpace) inOrder() (ordered []*iraceParameter, err error) {
	done := map[*iraceParameter]bool{} // false while it is being visited
	var visit func(p *iraceParameter) error
	visit = func(p *iraceParameter) error {
		if finished, seen := done[p]; finished || p == nil {
			return nil
		} else if seen {
			return p.line.wrap(fmt.Errorf("parameter %.60q depends on itself, through conditions or bounds", p.weight.Name))
		}
		done[p] = false
		condition, _ := rlang.Parse(p.condition) // a mistake is named when it is translated
		for _, name := range (rlang.Node{Args: append([]rlang.Node{condition}, p.bounds...)}).Names() {
			if err := visit(s.byName[name]); err != nil {
				return err
			}
		}
		done[p], ordered = true, append(ordered, p)
		return nil
	}
	for i := 0; i < len(s.parameters) && err == nil; i++ {
		err = visit(s.parameters[i])
	}
	return ordered, err
}
