package foreign

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/heurtune/heurtune/configs/foreign/internal/rlang"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
)

// converter makes weights and constraints of a parameter file.
type converter struct {
	*draft
	*iraceSpace
	initial   map[string]string // by name, from the scenario's first configuration
	starts    rlang.Variables   // of the numbers so far
	unstarted []string          // the tuned weights that have no initial value
	steps     int               // spent on the expression in hand
}

func (d *draft) addIrace(space *iraceSpace, initial map[string]string) error {
	c := &converter{draft: d, iraceSpace: space, initial: initial, starts: rlang.Variables{}}
	ordered, err := space.inOrder()
	if err != nil {
		return err
	}
	for _, p := range ordered {
		if err := c.convert(p); err != nil {
			return p.line.wrap(err)
		}
	}
	var constraints []string
	for _, p := range space.parameters {
		if err := d.add(p.weight); err != nil {
			return p.line.wrap(err)
		}
		constraints = append(constraints, p.limits...)
	}
	for _, rule := range space.forbidden {
		forbidden, err := c.rule(rule.text, outcome{truth: true}, "the forbidden combination is not carried over, so the runner should print Inf for it")
		if err != nil {
			return rule.wrap(err)
		}
		if forbidden.text != "" && forbidden != never {
			constraints = append(constraints, "!("+forbidden.text+")")
		}
	}
	if len(d.weights) == 0 {
		return nil
	}
	d.weights[0].Constraints = strings.Join(constraints, "\n")
	c.noteStarts()
	return c.meetConstraints()
}

func (c *converter) convert(p *iraceParameter) error {
	p.active, p.inactive = always, never
	if err := c.setCondition(p); err != nil {
		return err
	}
	set := c.setRange
	if p.options != nil {
		set = c.setChoices
	}
	if err := set(p); err != nil {
		return fmt.Errorf("parameter %.60q: %w", p.weight.Name, err)
	}
	if p.active != always {
		p.weight.When = p.active.text
	}
	if p.active == never {
		c.notef("%s is never sent, as in irace, since its condition cannot hold", p.weight.Name)
	}
	if _, given := c.initial[p.weight.Name]; !given && len(p.options) != 1 {
		c.unstarted = append(c.unstarted, p.weight.Name)
	}
	c.noteShellSyntax("parameter "+p.weight.Name, append([]string{p.weight.Switch}, p.options...)...)
	return nil
}

func (c *converter) setCondition(p *iraceParameter) error {
	if p.condition == "" {
		return nil
	}
	active, err := c.rule(p.condition, outcome{truth: true}, "the condition on "+p.weight.Name+" is not carried over, so it is always sent")
	if err != nil || active.text == "" {
		return err
	}
	node, _ := rlang.Parse(p.condition) // rule has read it
	p.active, p.inactive = active, c.translate(node, outcome{truth: false, orNA: true})
	return nil
}

// rule translates R. If that cannot be done, it notes the consequence and
// returns no text. Its errors are mistakes that irace refuses too.
func (c *converter) rule(text string, want outcome, consequence string) (formula, error) {
	node, err := rlang.Parse(text)
	f := formula{err: err}
	if err == nil {
		if err = c.checkNames(node); err != nil {
			return f, err
		}
		f = c.translate(node, want)
	}
	if f.err != nil {
		c.notef("%s: %.200s (%v)", consequence, text, f.err)
	}
	return f, nil
}

// setChoices makes numbers of the options only if all are then sent as they
// are written: 2.0 stays text.
func (c *converter) setChoices(p *iraceParameter) error {
	w, literals := &p.weight, make([]heuristics.Literal, len(p.options))
	isText := slices.ContainsFunc(p.options, func(text string) bool {
		x, err := option.ParseNumber(text)
		return err != nil || option.FormatNumber(x+0) != text || strings.Contains(text, "e")
	})
	for i, text := range p.options {
		literals[i] = heuristics.Literal{Text: text, IsString: isText}
	}
	w.Choices = heuristics.NewChoices(literals...)
	start := 0
	if w.Ordered {
		start = (len(literals) - 1) / 2
	}
	if text, given := c.initial[w.Name]; given {
		if start = slices.Index(p.options, text); start < 0 {
			return fmt.Errorf("its initial value %.60q is not among its values", text)
		}
	}
	values := w.Choices.Values()
	w.Start, w.Min, w.Max = values[start], slices.Min(values), slices.Max(values)
	if len(values) == 1 {
		if w.Ordered = false; !isText {
			w.Choices = heuristics.Choices{}
		}
	}
	return nil
}

