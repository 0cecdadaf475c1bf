package weights

import (
	"errors"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/configs/document"
	"github.com/heurtune/heurtune/configs/internal/settings"
	"github.com/heurtune/heurtune/heuristics"
)

const constraintsKey = "constraints"

func items(constraints *document.Node) []*document.Node {
	switch {
	case constraints == nil:
		return nil
	case constraints.Kind == document.List:
		return constraints.Children
	}
	return []*document.Node{constraints}
}

func oneLine(item *document.Node) string {
	return strings.TrimSpace(strings.ReplaceAll(item.Text, "\n", " "))
}

// Constraints returns the expressions of the config's key, which may be nil.
func Constraints(key *document.Node) (constraints []string) {
	for _, item := range items(key) {
		constraints = append(constraints, oneLine(item))
	}
	return constraints
}

// addConstraints gives the first weight the config's constraints, after those
// that the game has.
func (p *Plan) addConstraints(space heuristics.Space) error {
	stated := Constraints(p.constraints)
	if stated == nil {
		return nil
	}
	if len(space) == 0 {
		return settings.Errorf(p.constraints.Line, constraintsKey, "this player has no weights")
	}
	builtIn := space.Constraints()
	stated = slices.DeleteFunc(stated, func(text string) bool { return slices.Contains(builtIn, text) })
	space[0].Constraints = strings.Join(append(space[:1].Constraints(), stated...), "\n")
	return nil
}

func (p *Plan) refuseConstraint(text, format string, args ...any) error {
	line := 0
	if at := slices.Index(Constraints(p.constraints), text); at >= 0 {
		line = items(p.constraints)[at].Line
	}
	return settings.Errorf(line, constraintsKey, format, args...)
}

// checkExpressions finds typos, and conditions in a circle.
func (p *Plan) checkExpressions(space heuristics.Space) error {
	mistake, ok := errors.AsType[*heuristics.RuleError](space.Domain().Err())
	switch {
	case !ok:
		return nil
	case mistake.Weight == "":
		return p.refuseConstraint(mistake.Expression, "%v", mistake)
	}
	line := p.requests[p.parts[mistake.Weight].Places[0]].line("when")
	return settings.Errorf(line, settings.Entry{Name: mistake.Weight}.Path("when"), "%v", mistake)
}

// CheckStarts refuses final starts that break a constraint.
func (p *Plan) CheckStarts(space heuristics.Space, inherited bool) error {
	switch broken := space.Domain().Broken(space.Starts()); {
	case broken == nil:
		return nil
	case inherited:
		return p.refuseConstraint(broken[0], "the weights of search.start_from break %.200q; choose starts that meet it with --set weights.NAME.start=VALUE", broken[0])
	default:
		return p.refuseConstraint(broken[0], "the start weights break %.200q; give the weights in it starts that meet it", broken[0])
	}
}
