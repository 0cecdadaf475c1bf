package external

import (
	"cmp"
	"context"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
)

// defaultCmdline is irace's own targetCmdline.
const defaultCmdline = "{configurationID} {instanceID} {seed} {instance} {bound} {targetRunnerArgs}"

var cmdlinePart = regexp.MustCompile(`\{\w+\}|[^{]+|\{`)

func configureIrace(g *game, options *option.Reader) {
	p := &iraceProtocol{game: g, domain: g.info.Space.Domain(), command: g.commandWith()}
	p.training = g.readInstances(options, "instances", "irace's instances, of which the seed picks one")
	p.testing = g.readInstances(options, "test_instances", "the instances of the hold-out, if it has its own")
	if g.info.Deterministic && (p.training.several || p.testing.given) {
		options.Refuse("deterministic", "says that the score depends on the weights alone, but it depends on the instance too: "+
			"set it to false, or list a single instance and no test_instances")
	}
	p.arguments = options.List("arguments", "constant arguments that follow the weights")
	if bound := options.Int("bound", 0, 0, math.MaxInt32, "irace's boundMax, which follows the instance; 0 is none"); bound > 0 {
		p.bound = strconv.Itoa(bound)
	}
	cmdline := options.Text("cmdline", "", "irace's targetCmdline, for a runner that takes its arguments in another order")
	p.cmdline = cmdlinePart.FindAllString(cmp.Or(cmdline, defaultCmdline), -1)
	if !slices.Contains(p.cmdline, "{targetRunnerArgs}") {
		options.Refuse("cmdline", "has no {targetRunnerArgs}, so the runner would never get the weights")
	}
	if folder := options.Text("exec_dir", "", "the folder that the runner starts in, if not the config's"); folder != "" {
		g.workFolder = g.path(folder)
		for i, arg := range p.command {
			if isFile(g.path(arg)) {
				p.command[i] = g.path(arg)
			}
		}
	}
	if last := len(p.command) - 1; last >= 0 && slices.Contains(p.cmdline, "{targetRunner}") {
		p.runner, p.command = p.command[last], p.command[:max(last, 1)]
	}
	g.instances = []instanceSet{p.training, p.testing}
	g.useOneShot(p)
}

// iraceProtocol calls a target runner as irace does.
type iraceProtocol struct {
	game              *game
	domain            *heuristics.Domain
	command           []string // without the runner, if cmdline places it after a launcher
	cmdline           []string // placeholders, and the text between them
	runner, bound     string
	arguments         []string
	training, testing instanceSet
	playing           sync.Map // from a runID to a channel that is closed when that game ends
}

// runID is what runners name their temporary files after.
type runID struct{ config, seed uint64 }

func (p *iraceProtocol) prepare(ctx context.Context, r request) ([]string, func(), error) {
	weights, seed := r.weights, r.seeds[0]
	set, suffix := p.training, ""
	if p.testing.given && heuristics.HeldOut(seed) {
		set, suffix = p.testing, "t"
	}
	instances, err := set.list()
	if err != nil {
		return nil, nil, err
	}
	id, index := runID{configID(weights), seed}, seed%uint64(len(instances))
	values := map[string][]piece{
		"{configurationID}":  {{text: strconv.FormatUint(id.config, 10)}},
		"{instanceID}":       {{text: strconv.FormatUint(index+1, 10) + suffix}},
		"{seed}":             {{text: strconv.FormatUint(seed, 10)}},
		"{instance}":         instances[index].line,
		"{bound}":            {{text: p.bound}},
		"{targetRunner}":     {{p.runner, true}},
		"{targetRunnerArgs}": p.switches(weights),
	}
	var line []piece
	for _, part := range p.cmdline {
		if value, ok := values[part]; ok {
			line = append(line, value...)
		} else {
			line = append(line, piece{text: part})
		}
	}
	release, err := p.claim(ctx, id)
	return slices.Concat(p.command, splitWords(line), p.arguments), release, err
}

// switches joins each active weight's switch to its value.
func (p *iraceProtocol) switches(weights []float64) (line []piece) {
	active := p.domain.Active(weights)
	for i, weight := range p.game.info.Space {
		if !active[i] {
			continue
		}
		if len(line) > 0 {
			line = append(line, piece{text: " "})
		}
		if value := literalOf(&weight, weights[i]).Text; weight.Switch == "" {
			line = append(line, piece{"--" + weight.Name + "=" + value, true})
		} else {
			line = append(line, piece{text: weight.Switch + value})
		}
	}
	return line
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
