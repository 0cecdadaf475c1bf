package main

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/heurtune/heurtune/cmd/heurtune/internal/show"
	"github.com/heurtune/heurtune/heuristics/option"
)

// workload is fixed, so that its signature is too.
type workload struct {
	preset string
	depth  int // 0 for a game without search
	games  int
}

// workloadWeights has tuned weights for each preset, in the order of its space.
// They stay as they are when the shipped ones are retuned.
//
//go:embed bench_weights.json
var workloadWeights []byte

var workloads = []workload{
	{"2048", 1, 10_000},
	{"2048-deep", 2, 300},
	{"2048-deep", 3, 8},
	{"2048-tables", 1, 4_000},
	{"2048-tables-deep", 2, 100},
	{"threes", 1, 40_000},
	{"threes-deep", 2, 1_500},
	{"threes-deep", 3, 40},
	{"threes-tables", 1, 20_000},
	{"threes-tables-deep", 2, 600},
	{"sanguosha-basic", 0, 50_000},
	{"sanguosha", 0, 10_000},
	{"sanguosha-tactical", 0, 5_000},
	{"sanguosha-generals", 0, 5_000},
	{"memory", 0, 500_000},
}

func newBenchCommand(s streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bench [PRESET...]",
		Short: "Measure how fast this machine plays",
		Long: `Play a fixed workload for each game and depth, with tuned weights. The
signature is a hash of every score: it is the same on every machine and code path.`,
		Example: `  heurtune bench --workers 1
  GODEBUG=cpu.avx2=off heurtune bench 2048`,
		ValidArgsFunction: completeConfig,
	}
	workers, asJSON := addWorkersFlag(cmd, 1), addJSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		chosen, err := chooseWorkloads(args)
		if err != nil {
			return err
		}
		var timings []timing
		for _, w := range chosen {
			measured, err := w.measure(cmd.Context(), *workers)
			if err != nil {
				return err
			}
			timings = append(timings, measured)
		}
		if *asJSON {
			return writeJSON(s.out, timings)
		}
		printTimings(s.out, timings)
		return nil
	}
	return cmd
}

func chooseWorkloads(presets []string) ([]workload, error) {
	var valid []string
	for _, w := range workloads {
		valid = append(valid, w.preset)
	}
	for _, preset := range presets {
		if !slices.Contains(valid, preset) {
			return nil, usagef("no benchmark for %q; %s", preset, option.Suggest(preset, slices.Compact(valid)))
		}
	}
	return slices.DeleteFunc(slices.Clone(workloads), func(w workload) bool {
		return len(presets) > 0 && !slices.Contains(presets, w.preset)
	}), nil
}

type timing struct {
	Preset         string  `json:"preset"`
	Game           string  `json:"game"`
	Depth          int     `json:"depth,omitempty"`
	CodePath       string  `json:"code_path"`
	Workers        int     `json:"workers"`
	Games          int     `json:"games"`
	Moves          int64   `json:"moves"`
	Seconds        float64 `json:"seconds"`
	GamesPerSecond float64 `json:"games_per_second"`
	MovesPerSecond float64 `json:"moves_per_second"`
	Signature      string  `json:"signature"`
}

func (w workload) measure(ctx context.Context, workers int) (timing, error) {
	var sets []string
	if w.depth > 0 {
		sets = []string{"player.depth=" + strconv.Itoa(w.depth)}
	}
	var weights map[string][]float64
	subject, err := streams{log: io.Discard}.load(w.preset, sets)
	if err := cmp.Or(err, json.Unmarshal(workloadWeights, &weights)); err != nil {
		return timing{}, err
	}
	if preset, shipped := strings.CutPrefix(subject.info.Opponent, "tuned:"); shipped {
		subject.config.Opponent = weights[preset]
	}
	job, began := subject.match(1, w.games).Job(weights[w.preset]), time.Now()
	outcomes, err := subject.outcomes(ctx, job, workers)
	t := timing{
		Preset: w.preset, Game: subject.info.Name, Depth: w.depth, CodePath: cmp.Or(subject.info.CodePath, "portable"),
		Workers: workers, Games: w.games, Seconds: time.Since(began).Seconds(),
	}
	signature := fnv.New64a()
	for _, outcome := range outcomes {
		t.Moves += int64(outcome.Moves)
		_, _ = signature.Write(binary.LittleEndian.AppendUint64(nil, math.Float64bits(outcome.Score)))
	}
	t.GamesPerSecond, t.MovesPerSecond = float64(t.Games)/t.Seconds, float64(t.Moves)/t.Seconds
	t.Signature = fmt.Sprintf("%016x", signature.Sum64())
	return t, err
}

func printTimings(out io.Writer, timings []timing) {
	rows := [][]string{{"preset", "depth", "code path", "moves/s", "games/s", "signature"}}
	for _, t := range timings {
		depth := "-"
		if t.Depth > 0 {
			depth = strconv.Itoa(t.Depth)
		}
		rows = append(rows, []string{t.Preset, depth, t.CodePath, show.Rate(t.MovesPerSecond), show.Rate(t.GamesPerSecond), t.Signature})
	}
	show.Table(out, rows)
}
