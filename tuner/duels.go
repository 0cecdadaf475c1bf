package tuner

import (
	"context"
	"errors"
	"slices"

	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/heuristics"
)

// duels is a generation whose candidates play each other. Each game gives two of
// them a score, so the optimizer is told of twice the games that are played.
type duels struct {
	*run
	next       *Checkpoint
	candidates []Candidate
	trials     []Trial
	// seeds are those that no pairing has had, and games counts those that were asked for.
	seeds  seedList
	games  int
	chance rng.Stream
	// decided says that some game was not level.
	decided bool
}

// pairing is games between two candidates. One that is left over has no rival,
// and scores as against an equal without playing.
type pairing struct {
	first, second, games int
	list                 *outcomeList
}

const noRival = -1

// matchmaker is an Optimizer that may say who plays whom in [Turn.SelfPlay].
type matchmaker interface {
	// Rivals returns, for each candidate of the last Ask, the one that it plays,
	// or -1 if it sits out and scores as against an equal. If it returns nil,
	// each candidate gets several rivals by lot.
	Rivals() []int
}

func (r *run) playsItself() bool { return r.info.Opponent == heuristics.OpponentSelf }

// playDuels is playRace for candidates that play each other.
func (r *run) playDuels(ctx context.Context, proposed [][]float64, next *Checkpoint) (Generation, []Trial, error) {
	seeds := newSeedList(r.Seed, next.Generation, forSearch)
	d := duels{run: r, next: next, trials: make([]Trial, len(proposed)), seeds: seeds, chance: rng.New(seeds.key, 0)}
	for _, weights := range proposed {
		d.candidates = append(d.candidates, Candidate{Weights: weights})
	}
	answer := r.answerList(seeds, nil)
	if err := d.race(ctx, answer); err != nil {
		return Generation{}, nil, err
	}
	for i, trial := range d.trials {
		for _, score := range trial.Scores {
			d.candidates[i].Mean += merit(r.info, score) / float64(len(trial.Scores))
		}
	}
	generation := r.record(d.candidates)
	generation.Games, generation.Score = r.checkpoint.Games+d.games, r.info.Level
	if !d.decided && generation.Failures == 0 {
		next.FlatGenerations++
	}
	r.followAnswer(answer, nil, &generation.Overview, next)
	return generation, d.trials, nil
}

func (d *duels) race(ctx context.Context, answer *outcomeList) error {
	// A program that cannot play at all should not be tried with every pairing.
	if d.next.Generation == 1 {
		if err := d.examine(ctx, []int{0}); err != nil {
			return err
		}
	}
	for pairings := d.arrange(); pairings != nil; pairings = d.arrange() {
		if d.games > d.gamesLeft()-answer.asked {
			return errors.New("the optimizer asked for more games than the budget has")
		}
		lists := []*outcomeList{answer}
		for _, p := range pairings {
			if p.list != nil {
				lists = append(lists, p.list)
			}
		}
		if err := d.runner.fill(ctx, lists...); err != nil {
			return err
		}
		d.score(pairings)
		if err := d.blame(ctx, pairings); err != nil {
			return err
		}
	}
	if d.games == 0 {
		return errNoRoom
	}
	return nil
}

// arrange returns the pairings for the games that the optimizer wants next.
func (d *duels) arrange() (pairings []pairing) {
	due := slices.Clone(d.Optimizer.Race(d.trials))
	for i, c := range d.candidates {
		if due[i] -= c.Games; c.Failure != nil {
			due[i] = 0
		}
	}
	pair := func(first, second, most int) {
		p := pairing{first: first, second: second, games: min(most, due[first])}
		if second != noRival {
			p.games = min(p.games, due[second])
			p.list = d.newList(d.candidates[first].Weights, d.candidates[second].Weights, p.games)
			due[second], d.games = due[second]-p.games, d.games+p.games
		}
		if due[first] -= p.games; p.games > 0 {
			pairings = append(pairings, p)
		}
	}
	if matchmaker, ok := d.Optimizer.(matchmaker); ok {
		for first, second := range matchmaker.Rivals() {
			pair(first, second, due[first])
		}
	}
	// With a single rival, a candidate's merit could not be told from that rival's.
	const mostRivals = 8
	for games := (slices.Max(due) + mostRivals - 1) / mostRivals; slices.Max(due) > 0; {
		for two := range slices.Chunk(d.shuffled(due), 2) {
			pair(two[0], append(two, noRival)[1], games)
		}
	}
	return pairings
}

