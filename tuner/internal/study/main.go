// Command study compares heurtune's optimizers with Optuna, pycma and irace at
// equal numbers of games. docs/study.md has the method and how to run it.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"regexp"
	"time"
)

// runsEach is the number of runs behind each median.
const runsEach = 9

func main() {
	results := flag.String("results", "study.jsonl", "the file that gathers results; runs that it has are not repeated")
	problems := flag.String("problems", "", "play only the problems whose names match this `regexp`")
	tuners := flag.String("tuners", "", "play only with the tuners whose names match this `regexp`")
	plot := flag.String("plot", "study.svg", "the `file` to draw the plot in")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := study(ctx, *results, *plot, regexp.MustCompile(*problems), regexp.MustCompile(*tuners))
	if stop(); err != nil {
		log.Fatal(err)
	}
}

func study(ctx context.Context, resultsPath, plotPath string, problemNames, tunerNames *regexp.Regexp) error {
	problems, err := loadProblems(problemNames)
	if err != nil {
		return err
	}
	done, err := readLedger(resultsPath)
	if err != nil {
		return err
	}
	for _, p := range problems {
		for _, c := range contenders {
			if tunerNames.MatchString(c.name) {
				if err := playAll(ctx, p, c, done); err != nil {
					return fmt.Errorf("%s on %s: %w", c.name, p.name, err)
				}
			}
		}
	}
	rows := summarize(problems, done)
	printTable(os.Stdout, rows)
	return drawPlot(plotPath, rows)
}

func playAll(ctx context.Context, p problem, c contender, done *ledger) error {
	for _, budget := range p.budgets {
		began := time.Now()
		for run := len(done.of(p.name, budget, c.name)) + 1; run <= runsEach; run++ {
			answers, err := c.tune(ctx, p, budget, uint64(run))
			if err != nil {
				return err
			}
			scores, err := p.score(ctx, answers)
			if err != nil {
				return err
			}
			if err := done.add(entry{p.name, budget, c.name, run, scores}); err != nil {
				return err
			}
		}
		log.Printf("%s, %d games, %s: %v", p.name, budget, c.name, time.Since(began).Round(time.Second))
	}
	return nil
}
