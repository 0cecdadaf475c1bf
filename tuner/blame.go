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

	// significance is how rarely chance must give so many failures, for them to count as too many.
	significance = 0.02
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
// need this, so it takes even more failures than longTolerance does.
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

// exceeds reports whether c has clearly more failures than others. If both fail
// at one rate, each failure falls to c with its share of the games (Przyborowski
// and Wilenski's test).
func (c failureCount) exceeds(others failureCount) bool {
	share := float64(c.games) / float64(c.games+others.games)
	return c.failures > 1 && tooMany(c.failures, c.failures+others.failures, share)
}

// toBlame reports whether the program rejected the weights, or they failed
// clearly more often than others.
func (c failureCount) toBlame(others failureCount) bool {
	return c.failures > 0 && c.example.Rejected || c.exceeds(others)
}

// tooMany reports whether so many of the trials are clearly more than chance gives.
func tooMany(count, trials int, chance float64) bool {
	return count > 0 && chance < 1 && distuv.Binomial{N: float64(trials), P: chance}.Survival(float64(count-1)) < significance
}

// blameCandidates judges each candidate's failures beside those of the others.
// It reports whether the generation failed clearly more often than the run did
// earlier. If so, and if that is more than a few per cent, the search has reached
// weights that cause failures, and no more than the usual number is excused.
func blameCandidates(lists []*outcomeList, earlier failureCount) (risen bool) {
	const fewPerCent = 0.06
	survivors := surviving(lists)
	var generation, all failureCount
	for _, l := range lists {
		generation.add(l, survivors)
	}
	counts, failures := make([]failureCount, len(survivors)), make([]int, len(survivors))
	for i, l := range survivors {
		counts[i].add(l, survivors)
		all.add(l, survivors)
		failures[i] = counts[i].failures
	}
	slices.Sort(failures)
	risen = generation.exceeds(earlier)
	strict := risen && float64(generation.failures) > fewPerCent*float64(generation.games)
	for i, own := range counts {
		others := failureCount{games: all.games - own.games, failures: all.failures - own.failures}
		if own.toBlame(others) || strict && own.failures > failures[(len(failures)-1)/2] {
			survivors[i].failure = own.example
		}
	}
	return risen
}
