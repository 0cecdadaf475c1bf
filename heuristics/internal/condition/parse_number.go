package condition

import (
	"fmt"
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/heurtune/heurtune/heuristics/option"
)

var (
	listFunctions = []string{"sum", "mean", "min", "max"}
	functionNames = append([]string{"abs", "floor", "ceil", "round", "sqrt", "log", "exp"}, listFunctions...)
)

func (p *Parser) number(node ast.Node) (*term, error) {
	terms, err := p.numbers(node)
	if err != nil {
		return nil, err
	}
	if len(terms) != 1 {
		return nil, fmt.Errorf("%.80s has %d numbers where one is needed: name a cell, or use sum, mean, min or max", node, len(terms))
	}
	return terms[0], nil
}

// numbers reads a number, a list, a row or a table.
func (p *Parser) numbers(node ast.Node) ([]*term, error) {
	if name := nameOf(node); name != "" {
		return p.weights(name)
	}
	if list, ok := node.(*ast.ArrayNode); ok {
		return p.list(list.Nodes)
	}
	t, err := p.computed(node)
	return []*term{t}, err
}

func (p *Parser) list(nodes []ast.Node) (terms []*term, err error) {
	for _, node := range nodes {
		more, err := p.numbers(node)
		if err != nil {
			return nil, err
		}
		terms = append(terms, more...)
	}
	return terms, nil
}

func (p *Parser) weights(name string) (terms []*term, err error) {
	variables, err := p.Find(name)
	if err != nil {
		return nil, err
	}
	for _, v := range variables {
		if v.Options != nil {
			return nil, fmt.Errorf("%s is not a number: compare it with one of its choices", v.Name)
		}
		terms = append(terms, v.term())
	}
	return terms, p.mention(len(terms))
}

func (p *Parser) computed(node ast.Node) (*term, error) {
	switch n := node.(type) {
	case *ast.IntegerNode:
		return &term{constant: float64(n.Value)}, p.mention(1)
	case *ast.FloatNode:
		return &term{constant: n.Value}, p.mention(1)
	case *ast.UnaryNode:
		if n.Operator == "-" || n.Operator == "+" {
			return p.operation(&ast.IntegerNode{}, n.Operator, n.Node)
		}
	case *ast.BinaryNode:
		if operators[n.Operator] != nil {
			return p.operation(n.Left, n.Operator, n.Right)
		}
	case *ast.BuiltinNode:
		return p.call(n.Name, n.Arguments)
	case *ast.CallNode:
		return p.call(n.Callee.String(), n.Arguments)
	}
	return nil, fmt.Errorf("%.80s is not a number, a weight or arithmetic on them", node)
}

func (p *Parser) operation(left ast.Node, operator string, right ast.Node) (*term, error) {
	a, err := p.number(left)
	if err != nil {
		return nil, err
	}
	b, err := p.number(right)
	return &term{apply: operators[operator], a: a, b: b}, err
}

func (p *Parser) call(name string, arguments []ast.Node) (*term, error) {
	if !slices.Contains(functionNames, name) {
		return nil, fmt.Errorf("unknown function %.40q; %s", name, option.Suggest(name, functionNames))
	}
	terms, err := p.list(arguments)
	switch function := functions[name]; {
	case err != nil:
		return nil, err
	case len(terms) == 0, function != nil && len(terms) > 1:
		return nil, fmt.Errorf("%s cannot take %d numbers", name, len(terms))
	case function != nil:
		return &term{apply: func(a, _ float64) float64 { return function(a) }, a: terms[0], b: &term{}}, nil
	case name == "mean":
		return &term{apply: operators["/"], a: fold(plus, terms), b: &term{constant: float64(len(terms))}}, nil
	}
	return fold(operators[name], terms), nil
}
