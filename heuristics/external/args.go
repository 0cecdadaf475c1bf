package external

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
)

const (
	seedPlaceholder = "{seed}"
	opponentPrefix  = "opponent."
)

func placeholder(name string) string { return "{" + name + "}" }

func (g *game) passes(name string) bool {
	return slices.ContainsFunc(g.command, func(arg string) bool { return strings.Contains(arg, placeholder(name)) })
}

func configureArgs(g *game, options *option.Reader) {
	space := g.info.Space
	p := argsProtocol{game: g, domain: space.Domain()}
	var passed []bool
	p.named, passed = g.passedParts("")
	g.reserve(options, "seed")
	if g.sources != nil {
		g.sources.editAllBut(space, passed)
	}
	for i, weight := range space {
		if !weight.Fixed && !passed[i] && g.sources == nil {
			options.Refuse("command", fmt.Sprintf("has no %s, so the program would never get that weight", placeholder(cmp.Or(weight.Table.Name, weight.Name))))
		}
	}
	if g.info.Opponent != "" {
		p.opposed = g.checkMatchArgs(options, passed)
	}
	g.useOneShot(p)
}

// passedParts returns the weights, tables and rows that the command has after
// this prefix, and marks each weight that is among them.
func (g *game) passedParts(prefix string) (named []heuristics.Group, passed []bool) {
	parts, passed := g.info.Space.Parts(), make([]bool, len(g.info.Space))
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		if g.passes(prefix + name) {
			named = append(named, parts[name])
			for _, place := range parts[name].Places {
				passed[place] = true
			}
		}
	}
	return named, passed
}

func (g *game) reserve(options *option.Reader, names ...string) {
	parts := g.info.Space.Parts()
	for _, name := range names {
		if _, taken := parts[name]; taken {
			options.Refuse("command", fmt.Sprintf("cannot tell the game's {%s} from the weight of that name: rename the weight", name))
		}
	}
}

// checkMatchArgs sees to it that the program learns all about both sides, and
// returns the opponent's parts. passed marks the candidate's weights in the command.
func (g *game) checkMatchArgs(options *option.Reader, passed []bool) []heuristics.Group {
	g.reserve(options, "side", "first", "second")
	if g.playsCopies = g.passes("first") || g.passes("second"); g.playsCopies && (g.sources == nil || !g.passes("second")) {
		options.Refuse("command", "needs program.source and {second} to play two copies against each other")
	}
	opposed, passedToo := g.passedParts(opponentPrefix)
	for i, weight := range g.info.Space {
		if !weight.Fixed && !passedToo[i] && (passed[i] || !g.playsCopies) {
			missing := placeholder(opponentPrefix + cmp.Or(weight.Table.Name, weight.Name))
			if g.sources != nil && !passed[i] {
				missing = "{first} and {second}"
			}
			options.Refuse("command", "has no "+missing+", so the program would never get the opponent's weights")
		}
	}
	if opposed != nil && !g.passes("side") {
		options.Refuse("command", "has no {side}, so the program would not know who moves first")
	}
	return opposed
}

// argsProtocol fills in the command, and reads the last line or the last match.
type argsProtocol struct {
	game   *game
	domain *heuristics.Domain
	// named and opposed are the candidate's and the opponent's parts that the command has.
	named, opposed []heuristics.Group
}

// prepare leaves out an argument that holds only inactive weights, and with a
// bare one the flag before it.
func (p argsProtocol) prepare(_ context.Context, r request) ([]string, func(), error) {
	pairs, blanks := []string{seedPlaceholder, strconv.FormatUint(r.seeds[0], 10)}, []string(nil)
	add := func(prefix string, parts []heuristics.Group, weights []float64) {
		active := p.domain.Active(weights)
		for _, part := range parts {
			if !active[part.Places[0]] {
				blanks = append(blanks, placeholder(prefix+part.Name), "")
				continue
			}
			pairs = append(pairs, placeholder(prefix+part.Name), part.Nest("", ",", "", func(place int) string {
				return literalOf(&p.game.info.Space[place], weights[place]).Text
			}))
		}
	}
	if add("", p.named, r.weights); r.opponent != nil {
		add(opponentPrefix, p.opposed, r.opponent)
		pairs = append(pairs, "{side}", strconv.Itoa(r.side), "{first}", r.copies[0], "{second}", r.copies[1])
	}
	fill, blank := strings.NewReplacer(append(pairs, blanks...)...), strings.NewReplacer(blanks...)
	var command []string
	for i, arg := range p.game.command {
		switch filled := fill.Replace(arg); {
		case i == 0 || filled == arg || filled != blank.Replace(arg):
			command = append(command, filled)
		case filled == "" && i > 1 && isFlag(p.game.command[i-1]):
			command = command[:len(command)-1]
		}
	}
	return command, func() {}, nil
}

func isFlag(arg string) bool { return strings.HasPrefix(arg, "-") && !strings.ContainsAny(arg, "={") }

func (p argsProtocol) score(answer answer) (float64, *fault) {
	if answer.crash != nil {
		return 0, answer.crash
	}
	answer.stdout = colourCode.ReplaceAllString(answer.stdout, "")
	what, text, hint := "the last line of the program's stdout", answer.lastLine(), ""
	if strings.TrimSpace(answer.stderr) != "" { // A failure shows stderr, where the score may stand in plain sight.
		hint = " (a score on stderr does not count)"
	}
	if p.game.scorePattern != nil {
		if end := strings.TrimSpace(answer.stdout); !answer.matched {
			return 0, faultf("program.score matches nothing in the program's stdout, which ends %q%s", strings.ToValidUTF8(end[max(len(end)-200, 0):], ""), hint)
		}
		what, text = "what program.score found", strings.TrimSpace(answer.group)
	}
	score, ok := parseScore(text)
	if !ok || !usable(score) {
		return 0, faultf("%s is not a finite number: %.120q%s", what, text, hint)
	}
	return score, nil
}
