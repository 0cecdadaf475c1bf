package tuner

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/heurtune/heurtune/heuristics"
)

// Real programs crash now and then whatever their weights. This file decides
// when the weights are to blame; any other failure costs only its game.
//
// Suspicion is the sum of Wald's sequential test, in whole steps, of failing in
// one game of twenty against one of two. A failure adds failureStep and a score
// takes 1 away. Weights play on while it is above 0, and are given up once it
// passes their tolerance.
const (
	failureStep = 4
	// mostCredit lets a program that breaks for good be noticed soon, however
	// many games it has finished.
	mostCredit = 5 * failureStep

	// noTolerance gives up at the first failure.
	noTolerance = math.MinInt
	// shortTolerance gives up at two failures in quick succession. A mistake then
	// costs only one candidate.
	shortTolerance = failureStep
	// longTolerance takes six, since a mistake would stop the run or lose its result.
	longTolerance = 5 * failureStep

	// significance is how rarely chance must give so many failures, for them to count
	// as too many. sure takes its place where a mistake would cost the best weights.
	significance, sure = 0.02, 0.001
)

// review goes through the outcomes that are in, as far as the first gap.
func (l *outcomeList) review() {
	for l.open() && l.known[l.reviewed] {
		at := l.reviewed
		l.reviewed++
		if !failed(l.outcomes[at]) {
			l.suspicion = max(l.suspicion-1, -mostCredit)
			continue
		}
		l.failedAt, l.suspicion = append(l.failedAt, at), l.suspicion+failureStep
		if l.suspicion > l.tolerance {
			l.failure = l.outcomes[at].Failure
		}
		l.grow(l.reviewed + l.suspicion)
	}
}

// retry goes on with weights that shortTolerance gave up. Every generation may
// need this, so it allows even more failures than longTolerance does.
func (l *outcomeList) retry() { l.tolerance, l.failure = longTolerance+2*failureStep, nil }

// surviving returns the lists whose weights are not held to blame.
func surviving(lists []*outcomeList) []*outcomeList {
	return slices.DeleteFunc(slices.Clone(lists), func(l *outcomeList) bool { return l.failure != nil })
}

// badSeed reports whether the game at this place failed for all who played it.
// Those must be all the lists, or several that were asked for it: any others
// play it only because they failed before.
func badSeed(lists []*outcomeList, at int) bool {
	played, asked := 0, 0
	for _, l := range lists {
		if at >= l.reviewed {
			continue
		}
		if !failed(l.outcomes[at]) {
			return false
		}
		if played++; at < l.asked {
			asked++
		}
	}
	return played > 0 && played == len(lists) || asked > 1
}

// failureCount is how often some weights failed.
type failureCount struct {
	games, failures int
	// example is a rejection if there is one, and else the first failure.
	example *heuristics.Failure
}

// add counts the games of l, but no failure that all the given lists share.
func (c *failureCount) add(l *outcomeList, all []*outcomeList) {
	c.games += l.reviewed
	for _, at := range l.failedAt {
		if badSeed(all, at) {
			continue
		}
		c.failures++
		if failure := l.outcomes[at].Failure; c.example == nil || failure.Rejected && !c.example.Rejected {
			c.example = failure
		}
	}
}

// chance returns how likely c is to have so many of the failures if it fails no
// more often than others. Each failure then falls to c with its share of the
// games (Przyborowski and Wilenski's test). One failure alone shows nothing.
func (c failureCount) chance(others failureCount) float64 {
	if c.failures < 2 {
		return 1
	}
	return atLeast(c.failures, c.failures+others.failures, float64(c.games)/float64(c.games+others.games))
}

func (c failureCount) rate() float64 { return float64(c.failures) / float64(c.games) }

func (c failureCount) rejected() bool { return c.failures > 0 && c.example.Rejected }

// atLeast returns the probability of so many successes or more.
func atLeast(successes, trials int, each float64) float64 {
	if successes == 0 || each == 1 {
		return 1
	}
	return distuv.Binomial{N: float64(trials), P: each}.Survival(float64(successes - 1))
}

// blameCandidates judges each candidate's failures beside those of the others.
// It reports whether the generation failed clearly more often than the run did
// earlier. If so, and if that is more than a few per cent, the search has reached
// weights that cause failures, and no rate above the average is excused.
func blameCandidates(lists []*outcomeList, earlier failureCount) (risen bool) {
	const fewPerCent = 0.06
	survivors := surviving(lists)
	var generation, all failureCount
	for _, l := range lists {
		generation.add(l, survivors)
	}
	counts := make([]failureCount, len(survivors))
	for i, l := range survivors {
		counts[i].add(l, survivors)
		all.add(l, survivors)
	}
	risen = generation.chance(earlier) < significance
	strict := risen && generation.rate() > fewPerCent
	for i, own := range counts {
		others := failureCount{games: all.games - own.games, failures: all.failures - own.failures}
		tooMany := own.chance(others) < significance || strict && own.rate() > all.rate()
		if survivors[i] == lists[0] { // which is often the best so far
			tooMany = own.chance(others) < sure
		}
		if own.rejected() || tooMany {
			survivors[i].failure = own.example
		}
	}
	return risen
}
