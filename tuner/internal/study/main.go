// Command study compares heurtune's optimizers with other tuners at equal
// numbers of games. docs/study.md has the method and how to run it.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"time"
)

// runsEach is the number of runs behind each median.
const runsEach = 9

// home is this package's folder, from the top of the repository.
var home = filepath.Join("tuner", "internal", "study")

// settings are the flags.
type settings struct {
	results, page, before    string
	suites, problems, tuners regexp.Regexp
}

func main() {
	var s settings
	flag.StringVar(&s.results, "results", filepath.Join(home, "results"), "the `folder` that gathers results; what it has is not played again")
	flag.StringVar(&s.page, "page", "", "the Markdown `file` whose tables to replace; the plot is drawn beside it")
	flag.StringVar(&s.before, "before", "", "a `file` of earlier results of ga, to list the rows that have changed significantly")
	flag.TextVar(&s.suites, "suites", regexp.MustCompile(""), "play only the suites whose names match this `regexp`")
	flag.TextVar(&s.problems, "problems", regexp.MustCompile(""), "play only the problems whose names match this `regexp`")
	flag.TextVar(&s.tuners, "tuners", regexp.MustCompile(""), "play only with the tuners whose names match this `regexp`")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := s.study(ctx)
	if stop(); err != nil {
		log.Fatal(err)
	}
}

func (s *settings) study(ctx context.Context) error {
	suites, err := loadSuites()
	if err != nil {
		return err
	}
	done, err := readLedger(s.results)
	if err != nil {
		return err
	}
	for _, suite := range suites {
		if s.suites.MatchString(suite.name) {
			if err := s.play(ctx, suite, done); err != nil {
				return err
			}
		}
	}
	for _, suite := range suites {
		fmt.Printf("## %s\n\n%s\n", suite.name, suite.text(done))
	}
	if s.before != "" {
		before, err := readEntries(s.before)
		if err != nil {
			return err
		}
		fmt.Print(changes(before, done))
	}
	if s.page == "" {
		return nil
	}
	return writePage(s.page, suites, done)
}

// play adds to the ledger what it lacks of a suite.
func (s *settings) play(ctx context.Context, suite suite, done *ledger) error {
	for _, c := range suite.missing(done) {
		if !s.problems.MatchString(c.Problem) || !s.tuners.MatchString(c.Tuner) {
			continue
		}
		began := time.Now()
		runs, err := playRuns(ctx, c.problem, c.contender, c.Games)
		if err != nil {
			return fmt.Errorf("%v: %w", c.key, err)
		}
		if err := done.add(c.contender.file(), newEntry(c.key, runs)); err != nil {
			return err
		}
		log.Printf("%v: %v", c.key, time.Since(began).Round(time.Second))
	}
	return nil
}

// playRuns returns the true score of each answer of each run.
func playRuns(ctx context.Context, p problem, c contender, budget int) (runs [][]float64, err error) {
	for seed := uint64(1); seed <= runsEach; seed++ {
		t := task{problem: p, game: p.instance(seed), budget: budget, seed: seed}
		answers, err := c.tune(ctx, t)
		if err != nil {
			return nil, err
		}
		scores, err := p.score(ctx, seed, answers)
		if err != nil {
			return nil, err
		}
		runs = append(runs, scores)
	}
	return runs, nil
}
