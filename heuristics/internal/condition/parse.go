package condition

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/builtin"
	"github.com/expr-lang/expr/conf"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
)

const (
	// maxLength is the most bytes of one expression.
	maxLength = 4000
	// maxMentions is the most numbers and weights in all of a Parser's
	// expressions, where a table counts for each of its cells.
	maxMentions = 50_000
)

// Variable is one weight as an expression sees it.
type Variable struct {
	Name  string
	Place int
	// Options is nil for a number. Otherwise it has the value that stands for
	// each option, by its spelling: a Go string literal, a number, true or false.
	Options map[string]float64
	Ordered bool
}

// Parser reads expressions about one set of weights.
type Parser struct {
	// Find returns the weight of this name, or the cells of a table or a row.
	Find     func(name string) ([]Variable, error)
	mentions int
}

// Parse reads an expression that is true or false.
func (p *Parser) Parse(text string) (Condition, error) {
	if len(text) > maxLength {
		return Condition{}, fmt.Errorf("it is longer than the limit of %d bytes", maxLength)
	}
	// This makes sum a plain function. The library's own takes a list and a predicate.
	syntax := &conf.Config{Functions: conf.FunctionsTable{"sum": &builtin.Function{}}}
	tree, err := parser.ParseWithConfig(text, syntax)
	if mistake, ok := errors.AsType[*file.Error](err); ok {
		advice := "the operators of logic are == != < <= > >= in && || !"
		if strings.HasSuffix(mistake.Message, "EOF") {
			advice = "it ends too soon, as it does at a comma in a YAML list unless it has quotes"
		}
		err = fmt.Errorf("%s, at character %d; %s", mistake.Message, mistake.From+1, advice)
	}
	if err != nil {
		return Condition{}, err
	}
	return p.condition(tree.Node)
}

func (p *Parser) mention(count int) error {
	if p.mentions += count; p.mentions > maxMentions {
		return fmt.Errorf("the expressions together hold more than the limit of %d numbers and cells", maxMentions)
	}
	return nil
}

func (p *Parser) condition(node ast.Node) (Condition, error) {
	switch n := node.(type) {
	case *ast.BoolNode:
		return Condition{needsAll: n.Value}, nil
	case *ast.UnaryNode:
		if n.Operator == "!" || n.Operator == "not" {
			c, err := p.condition(n.Node)
			return c.negated(), err
		}
	case *ast.BinaryNode:
		switch n.Operator {
		case "&&", "and", "||", "or":
			return p.join(n)
		case "<", "<=", ">", ">=", "==", "!=":
			return p.comparison(n.Left, n.Operator, n.Right)
		case "in":
			return p.membership(n)
		}
	}
	switch choice, err := p.choice(node); {
	case err != nil:
		return Condition{}, err
	case choice != nil && choice.has("true"):
		return p.comparison(node, "==", &ast.BoolNode{Value: true})
	}
	return Condition{}, fmt.Errorf("%.80s is not true or false: compare it with <, <=, >, >=, ==, != or in, and join comparisons with && and ||", node)
}

func (p *Parser) join(n *ast.BinaryNode) (Condition, error) {
	left, err := p.condition(n.Left)
	if err != nil {
		return left, err
	}
	right, err := p.condition(n.Right)
	return Condition{parts: []Condition{left, right}, needsAll: n.Operator == "&&" || n.Operator == "and"}, err
}

func (p *Parser) membership(n *ast.BinaryNode) (c Condition, err error) {
	list, ok := n.Right.(*ast.ArrayNode)
	if !ok {
		return c, fmt.Errorf(`"in" needs a list such as [1, 2], not %.80s`, n.Right)
	}
	for _, item := range list.Nodes {
		part, err := p.comparison(n.Left, "==", item)
		if err != nil {
			return c, err
		}
		c.parts = append(c.parts, part)
	}
	return c, nil
}

func (p *Parser) comparison(left ast.Node, operator string, right ast.Node) (Condition, error) {
	if c, isChoice, err := p.choiceComparison(left, operator, right); isChoice || err != nil {
		return c, err
	}
	a, err := p.number(left)
	if err != nil {
		return Condition{}, err
	}
	b, err := p.number(right)
	if err != nil {
		return Condition{}, err
	}
	return relate(a, operator, b), nil
}

func relate(a *term, operator string, b *term) Condition {
	if operator[0] == '>' {
		a, b = b, a
	}
	return compare(a, map[string]Relation{"<": Below, ">": Below, "<=": AtMost, ">=": AtMost, "==": Equal, "!=": Unequal}[operator], b)
}

// nameOf spells out a.b, a[1][2] and $env["any name"]. It returns "" for
// anything else.
func nameOf(node ast.Node) string {
	switch n := node.(type) {
	case *ast.IdentifierNode:
		return n.Value
	case *ast.MemberNode:
		base := nameOf(n.Node)
		key, isKey := n.Property.(*ast.StringNode)
		index, isIndex := n.Property.(*ast.IntegerNode)
		switch {
		case base == "":
		case isKey && base == "$env":
			return key.Value
		case isKey:
			return base + "." + key.Value
		case isIndex:
			return base + "[" + strconv.Itoa(index.Value) + "]"
		}
	}
	return ""
}
