package foreign

import (
	"errors"
	"slices"
	"strconv"

	"github.com/heurtune/heurtune/configs/foreign/internal/rlang"
)

// outcome is what is asked of an R expression. R has a third truth value, NA,
// which most operations on an inactive parameter give.
type outcome struct{ truth, orNA bool }

func (o outcome) metBy(value rlang.Value) formula {
	return constant(value.Is(o.truth) || o.orNA && !value.Is(!o.truth))
}

// mostSteps limits the combinations of choices that one expression is tried on.
const mostSteps = 20_000

// translate returns a formula that holds exactly when R gives the outcome.
func (c *converter) translate(node rlang.Node, want outcome) formula {
	c.steps = 0
	return c.formula(node, want)
}

func (c *converter) formula(node rlang.Node, want outcome) formula {
	if c.steps++; c.steps > mostSteps {
		return formula{err: errTooLong}
	}
	names, args := node.Names(), node.Args
	switch {
	case len(names) == 0:
		value, err := node.Scalar(nil)
		if err != nil {
			return formula{err: err}
		}
		return want.metBy(value)
	case node.Function == "!" && len(args) == 1:
		return c.formula(args[0], outcome{!want.truth, want.orNA})
	case node.Function == "isTRUE" && len(args) == 1:
		return c.formula(args[0], outcome{want.truth, !want.truth})
	case node.Function == "xor" && len(args) == 2:
		return c.formula(call("&", call("|", args...), call("!", call("&", args...))), want)
	case node.Function == "&" || node.Function == "|":
		left, right := c.formula(args[0], want), c.formula(args[1], want)
		if (node.Function == "&") == want.truth {
			return and(left, right)
		}
		return or(left, right)
	}
	if p := c.choiceIn(node, len(names) > 1); p != nil {
		c.noteTextComparison(p, node)
		return c.byOption(p, node, want)
	}
	return c.numericFormula(node, want)
}

func call(function string, args ...rlang.Node) rlang.Node {
	return rlang.Node{Function: function, Args: args}
}

// choiceIn returns a choice that the expression reads. With skipNumbers, it
// passes over one that can stand in a config's arithmetic.
func (c *converter) choiceIn(node rlang.Node, skipNumbers bool) *iraceParameter {
	if p := c.byName[node.Name]; p != nil && p.options != nil {
		return p
	}
	if skipNumbers && c.numericChoice(node) != nil {
		return nil
	}
	for _, arg := range node.Args {
		if p := c.choiceIn(arg, skipNumbers); p != nil {
			return p
		}
	}
	return nil
}

// byOption tries each option of a choice in the expression. That follows R
// whatever is done to the option, which to R is always text.
func (c *converter) byOption(p *iraceParameter, node rlang.Node, want outcome) formula {
	var rests []formula // what remains to be asked, each once
	chosen := map[formula][]int{}
	for i, text := range p.options {
		rest := c.formula(node.With(p.weight.Name, rlang.Text(text)), want)
		if rest.err != nil {
			return rest
		}
		if chosen[rest] == nil {
			rests = append(rests, rest)
		}
		chosen[rest] = append(chosen[rest], i)
	}
	cases := never
	for _, rest := range rests {
		cases = or(cases, and(p.isOneOf(chosen[rest]), rest))
	}
	if p.inactive == never {
		return cases
	}
	return or(cases, and(p.inactive, c.formula(node.With(p.weight.Name, rlang.NA), want)))
}

// isOneOf takes places in the list of options.
func (p *iraceParameter) isOneOf(places []int) formula {
	if len(places) == len(p.options) {
		return p.active
	}
	var in, out []string
	for i, o := range p.weight.Choices.Options() {
		if o.IsString {
			o.Text = strconv.Quote(o.Text)
		}
		if slices.Contains(places, i) {
			in = append(in, o.Text)
		} else {
			out = append(out, o.Text)
		}
	}
	if len(out) < len(in) {
		return among(spellName(p.weight.Name), out, false)
	}
	return among(spellName(p.weight.Name), in, true)
}

// noteTextComparison names the places where R's way surprises.
func (c *converter) noteTextComparison(p *iraceParameter, node rlang.Node) {
	if len(node.Args) != 2 || node.Args[0].Name != p.weight.Name {
		return
	}
	switch node.Function {
	case "<", "<=", ">", ">=":
		c.notef(`%s is compared as text, as in irace, where "10" comes before "9" and the order of the list does not count`, p.weight.Name)
	case "==", "!=", "%in%":
		values, _ := node.Args[1].Eval(nil)
		for _, value := range values {
			if value != rlang.NA && !slices.Contains(p.options, value.String()) {
				c.notef("%s is compared with %.60q, which to irace is none of its values, as it compares text", p.weight.Name, value)
			}
		}
	}
}

var opposites = map[string]string{"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}

// numericFormula translates a test of numbers, which are NA if any is inactive.
func (c *converter) numericFormula(node rlang.Node, want outcome) formula {
	present, absent := always, never
	for _, name := range node.Names() {
		present, absent = and(present, c.byName[name].active), or(absent, c.byName[name].inactive)
	}
	switch {
	case node.Function == "is.na" && len(node.Args) == 1:
		if _, err := c.term(node.Args[0]); err != nil {
			return formula{err: err}
		}
		return map[bool]formula{true: absent, false: present}[want.truth]
	case node.Function == "%in%" && len(node.Args) == 2:
		return c.membership(node, want.truth, present, absent)
	case opposites[node.Function] == "":
		node = call("!=", node, rlang.Node{Constant: rlang.Number(0)})
	}
	return or(c.comparison(node, want, present), and(constant(want.orNA), absent))
}

func (c *converter) comparison(node rlang.Node, want outcome, present formula) formula {
	operator := node.Function
	if !want.truth {
		operator = opposites[operator]
	}
	for i, side := range node.Args {
		if value, _ := side.Scalar(nil); value.IsText() && (operator == "==" || operator == "!=") {
			return c.membership(call("%in%", node.Args[1-i], side), operator == "==", present, never)
		}
	}
	left, err := c.term(node.Args[0])
	if err == nil {
		var right term
		if right, err = c.term(node.Args[1]); err == nil {
			return atom(left.text + " " + operator + " " + right.text)
		}
	}
	if errors.Is(err, errNA) {
		return constant(want.orNA)
	}
	return formula{err: err}
}

// membership is never NA: an NA is in a list that holds one, and in no other.
func (c *converter) membership(node rlang.Node, truth bool, present, absent formula) formula {
	values, err := node.Args[1].Eval(nil)
	if err != nil {
		return formula{err: errors.New("%in% needs a list of constants")}
	}
	ifAbsent := constant(slices.Contains(values, rlang.NA) == truth)
	subject, err := c.term(node.Args[0])
	if errors.Is(err, errNA) {
		return ifAbsent
	} else if err != nil {
		return formula{err: err}
	}
	var texts []string
	for _, value := range values {
		// A number equals only the text that R would write for it.
		item, err := constantTerm(value.AsNumber())
		written := value.AsNumber().String()
		if subject.whole {
			written = item.text
		}
		if err == nil && (!value.IsText() || written == value.String()) {
			texts = append(texts, item.text)
		}
	}
	ifPresent := and(constant(!truth), present)
	if texts != nil {
		ifPresent = among(subject.text, texts, truth)
	}
	return or(ifPresent, and(ifAbsent, absent))
}