// setRange gives a range that depends on other parameters its widest bounds, and
// constraints for the rest.
func (c *converter) setRange(p *iraceParameter) (err error) {
	w := &p.weight
	near := *w // the range at the other parameters' starts
	low, err := c.bound(p, p.bounds[0], ">=", &near.Min)
	if err != nil {
		return err
	}
	high, err := c.bound(p, p.bounds[1], "<=", &near.Max)
	if err != nil {
		return err
	}
	w.Min, w.Max, w.Start = low.low, high.high, middle(near)
	if math.IsInf(w.Min, 0) || math.IsInf(w.Max, 0) {
		return errors.New("its range has no finite bounds: write plain ones")
	}
	if w.Start < w.Min || w.Start > w.Max {
		w.Start = middle(*w)
	}
	if text, given := c.initial[w.Name]; given {
		if w.Start, err = option.ParseNumber(text); err != nil || w.Integer && !isWhole(w.Start) {
			return fmt.Errorf("its initial value %.60q is not of its type", text)
		}
	}
	if !w.Integer {
		c.setStep(w, low.low == low.high, high.low == high.high)
	}
	c.starts[w.Name] = []rlang.Value{rlang.Number(w.Start)}
	return nil
}

// bound also sets atStart to the bound's value at the starts.
func (c *converter) bound(p *iraceParameter, node rlang.Node, relation string, atStart *float64) (term, error) {
	if err := c.checkNames(node); err != nil {
		return term{}, err
	}
	names := node.Names()
	if p.weight.Integer && len(names) > 0 {
		node = call("trunc", node)
	}
	limit, err := c.term(node)
	if err != nil {
		return limit, fmt.Errorf("its range cannot be carried over: %w", err)
	}
	value, err := node.Scalar(c.starts)
	*atStart = value.Float()
	for _, name := range names { // irace leaves out a parameter whose bound has no value
		p.active, p.inactive = and(p.active, c.byName[name].active), or(p.inactive, c.byName[name].inactive)
	}
	if len(names) > 0 {
		p.limits = append(p.limits, spellName(p.weight.Name)+" "+relation+" "+limit.text)
	}
	return limit, errors.Join(err, p.active.err)
}

// setStep rounds a real weight as irace does, to more digits if a plain bound needs them.
func (c *converter) setStep(w *heuristics.Weight, plainMin, plainMax bool) {
	digits := c.digits
	for digits < mostDigits && (plainMin && round(w.Min, digits) != w.Min || plainMax && round(w.Max, digits) != w.Max) {
		digits++
	}
	if digits == mostDigits || max(-w.Min, w.Max)*math.Pow10(digits) >= heuristics.MaxInteger {
		c.notef("%s is sent with up to 17 digits, where irace sends up to 15", w.Name)
		return
	}
	if digits > c.digits {
		c.notef("%s gets %d decimals, since its bounds need more than digits = %d", w.Name, digits, c.digits)
	}
	w.Step, w.Start = math.Pow10(-digits), round(w.Start, digits)
	w.Min, w.Max = round(w.Min, digits), round(w.Max, digits)
}

func round(x float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'f', digits, 64), 64)
	return rounded + 0
}

func (c *converter) noteStarts() {
	for _, name := range slices.Sorted(maps.Keys(c.initial)) {
		if c.byName[name] == nil {
			c.notef("the initial configuration's %.80s is left out, since it is not a parameter", name)
		}
	}
	active := c.weights.Active(c.weights.Starts())
	if slices.ContainsFunc(c.unstarted, func(name string) bool { return active[c.weights.Index(name)] }) {
		c.notef("weights without an initial configuration start at their first choice, or " + middleNote)
	}
}

// meetConstraints moves a start that is forbidden, as little as it readily can.
func (c *converter) meetConstraints() error {
	const attempts = 200
	domain, starts := c.weights.Domain(), c.weights.Starts()
	broken := domain.Broken(starts)
	if domain.Err() != nil || broken == nil {
		return domain.Err()
	}
	point, random := c.weights.Point(starts), rand.New(rand.NewPCG(0, 0))
	for range attempts {
		if values := domain.Values(point); domain.Broken(values) == nil {
			for i, value := range values {
				if c.weights[i].Start = value; value != starts[i] {
					c.notef("%s starts at %s, so that the start meets the constraints", c.weights[i].Name, c.weights[i].Literal(value))
				}
			}
			return nil
		}
		for i := range point {
			point[i] = random.Float64()
		}
	}
	return fmt.Errorf("%s: no start was found that meets %.200s: give one in the scenario's configurationsFile", c.parameters[0].line.path, broken[0])
}
