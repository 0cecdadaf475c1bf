package tuner

import (
	"cmp"
	"context"
	"slices"
)

// A deterministic game plays each setting of its weights once. The optimizer may
// ask for any number of games of any setting, and gets that one score for each.

const (
	// mostIdle is how many generations in a row may bring no new setting, before
	// the optimizer is taken to have none left.
	mostIdle = 32
	// listedAtOnce is how many settings that the optimizer has left out a generation plays.
	listedAtOnce = 128
)

// playNewSettings returns a candidate for each setting that was never played,
// and a function that has the outcome of every setting. The start weights must not fail.
func (r *run) playNewSettings(ctx context.Context, seeds seedList, settings [][]float64) ([]Candidate, func([]float64) settingOutcome, error) {
	games, starts := newGameList(seeds, opponents(r.Opponent)), r.Space.Starts()
	var lists []*outcomeList
	for _, weights := range r.newSettings(settings) {
		l := games.newOutcomeList(weights, noTolerance)
		l.vital = slices.Equal(weights, starts)
		l.ask(1)
		lists = append(lists, l)
	}
	if err := r.runner.fill(ctx, lists...); err != nil {
		return nil, nil, err
	}
	if at := slices.IndexFunc(lists, func(l *outcomeList) bool { return l.vital && l.failure != nil }); at >= 0 {
		return nil, nil, &FailureError{Who: "the start weights", Failure: lists[at].failure}
	}
	candidates, fresh := make([]Candidate, len(lists)), map[uint64]settingOutcome{}
	for i, l := range lists {
		candidates[i] = newCandidate(l)
		candidates[i].Key = r.settingKey(l.weights)
		fresh[candidates[i].Key] = settingOutcome{candidates[i].Mean, l.failure}
	}
	return candidates, func(weights []float64) settingOutcome {
		key := r.settingKey(weights)
		if outcome, ok := fresh[key]; ok {
			return outcome
		}
		return r.settings[key]
	}, nil
}

// chooseSettings returns the optimizer's candidates, and all the settings of the
// next generation. Once the optimizer is idle, or has too few games left for a
// generation of its own, those include settings that it has left out.
func (r *run) chooseSettings(ctx context.Context, generation int) (proposed, settings [][]float64, err error) {
	settings = r.newSettings([][]float64{r.answer(), r.Space.Starts()}) // new again once the program has changed
	reserved := len(settings)
	if generation == 1 { // whose first candidate is the start
		reserved = 0
	}
	if proposed, err = r.ask(ctx, generation, reserved); err != nil || len(proposed) == 0 && generation == 1 {
		return nil, nil, cmp.Or(err, errNoRoom)
	}
	settings = append(settings, proposed...)
	if r.checkpoint.Idle >= mostIdle || len(proposed) == 0 {
		settings = append(settings, r.nearestUnplayed(listedAtOnce)...)
	}
	if settings = r.newSettings(settings); len(settings)+len(proposed) == 0 {
		return nil, nil, errNoRoom
	}
	return proposed, settings[:min(len(settings), r.gamesLeft())], nil
}

// playDeterministic plays a generation whose Candidates are only its new
// settings, and whose answer is the best setting that was ever played.
func (r *run) playDeterministic(ctx context.Context, next *Checkpoint) (Generation, error) {
	proposed, settings, err := r.chooseSettings(ctx, next.Generation)
	if err != nil {
		return Generation{}, err
	}
	candidates, outcomeOf, err := r.playNewSettings(ctx, newSeedList(r.Seed, next.Generation, forSearch), settings)
	if err != nil {
		return Generation{}, err
	}
	if next.Idle++; len(candidates) > 0 && next.Idle <= mostIdle {
		next.Idle = 0
	}
	outcomes := make([]settingOutcome, len(proposed))
	for i, weights := range proposed {
		outcomes[i] = outcomeOf(weights)
	}
	generation, best := r.record(candidates), outcomeOf(r.answer())
	generation.Score, generation.Recommended = meanOutcome(outcomes, next.Score), r.answer()
	if best.failure == nil {
		generation.AnswerGames, generation.AnswerScore = 1, best.score
	}
	for _, c := range candidates {
		if c.Failure == nil && (best.failure != nil || !r.atOrBetter(best.score, c.Mean)) {
			generation.Recommended, best = c.Weights, settingOutcome{score: c.Mean}
		}
	}
	if err := r.tell(ctx, generation, r.repeatScores(outcomes)); err != nil {
		return Generation{}, err
	}
	r.rememberSettings(candidates)
	r.watchBest(generation, best, next)
	next.Games, next.Score = generation.Games, recentScore(r.checkpoint, generation.Overview)
	next.Recommended, next.Leader = generation.Recommended, generation.Recommended
	return generation, nil
}

// watchBest needs no test for the target or a stall, since every score is exact.
func (r *run) watchBest(generation Generation, best settingOutcome, next *Checkpoint) {
	next.Answer, next.Target = Trend{}, TargetState{}
	if best.failure == nil {
		next.Answer, next.Target = Trend{Games: 1, Mean: best.score}, TargetState{Reached: true, Score: best.score}
	}
	if !slices.Equal(generation.Recommended, r.answer()) {
		next.Stall.Since = generation.Games
	}
	next.Stall.Limit = generation.Games - next.Stall.Since
}

// meanOutcome returns fallback if all failed.
func meanOutcome(outcomes []settingOutcome, fallback float64) float64 {
	sum, scored := 0.0, 0
	for _, outcome := range outcomes {
		if outcome.failure == nil {
			sum, scored = sum+outcome.score, scored+1
		}
	}
	if scored == 0 {
		return fallback
	}
	return sum / float64(scored)
}

// repeatScores takes the optimizer through its race without playing a game.
func (r *run) repeatScores(outcomes []settingOutcome) []Trial {
	trials := make([]Trial, len(outcomes))
	for more := len(trials) > 0; more; {
		more = false
		for i, wanted := range r.Optimizer.Race(trials) {
			switch trial := &trials[i]; {
			case trial.Failed || wanted <= len(trial.Scores):
			case outcomes[i].failure != nil:
				trial.Failed, more = true, true
			default:
				trial.Scores, more = slices.Repeat([]float64{merit(r.info, outcomes[i].score)}, wanted), true
			}
		}
	}
	return trials
}

// exactResult takes the place of the hold-out, which would only repeat two known scores.
func (r *run) exactResult(ctx context.Context) (Result, error) {
	starts, weights := r.Space.Starts(), r.answer()
	_, outcomeOf, err := r.playNewSettings(ctx, newSeedList(r.Seed, 0, forHoldout), [][]float64{starts, weights})
	if err != nil {
		return Result{}, err
	}
	start, tuned := outcomeOf(starts), outcomeOf(weights)
	if tuned.failure != nil {
		return Result{}, &FailureError{Who: "the search's answer", Failure: tuned.failure}
	}
	result := Result{
		Weights: r.Space.HandOut(r.Game, weights), Deterministic: true, WeightsIgnored: len(r.settings) > 1,
		Start: Score{Games: 1, Estimate: exactly(start.score)}, Tuned: Score{Games: 1, Estimate: exactly(tuned.score)},
		Gain: exactDifference(r.info, tuned.score-start.score),
	}
	for _, outcome := range r.settings {
		result.WeightsIgnored = result.WeightsIgnored && outcome == start
	}
	result.Warnings = slices.Concat(r.checkpoint.failureWarnings(), r.weightWarnings(result), r.budgetWarnings())
	return result, nil
}
