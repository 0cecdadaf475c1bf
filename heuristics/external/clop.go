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
	if options.Int("replications", 1, 1, 2, "2 plays each game twice, on the seeds 2k and 2k+1") == 2 {
		g.playPairs()
	}
	g.useOneShot(protocol)
}

// clopProtocol calls a script as CLOP does.
type clopProtocol struct {
	game   *game
	domain *heuristics.Domain
	idle   chan string // the processors without a game; nil if the config names none
}

func (p clopProtocol) prepare(ctx context.Context, r request) ([]string, func(), error) {
	processor, release := "local", func() {}
	if p.idle != nil {
		select {
		case processor = <-p.idle:
			release = func() { p.idle <- processor }
		case <-ctx.Done():
			return nil, nil, ctx.Err()
		}
	}
	// Scripts take the colour from the seed's last bit and the opening from the other bits.
	weights, seed := r.weights, r.seeds[0]
	if p.game.info.Pair != nil {
		seed = seed&^1 | uint64(r.side)
	}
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
