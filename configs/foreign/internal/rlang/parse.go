package rlang

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Node is an expression: a call if it has a Function, else a variable if it has
// a Name, else a Constant. Operators are functions, as in R.
type Node struct {
	Function string
	Args     []Node
	Name     string
	Constant Value
}

// Names returns the variables that the expression reads, each once.
func (n Node) Names() (names []string) {
	if n.Name != "" {
		return []string{n.Name}
	}
	for _, arg := range n.Args {
		for _, name := range arg.Names() {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// With returns the expression with a value in place of a variable.
func (n Node) With(name string, value Value) Node {
	if n.Name == name {
		return Node{Constant: value}
	}
	n.Args = slices.Clone(n.Args)
	for i, arg := range n.Args {
		n.Args[i] = arg.With(name, value)
	}
	return n
}

const (
	mostTokens, mostDepth = 100_000, 200

	// These are the places of the unary operators in precedence.
	notLevel, signLevel = 3, 9
)

// precedence is that of R's ?Syntax.
var precedence = map[string]int{
	"|": 1, "||": 1, "&": 2, "&&": 2, "==": 4, "!=": 4, "<": 4, "<=": 4, ">": 4, ">=": 4,
	"+": 5, "-": 5, "*": 6, "/": 6, "%in%": 7, "%not_in%": 7, "%%": 7, "%/%": 7, ":": 8, "^": 10, "**": 10,
}

// synonyms differ only for vectors.
var synonyms = map[string]string{"||": "|", "&&": "&", "**": "^", "as.double": "as.numeric", "is.element": "%in%"}

var constants = map[string]Value{"TRUE": Logical(true), "FALSE": Logical(false), "NA": NA, "Inf": Number(math.Inf(1))}

// Parse reads one expression.
func Parse(text string) (Node, error) {
	var p parser
	for t := range tokens(text) {
		if len(p.tokens) == mostTokens {
			return Node{}, errors.New("it is too long")
		}
		if t.text != "\n" {
			p.tokens = append(p.tokens, t)
		}
	}
	node := p.expression(0, 0)
	if len(p.tokens) > 0 {
		p.fail(p.next())
	}
	return node, p.err
}

// parser drops its tokens at the first error, which ends every loop.
type parser struct {
	tokens []token
	err    error
}

func (p *parser) peek() token {
	if len(p.tokens) == 0 {
		return token{}
	}
	return p.tokens[0]
}

func (p *parser) next() token {
	t := p.peek()
	p.tokens = p.tokens[min(1, len(p.tokens)):]
	return t
}

func (p *parser) accept(text string) bool {
	return p.peek().text == text && p.next().text == text
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.fail(p.next())
	}
}

func (p *parser) fail(t token) {
	if t.text == "" {
		p.stop(errors.New("it ends too early"))
	}
	p.stop(fmt.Errorf("%.40q is not understood there", t.text))
}

func (p *parser) stop(err error) {
	if p.tokens = nil; p.err == nil {
		p.err = err
	}
}

// expression takes the operators that bind more tightly than level.
func (p *parser) expression(level, depth int) Node {
	if depth > mostDepth {
		p.stop(errors.New("it is nested too deeply"))
	}
	left := p.operand(depth)
	for precedence[p.peek().text] > level {
		operator := p.next().text
		own := precedence[operator]
		if own > signLevel { // powers group from the right
			own--
		}
		depth++
		left = call(operator, left, p.expression(own, depth))
	}
	return left
}

func call(function string, args ...Node) Node {
	if function == "%not_in%" {
		return call("!", call("%in%", args...))
	}
	if plain, ok := synonyms[function]; ok {
		function = plain
	}
	return Node{Function: function, Args: args}
}

func (p *parser) operand(depth int) Node {
	switch t := p.next(); {
	case t.text == "!":
		return call("!", p.expression(notLevel, depth+1))
	case t.text == "-" || t.text == "+":
		return call(t.text, p.expression(signLevel, depth+1))
	case t.text == "(":
		defer p.expect(")")
		return p.expression(0, depth+1)
	case t.kind == numberToken:
		value := Text(strings.TrimSuffix(t.text, "L")).AsNumber()
		value.integer = strings.HasSuffix(t.text, "L")
		return Node{Constant: value}
	case t.kind == stringToken:
		return Node{Constant: Text(p.unquote(t))}
	case t.kind == nameToken && p.accept("("):
		return call(t.text, p.arguments(depth)...)
	case t.kind == nameToken:
		if value, ok := constants[t.text]; ok {
			return Node{Constant: value}
		}
		return Node{Name: strings.Trim(t.text, "`")}
	default:
		p.fail(t)
		return Node{}
	}
}

func (p *parser) arguments(depth int) (args []Node) {
	for p.err == nil && !p.accept(")") {
		if len(args) > 0 {
			p.expect(",")
		}
		args = append(args, p.expression(0, depth+1))
	}
	return args
}

func (p *parser) unquote(t token) string {
	var text strings.Builder
	for rest := t.text[1 : len(t.text)-1]; rest != ""; {
		if len(rest) > 1 && rest[0] == '\\' && strings.IndexByte("\"'` ", rest[1]) >= 0 {
			rest = rest[1:]
		}
		r, _, tail, err := strconv.UnquoteChar(rest, 0)
		if err != nil {
			p.fail(t)
			break
		}
		text.WriteRune(r)
		rest = tail
	}
	return text.String()
}
