package external

import (
	"cmp"
	"context"
	"math"
	"strconv"
	"strings"
	"sync"

	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/heuristics/option"
)

func configureIrace(g *game, options *option.Reader) {
	listed := options.List("instances", "irace's instances, of which the seed picks one")
	folder := options.Text("instances_dir", "", "the folder that the instances are in; alone, it makes each of its files one")
	g.instances = sync.OnceValues(func() ([]instance, error) { return g.findInstances(listed, folder) })
	g.useOneShot(&iraceProtocol{game: g, arguments: options.List("arguments", "constant arguments that follow the weights")})
}

// iraceProtocol calls a target runner as irace does.
type iraceProtocol struct {
	game      *game
	arguments []string
	playing   sync.Map // from a runID to a channel that is closed when that game ends
}

// runID is what runners name their temporary files after.
type runID struct{ config, seed uint64 }

func (p *iraceProtocol) prepare(ctx context.Context, weights []float64, seed uint64) ([]string, func(), error) {
	instances, err := p.game.instances()
	if err != nil {
		return nil, nil, err
	}
	id, index := runID{configID(weights), seed}, seed%uint64(len(instances))
	command := p.game.commandWith(strconv.FormatUint(id.config, 10), strconv.FormatUint(index+1, 10), strconv.FormatUint(seed, 10))
	command = append(command, instances[index].args...)
	for i, weight := range p.game.info.Space {
		if value := formatValue(weights[i]); weight.Switch == "" {
			command = append(command, "--"+weight.Name+"="+value)
		} else {
			command = append(command, strings.Fields(weight.Switch+value)...)
		}
	}
	release, err := p.claim(ctx, id)
	return append(command, p.arguments...), release, err
}

// configID is a positive 31-bit number that depends on the weights alone.
func configID(weights []float64) uint64 {
	var hash uint64
	for _, value := range weights {
		hash = rng.Derive(hash, math.Float64bits(value+0))
	}
	return hash%math.MaxInt32 + 1
}

// claim waits until no other game has the same id, which happens when two
// candidates are equal.
func (p *iraceProtocol) claim(ctx context.Context, id runID) (release func(), err error) {
	ended := make(chan struct{})
	for {
		other, taken := p.playing.LoadOrStore(id, ended)
		if !taken {
			return func() { p.playing.Delete(id); close(ended) }, nil
		}
		select {
		case <-other.(chan struct{}):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// score reads all of the output as irace does, stderr included. Unlike irace,
// it also accepts an answer on the last line of a log.
func (*iraceProtocol) score(answer answer) (float64, *fault) {
	if answer.crash != nil {
		return 0, answer.crash
	}
	for _, text := range []string{cmp.Or(strings.TrimSpace(answer.stdout), answer.stderr), answer.lastLine()} {
		if cost, ok := parseCost(text); ok {
			return cost, nil
		}
	}
	return 0, faultf(`the program's output is neither "cost" nor "cost time": %.120q`, answer.lastLine())
}

func parseCost(text string) (float64, bool) {
	fields := strings.Fields(text)
	if len(fields) == 0 || len(fields) > 2 {
		return 0, false
	}
	cost, isCost := parseScore(fields[0])
	_, isTime := parseScore(fields[len(fields)-1])
	return cost, isCost && isTime && !math.IsNaN(cost)
}
