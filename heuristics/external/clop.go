package external

import (
	"context"
	"strconv"
	"strings"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
)

func configureCLOP(g *game, options *option.Reader) {
	protocol := clopProtocol{game: g, domain: g.info.Space.Domain()}
	if names := options.List("processors", "CLOP's processors, each playing one game at a time; by default every game gets local"); len(names) > 0 {
		protocol.idle = make(chan string, len(names))
		for _, name := range names {
			protocol.idle <- name
		}
	}
	g.useOneShot(protocol)
}

// clopProtocol calls a script as CLOP does.
type clopProtocol struct {
	game   *game
	domain *heuristics.Domain
	idle   chan string // the processors without a game; nil if the config names none
}

func (p clopProtocol) prepare(ctx context.Context, weights []float64, seed uint64) ([]string, func(), error) {
	processor, release := "local", func() {}
	if p.idle != nil {
		select {
		case processor = <-p.idle:
			release = func() { p.idle <- processor }
		case <-ctx.Done():
			return nil, nil, ctx.Err()
		}
	}
	// Scripts take the colour from the seed's last bit and the opening from the
	// other bits, so the seed is passed unchanged.
	command := p.game.commandWith(processor, strconv.FormatUint(seed, 10))
	for i, active := range p.domain.Active(weights) {
		if weight := &p.game.info.Space[i]; active {
			command = append(command, weight.Name, literalOf(weight, weights[i]).Text)
		}
	}
	return command, release, nil
}

// score ignores the exit status of a script that answered, as CLOP does.
func (clopProtocol) score(answer answer) (float64, *fault) {
	start := strings.TrimPrefix(answer.start, "\ufeff")
	if start != "" {
		if halfPoints := strings.IndexByte("LDW", start[0]); halfPoints >= 0 {
			return float64(halfPoints) / 2, nil
		}
	}
	if answer.crash != nil {
		return 0, answer.crash
	}
	return 0, faultf("the program's stdout does not start with W, D or L: %q", start)
}
