package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner"
)

// peer runs another tuner's script, which searches the same unit cube as ours.
// The script gets the budget, a seed, the start point and its own arguments.
// A point is numbers between commas. The script writes lines:
//
//	play FIRST GAMES POINT...   and reads a line with each point's mean score
//	                            on GAMES seeds of one list, from its FIRST on
//	answer POINT                to end
func peer(name, interpreter, script string, arguments ...string) contender {
	return contender{name: name, peer: true, tune: func(ctx context.Context, p problem, budget int, seed uint64) ([][]float64, error) {
		command := exec.CommandContext(ctx, interpreter, append([]string{
			filepath.Join("tuner", "internal", "study", "peers", script),
			strconv.Itoa(budget), strconv.FormatUint(seed, 10), join(tuner.NewProblem(p.space).Start, ","),
		}, arguments...)...)
		command.Stderr, command.Env = os.Stderr, append(os.Environ(), "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1")
		replies, inErr := command.StdinPipe()
		requests, outErr := command.StdoutPipe()
		if err := errors.Join(inErr, outErr, command.Start()); err != nil {
			return nil, err
		}
		h := host{problem: p, player: p.game.NewPlayer(), gamesLeft: budget}
		h.job = tuner.Match{Opponent: p.opponent, Seed: seed, Games: budget}.Job(nil)
		answer, err := h.serve(ctx, requests, replies)
		return [][]float64{answer}, errors.Join(err, replies.Close(), command.Wait(), h.player.Close())
	}}
}

// host plays games for a peer, and holds it to the budget.
type host struct {
	problem
	player    heuristics.Player
	job       heuristics.Job // with the whole list of seeds
	gamesLeft int
}

func (h *host) serve(ctx context.Context, requests io.Reader, replies io.Writer) (answer []float64, err error) {
	lines := bufio.NewScanner(requests)
	lines.Buffer(nil, 16<<20)
	for lines.Scan() {
		verb, rest, _ := strings.Cut(lines.Text(), " ")
		switch verb {
		case "answer":
			return h.values(rest)
		case "play":
			means, err := h.play(ctx, rest)
			if err != nil {
				return nil, err
			}
			fmt.Fprintln(replies, join(means, " "))
		}
	}
	return nil, errors.Join(lines.Err(), errors.New("the script gave no answer"))
}

func (h *host) play(ctx context.Context, request string) (means []float64, err error) {
	var first, games int
	if _, err := fmt.Sscan(request, &first, &games); err != nil {
		return nil, err
	}
	var jobs []heuristics.Job
	for _, point := range strings.Fields(request)[2:] {
		if h.gamesLeft -= games; h.gamesLeft < 0 || first+games > len(h.job.Seeds) {
			return nil, errors.New("the script went over its budget")
		}
		job := h.job
		job.Seeds = job.Seeds[first : first+games]
		if job.Weights, err = h.values(point); err != nil {
			return nil, err
		}
		jobs = append(jobs, job)
	}
	outcomes, means := make([]heuristics.Outcome, len(jobs)*games), make([]float64, len(jobs))
	err = h.player.Play(ctx, jobs, outcomes)
	for i, outcome := range outcomes {
		if outcome.Failure != nil {
			return nil, outcome.Failure
		}
		means[i/games] += outcome.Score / float64(games)
	}
	return means, err
}

func (h *host) values(text string) ([]float64, error) {
	var point []float64
	for field := range strings.SplitSeq(text, ",") {
		coordinate, err := strconv.ParseFloat(field, 64)
		if err != nil {
			return nil, err
		}
		point = append(point, coordinate)
	}
	return h.space.Values(point), nil
}

func join(numbers []float64, separator string) string {
	texts := make([]string, len(numbers))
	for i, x := range numbers {
		texts[i] = strconv.FormatFloat(x, 'g', -1, 64)
	}
	return strings.Join(texts, separator)
}
