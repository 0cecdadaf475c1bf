package main

import (
	"fmt"
	"slices"

	"github.com/heurtune/heurtune/tuner/internal/synthetic"
)

// suite is one table of the study.
type suite struct {
	name     string
	problems []problem
	// contenders has the default method first.
	contenders []contender
	// losses says that the scores are negated losses.
	losses bool
	// extra is a further column, if it has a title.
	extra column
	// tallied suites have too many rows to show, so their verdicts are counted.
	tallied bool
}

// column is a title, and what each row has under it.
type column struct {
	title string
	text  func(row) string
}

// pairing is one tuner in one row.
type pairing struct {
	key
	problem   problem
	contender contender
}

// missing returns what the ledger lacks of the suite.
func (s suite) missing(done *ledger) (pairings []pairing) {
	for _, p := range s.problems {
		for _, c := range s.contenders {
			for _, budget := range p.budgets {
				k := key{p.name, budget, c.name, c.setting}
				if _, played := done.entries[k]; !played && (c.only == nil || c.only(p)) {
					pairings = append(pairings, pairing{k, p, c})
				}
			}
		}
	}
	return pairings
}

// loadSuites has the suite that is plotted first.
func loadSuites() ([]suite, error) {
	games, err := loadGames()
	noisy := slices.Concat(games, known(synthetic.All(), (*synthetic.Problem).Expected))
	return []suite{
		{
			name: "noisy", problems: noisy, extra: column{"Share of its games", row.shareText},
			contenders: []contender{ga, cmaes, pycma, pycma4, optuna, irace, spsa},
		},
		{
			name: "small", problems: withBudgets(noisy, []string{"2048", "threes", "bowl-5", "coin-6", "valley-8", "ellipsoid-10", "terraces-12"}, 100, 300),
			contenders: []contender{ga, cmaes, pycma, optuna, irace, spsa, unchanged},
		},
		{
			name: "clear", problems: append(known(synthetic.Clear(), negatedLoss), bbob(15, 10, 3000)), losses: true,
			contenders: []contender{ga, deterministic(ga), cmaes, plainPycma, spsa}, extra: column{"ga ÷ that peer", row.ratioText},
		},
		{name: "bbob", problems: bbobSuite(1, 24), contenders: []contender{ga, plainPycma}, losses: true, tallied: true},
		{name: "bbob-deterministic", problems: bbobSuite(1, 24), contenders: []contender{deterministic(ga), plainPycma}, losses: true, tallied: true},
		{name: "bbob-noisy", problems: bbobSuite(101, 130), contenders: []contender{ga, plainPycma}, losses: true, tallied: true},
		{
			name: "polished", problems: known(synthetic.Polished(), negatedLoss), losses: true,
			contenders: slices.Concat([]contender{ga, cmaes, spsa}, mirroredSteps(), []contender{unchanged}),
		},
		{
			name: "self", problems: known(synthetic.Engines(), negatedLoss), losses: true,
			contenders: slices.Concat([]contender{selfPlaying(ga), ga}, duellingSPSA(), []contender{unchanged}),
		},
		{
			name: "mixed", problems: known(synthetic.Mixed(), negatedLoss), losses: true,
			contenders: []contender{ga, cmaes, optuna, longOptuna, irace},
		},
	}, err
}

func loadGames() (games []problem, err error) {
	for _, g := range []struct {
		name, source        string
		fresh, small, large int
	}{
		{"2048", "tuner/internal/study/2048.yaml", 10_000, 20_000, 100_000},
		{"memory", "memory", 200_000, 20_000, 200_000},
		{"threes", "threes", 10_000, 20_000, 100_000},
		{"sanguosha-basic", "sanguosha-basic", 20_000, 10_000, 100_000},
		{"sanguosha", "sanguosha", 10_000, 10_000, 50_000},
		{"connect-four", "configs/examples/connect-four/connect-four.yaml", 750, 500, 2500},
	} {
		p, err := configured(g.name, g.source, g.fresh, g.small, g.large)
		if err != nil {
			return nil, fmt.Errorf("%w (the study runs from the top of the repository)", err)
		}
		games = append(games, p)
	}
	return games, nil
}

func withBudgets(problems []problem, names []string, budgets ...int) (chosen []problem) {
	for _, p := range problems {
		if p.budgets = budgets; slices.Contains(names, p.name) {
			chosen = append(chosen, p)
		}
	}
	return chosen
}
