package heuristics

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/heurtune/heurtune/heuristics/internal/condition"
)

const maxConstraints = 1000

// RuleError is a mistake in a weight's condition or in a constraint.
type RuleError struct {
	// Weight is the weight or the table with the condition, or empty for a constraint.
	Weight     string
	Expression string
	Problem    string
}

func (e *RuleError) Error() string { return fmt.Sprintf("in %.200q: %s", e.Expression, e.Problem) }

var plainName = regexp.MustCompile(`^[\pL_][\pL\pN_.\[\]]*$`)

// mistake blames a name that needs quotes, if the expression has one without them.
func (s Space) mistake(weight, expression string, err error) *RuleError {
	for _, w := range s {
		name := w.groupName()
		if strings.Contains(expression, name) && !strings.Contains(expression, "$env") && !plainName.MatchString(name) {
			return &RuleError{weight, expression, fmt.Sprintf("%v; write the name %s as $env[%[2]q]", err, name)}
		}
	}
	return &RuleError{weight, expression, err.Error()}
}

func parseRules(s Space) (conditions, constraints []rule, err error) {
	if !slices.ContainsFunc(s, func(w Weight) bool { return w.When != "" || w.Constraints != "" }) {
		return nil, nil, nil
	}
	parser := condition.Parser{Find: s.finder()}
	known := map[string]int{}
	for i, w := range s {
		if w.When == "" {
			continue
		}
		if _, ok := known[w.When]; !ok {
			parsed, err := parser.Parse(w.When)
			if err != nil {
				return nil, nil, s.mistake(w.groupName(), w.When, err)
			}
			known[w.When], conditions = len(conditions), append(conditions, rule{Condition: parsed, text: w.When})
		}
		conditions[known[w.When]].governs = append(conditions[known[w.When]].governs, i)
	}
	for i, text := range s.Constraints() {
		parsed, err := parser.Parse(text)
		if i == maxConstraints {
			err = fmt.Errorf("there are more constraints than the limit of %d", maxConstraints)
		}
		if err != nil {
			return nil, nil, s.mistake("", text, err)
		}
		constraints = append(constraints, rule{Condition: parsed, text: text})
	}
	if conditions, err = orderConditions(s, conditions, known); err != nil {
		return nil, nil, err
	}
	return conditions, constraints, nil
}

func (w Weight) groupName() string {
	if w.Table.Name != "" {
		return w.Table.Name
	}
	return w.Name
}

// orderConditions puts each condition after those of the weights that it reads.
func orderConditions(s Space, conditions []rule, byText map[string]int) (ordered []rule, err error) {
	done := make([]bool, len(conditions))
	var visit func(path []int) error
	visit = func(path []int) error {
		w := &s[path[len(path)-1]]
		if w.When == "" || done[byText[w.When]] {
			return nil
		}
		if first := slices.Index(path, path[len(path)-1]); first < len(path)-1 {
			var names []string
			for _, place := range path[first:] {
				names = append(names, s[place].Name)
			}
			return &RuleError{w.groupName(), w.When, "the conditions form a circle: " + strings.Join(names, " needs ")}
		}
		at := byText[w.When]
		for _, place := range conditions[at].Weights() {
			if err := visit(append(path, place)); err != nil {
				return err
			}
		}
		done[at], ordered = true, append(ordered, conditions[at])
		return nil
	}
	for i := 0; i < len(s) && err == nil; i++ {
		err = visit([]int{i})
	}
	return ordered, err
}

func (s Space) finder() func(name string) ([]condition.Variable, error) {
	parts := s.Parts()
	return func(name string) (variables []condition.Variable, err error) {
		part, ok := parts[name]
		if !ok {
			return nil, fmt.Errorf("unknown weight %.80q; %s", name, s.Suggest(name))
		}
		for _, place := range part.Places {
			variables = append(variables, s[place].variable(place))
		}
		return variables, nil
	}
}

func (w Weight) variable(place int) condition.Variable {
	v := condition.Variable{Name: w.Name, Place: place, Ordered: w.Ordered}
	if w.Choices.Numeric() {
		return v
	}
	v.Options = map[string]float64{}
	values := w.Choices.Values()
	for i, o := range w.Choices.Options() {
		if o.IsString {
			o.Text = strconv.Quote(o.Text)
		}
		v.Options[o.Text] = values[i]
	}
	return v
}