// shuffled returns the candidates that have games due, in random order.
func (d *duels) shuffled(due []int) (order []int) {
	for candidate, games := range due {
		if games > 0 {
			order = append(order, candidate)
			other := d.chance.IntN(len(order))
			order[other], order[len(order)-1] = candidate, order[other]
		}
	}
	return order
}

// newList takes new seeds. Shared ones would cancel no luck, since the rivals differ.
func (d *duels) newList(weights, rival []float64, games int) *outcomeList {
	l := newGameList(d.seeds, opponents(rival)).newOutcomeList(weights, shortTolerance)
	l.ask(games)
	d.seeds = d.seeds.from(games)
	return l
}

// score counts a game that failed as level.
func (d *duels) score(pairings []pairing) {
	for _, p := range pairings {
		for at := range p.games {
			lead := 0.0
			if p.list != nil {
				if score, ok := p.list.score(at); ok {
					lead = score - d.info.Level
				}
				d.add(p.second, -lead)
			}
			d.add(p.first, lead)
		}
	}
}

// blame examines the candidates of the pairings that failed too often for chance.
// A failure for which neither side is to blame costs only its game.
func (d *duels) blame(ctx context.Context, pairings []pairing) error {
	pairings = slices.DeleteFunc(pairings, func(p pairing) bool { return p.list == nil })
	var suspects []int
	for _, p := range pairings {
		var failures failureCount
		if failures.add(p.list, nil); p.list.failure != nil || failures.rejected() {
			suspects = append(suspects, p.first, p.second)
		}
	}
	slices.Sort(suspects)
	if err := d.examine(ctx, slices.Compact(suspects)); err != nil {
		return err
	}
	var unexplained []*heuristics.Failure
	for _, p := range pairings {
		if d.trials[p.first].Failed || d.trials[p.second].Failed {
			continue
		}
		if p.list.failure != nil {
			unexplained = append(unexplained, p.list.failure)
		}
		for lost := range lostGames([]*outcomeList{p.list}) {
			lost.BadSeed = false // no other pairing has tried the seed
			d.lose(d.next, lost)
		}
	}
	if len(unexplained) > max(len(pairings)/2, 2) {
		return &FailureError{Who: "most pairs of candidates, though each can play the start weights,", Failure: unexplained[0]}
	}
	return nil
}

func (d *duels) add(candidate int, lead float64) {
	d.trials[candidate].Scores = append(d.trials[candidate].Scores, merit(d.info, d.info.Level+lead))
	d.candidates[candidate].Games++
	d.decided = d.decided || lead != 0
}

// examine has each suspect play the fixed opponent, to see which side of a pairing
// is to blame. Like all games that only show whether a failure repeats, these are
// outside the budget.
func (d *duels) examine(ctx context.Context, suspects []int) error {
	lists := make([]*outcomeList, len(suspects))
	for i, suspect := range suspects {
		lists[i] = d.newList(d.candidates[suspect].Weights, d.Opponent, 0)
		if lists[i].grow(2); suspect == 0 { // which is the start weights, and later often the best so far
			lists[i].tolerance = longTolerance
		}
	}
	if err := d.runner.fill(ctx, lists...); err != nil {
		return err
	}
	for i, l := range lists {
		switch {
		case l.failure == nil:
		case suspects[i] == 0 && d.next.Generation == 1:
			return &FailureError{Who: "the start weights", Failure: l.failure}
		default:
			d.candidates[suspects[i]].Failure, d.trials[suspects[i]] = l.failure, Trial{Failed: true}
		}
	}
	return nil
}
