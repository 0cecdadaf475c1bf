package foreign

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/heurtune/heurtune/configs/foreign/internal/rlang"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
)

// term is arithmetic as a config writes it, and what is known of its value.
type term struct {
	text      string
	compound  bool // it needs parentheses to be an operand
	whole     bool
	low, high float64
}

var errNA = errors.New("it has no value")

// spellings writes R's functions with a config's, by name and number of
// arguments. A and B are operands, and <a> and <b> need no parentheses.
var spellings = map[string]string{
	"+1": "A", "-1": "-A", "+2": "A + B", "-2": "A - B", "*2": "A * B", "/2": "A / B", "^2": "A ^ B",
	"%/%2": "floor(A / B)", "%%2": "A - B * floor(A / B)", "min2": "min(<a>, <b>)", "max2": "max(<a>, <b>)",
	"abs1": "abs(<a>)", "sqrt1": "sqrt(<a>)", "log1": "log(<a>)", "exp1": "exp(<a>)", "floor1": "floor(<a>)", "ceiling1": "ceil(<a>)",
	"trunc1": "max(floor(<a>), 0) + min(ceil(<a>), 0)",
	"round1": "ceil((<a> - 0.5) / 2) + floor((<a> + 0.5) / 2)", // R rounds a half to the even number
}

var (
	roundings = []string{"floor", "ceiling", "trunc", "round", "%/%"}
	// keepWhole gives whole numbers for whole numbers.
	keepWhole = []string{"+", "-", "*", "%%", "min", "max", "abs"}
	// monotone has its extremes where its arguments have theirs.
	monotone = append([]string{"+", "-", "*", "/", "min", "max"}, roundings...)
)

func (c *converter) term(node rlang.Node) (term, error) {
	p, count := c.numericChoice(node), len(node.Args)
	switch {
	case len(node.Names()) == 0:
		value, err := node.Scalar(nil)
		if err != nil {
			return term{}, err
		}
		return constantTerm(value)
	case p != nil:
		return weightTerm(p.weight), nil
	case node.Name != "" && c.byName[node.Name].options != nil:
		return term{}, fmt.Errorf("%s is not a number", node.Name)
	case node.Name != "":
		return weightTerm(c.byName[node.Name].weight), nil
	case count == 1 && slices.Contains([]string{"as.numeric", "min", "max"}, node.Function):
		return c.term(node.Args[0])
	case node.Function == "as.integer":
		return c.term(call("trunc", node.Args...))
	case count > 2 && (node.Function == "min" || node.Function == "max"):
		return c.term(call(node.Function, call(node.Function, node.Args[:count/2]...), call(node.Function, node.Args[count/2:]...)))
	case spellings[node.Function+strconv.Itoa(count)] == "":
		return term{}, fmt.Errorf("this use of %.60s has no counterpart", node.Function)
	}
	args := make([]term, count)
	for i, arg := range node.Args {
		var err error
		if args[i], err = c.term(arg); err != nil {
			return term{}, err
		}
	}
	return apply(node.Function, args)
}

// numericChoice returns the choice in as.numeric(choice), if its options are numbers.
func (c *converter) numericChoice(node rlang.Node) *iraceParameter {
	if node.Function != "as.numeric" || len(node.Args) != 1 {
		return nil
	}
	if p := c.byName[node.Args[0].Name]; p != nil && len(p.options) > 1 && p.weight.Choices.Numeric() {
		return p
	}
	return nil
}

func weightTerm(w heuristics.Weight) term {
	return term{text: spellName(w.Name), whole: w.Integer, low: w.Min, high: w.Max}
}

func constantTerm(value rlang.Value) (term, error) {
	switch x := value.Float(); {
	case value == rlang.NA:
		return term{}, errNA
	case value.IsText():
		return term{}, fmt.Errorf("a number meets the text %.60q", value)
	case math.IsInf(x, 0):
		return term{}, errors.New("a number in it is infinite")
	case math.Abs(x) >= heuristics.MaxInteger: // plain digits would be read as an integer, and overflow
		return term{strconv.FormatFloat(x, 'e', -1, 64), x < 0, true, x, x}, nil
	default:
		return term{option.FormatNumber(x), x < 0, isWhole(x), x, x}, nil
	}
}

func (t term) operand() string {
	if t.compound {
		return "(" + t.text + ")"
	}
	return t.text
}

func apply(function string, args []term) (term, error) {
	a, b := args[0], args[len(args)-1]
	rounds := slices.Contains(roundings, function)
	if rounds && len(args) == 1 && a.whole {
		return a, nil
	}
	if function == "trunc" && a.low >= 0 {
		function = "floor"
	}
	spelling := spellings[function+strconv.Itoa(len(args))]
	t := term{
		text:     strings.NewReplacer("A", a.operand(), "B", b.operand(), "<a>", a.text, "<b>", b.text).Replace(spelling),
		compound: strings.Contains(spelling, ") + ") || strings.ContainsAny(spelling[:1], "A-"),
		whole:    rounds || a.whole && b.whole && slices.Contains(keepWhole, function),
	}
	if len(t.text) > mostText/2 {
		return t, errTooLong
	}
	t.low, t.high = extremes(function, args)
	return t, nil
}

// extremes returns bounds on a function's value, which are infinite if none are known.
func extremes(function string, args []term) (low, high float64) {
	a, b := args[0], args[len(args)-1]
	switch {
	case function == "%%":
		return min(b.low, 0), max(b.high, 0)
	case !slices.Contains(monotone, function), strings.Contains(function, "/") && b.low <= 0 && b.high >= 0:
		return math.Inf(-1), math.Inf(1)
	}
	low, high = math.Inf(1), math.Inf(-1)
	for _, corner := range [][]float64{{a.low, b.low}, {a.low, b.high}, {a.high, b.low}, {a.high, b.high}} {
		value, _ := call(function, []rlang.Node{{Constant: rlang.Number(corner[0])}, {Constant: rlang.Number(corner[1])}}[:len(args)]...).Scalar(nil)
		if value == rlang.NA {
			return math.Inf(-1), math.Inf(1)
		}
		low, high = min(low, value.Float()), max(high, value.Float())
	}
	return low, high
}
