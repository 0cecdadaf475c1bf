package external

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/heurtune/heurtune/heuristics/option"
)

const seedPlaceholder = "{seed}"

func placeholder(name string) string { return "{" + name + "}" }

func configureArgs(g *game, options *option.Reader) {
	for _, weight := range g.info.Space {
		mark := placeholder(weight.Name)
		if mark == seedPlaceholder {
			options.Refuse("command", "cannot tell the game's {seed} from the weight of that name: rename the weight")
		}
		if !weight.Fixed && !slices.ContainsFunc(g.command, func(arg string) bool { return strings.Contains(arg, mark) }) {
			options.Refuse("command", fmt.Sprintf("has no %s, so the program would never get that weight", mark))
		}
	}
	g.useOneShot(argsProtocol{g})
}

// argsProtocol fills in the command, and reads the last line.
type argsProtocol struct{ game *game }

func (p argsProtocol) prepare(_ context.Context, weights []float64, seed uint64) ([]string, func(), error) {
	pairs := []string{seedPlaceholder, strconv.FormatUint(seed, 10)}
	for i, weight := range p.game.info.Space {
		pairs = append(pairs, placeholder(weight.Name), formatValue(weights[i]))
	}
	replacer, command := strings.NewReplacer(pairs...), p.game.commandWith()
	for i, arg := range command {
		command[i] = replacer.Replace(arg)
	}
	return command, func() {}, nil
}

func (argsProtocol) score(answer answer) (float64, *fault) {
	if answer.crash != nil {
		return 0, answer.crash
	}
	line := answer.lastLine()
	score, ok := parseScore(line)
	if !ok || !usable(score) {
		return 0, faultf("the last line of the program's stdout is not a finite number: %.120q", line)
	}
	return score, nil
}
