package condition

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/expr-lang/expr/ast"

	"github.com/heurtune/heurtune/heuristics/option"
)

func (v Variable) term() *term { return &term{isWeight: true, place: v.Place} }

func (v Variable) has(spelling string) bool {
	_, ok := v.Options[spelling]
	return ok
}

// choice returns the weight that node names, if that is not a number.
func (p *Parser) choice(node ast.Node) (*Variable, error) {
	name := nameOf(node)
	if name == "" {
		return nil, nil
	}
	variables, err := p.Find(name)
	if err != nil || len(variables) != 1 || variables[0].Options == nil {
		return nil, err
	}
	return &variables[0], p.mention(1)
}

// choiceComparison reads a comparison if a side of it is a choice.
func (p *Parser) choiceComparison(left ast.Node, operator string, right ast.Node) (c Condition, isChoice bool, err error) {
	a, err := p.choice(left)
	if err != nil {
		return c, false, err
	}
	b, err := p.choice(right)
	isEquality := operator == "==" || operator == "!="
	switch {
	case a != nil && err != nil && a.has(strconv.Quote(nameOf(right))):
		return c, true, fmt.Errorf("put quotes around the choice %q", nameOf(right))
	case err != nil, a == nil && b == nil:
		return c, false, err
	case a != nil && b != nil && isEquality:
		if c = sameOption(*a, *b); operator == "!=" {
			c = c.negated()
		}
		return c, true, p.mention(4 * len(c.parts))
	case a == nil:
		value, err := b.optionTerm(left, isEquality)
		return relate(value, operator, b.term()), true, err
	}
	value, err := a.optionTerm(right, isEquality)
	return relate(a.term(), operator, value), true, err
}

func (v Variable) optionTerm(node ast.Node, isEquality bool) (*term, error) {
	spelling := node.String()
	if text, ok := node.(*ast.StringNode); ok {
		spelling = strconv.Quote(text.Value)
	} else if number, err := option.ParseNumber(spelling); err == nil {
		spelling = option.FormatNumber(number)
	}
	switch {
	case !isEquality && !v.Ordered:
		return &term{}, fmt.Errorf("the choices of %s have no order: use ==, != or in, or give it ordered: true", v.Name)
	case !v.has(spelling):
		return &term{}, fmt.Errorf("%.80s is not a choice of %s; %s", spelling, v.Name, option.Suggest("", slices.Sorted(maps.Keys(v.Options))))
	}
	return &term{constant: v.Options[spelling]}, nil
}

// sameOption goes by spelling, since two choices may list an option in different places.
func sameOption(a, b Variable) (c Condition) {
	for _, spelling := range slices.Sorted(maps.Keys(a.Options)) {
		if b.has(spelling) {
			c.parts = append(c.parts, Condition{needsAll: true, parts: []Condition{
				compare(a.term(), Equal, &term{constant: a.Options[spelling]}),
				compare(b.term(), Equal, &term{constant: b.Options[spelling]}),
			}})
		}
	}
	return c
}
