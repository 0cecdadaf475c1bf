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

const seedPlaceholder = "{seed}"

func placeholder(name string) string { return "{" + name + "}" }

func configureArgs(g *game, options *option.Reader) {
	space := g.info.Space
	p := argsProtocol{game: g, domain: space.Domain()}
	parts, passed := space.Parts(), make([]bool, len(space))
	if _, taken := parts["seed"]; taken {
		options.Refuse("command", "cannot tell the game's {seed} from the weight of that name: rename the weight")
	}
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		if slices.ContainsFunc(g.command, func(arg string) bool { return strings.Contains(arg, placeholder(name)) }) {
			p.named = append(p.named, parts[name])
			for _, place := range parts[name].Places {
				passed[place] = true
			}
		}
	}
	if g.sources != nil {
		g.sources.editAllBut(space, passed)
	}
	for i, weight := range space {
		if !weight.Fixed && !passed[i] && g.sources == nil {
			options.Refuse("command", fmt.Sprintf("has no %s, so the program would never get that weight", placeholder(cmp.Or(weight.Table.Name, weight.Name))))
		}
	}
	g.useOneShot(p)
}

// argsProtocol fills in the command, and reads the last line or the last match.
type argsProtocol struct {
	game   *game
	domain *heuristics.Domain
	named  []heuristics.Group // the weights, tables and rows that the command has
}

// prepare leaves out an argument that holds only inactive weights, and with a
// bare one the flag before it.
func (p argsProtocol) prepare(_ context.Context, weights []float64, seed uint64) ([]string, func(), error) {
	pairs, blanks := []string{seedPlaceholder, strconv.FormatUint(seed, 10)}, []string(nil)
	active := p.domain.Active(weights)
	for _, part := range p.named {
		if !active[part.Places[0]] {
			blanks = append(blanks, placeholder(part.Name), "")
			continue
		}
		pairs = append(pairs, placeholder(part.Name), part.Nest("", ",", "", func(place int) string {
			return literalOf(&p.game.info.Space[place], weights[place]).Text
		}))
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
	what, text := "the last line of the program's stdout", answer.lastLine()
	if p.game.scorePattern != nil {
		if end := strings.TrimSpace(answer.stdout); !answer.matched {
			return 0, faultf("program.score matches nothing in the program's stdout, which ends %q", strings.ToValidUTF8(end[max(len(end)-200, 0):], ""))
		}
		what, text = "what program.score found", strings.TrimSpace(answer.group)
	}
	score, ok := parseScore(text)
	if !ok || !usable(score) {
		return 0, faultf("%s is not a finite number: %.120q", what, text)
	}
	return score, nil
}
