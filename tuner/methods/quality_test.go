package methods_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/internal/synthetic"
	"github.com/heurtune/heurtune/tuner/methods"
)

// medianRegret tunes a problem through the real run loop.
func medianRegret(t testing.TB, method tuner.Method, name string, games int) float64 {
	t.Helper()
	problem, err := synthetic.Find(name)
	if err != nil {
		t.Fatal(err)
	}
	space, pool := problem.Info().Space, tuner.NewPool(problem, 1)
	var regrets []float64
	for seed := range uint64(9) {
		result, err := tuner.Run(t.Context(), tuner.Search{
			Game: problem, Space: space, Seed: seed, Budget: tuner.Budget{Games: games}, Holdout: 2,
			Optimizer: search{method: method, problem: tuner.NewProblem(space)}.optimizer(t), Evaluator: pool,
		}, tuner.Saved{})
		if err != nil {
			t.Fatal(err)
		}
		regrets = append(regrets, problem.Regret(result.Weights))
	}
	if err := pool.Close(); err != nil {
		t.Fatal(err)
	}
	slices.Sort(regrets)
	return regrets[len(regrets)/2]
}

func TestTheDefaultBeatsTheOthersUnderNoise(t *testing.T) {
	for _, name := range []string{"outliers-20", "lopsided-30"} {
		own := medianRegret(t, methods.All()[0], name, 6000)
		for _, other := range methods.All()[1:] {
			if regret := medianRegret(t, other, name, 6000); own >= regret || own > 0.25 {
				t.Errorf("%s: the default misses %.3f of the possible gain, and %s %.3f", name, own, other.Name, regret)
			}
		}
	}
}

// BenchmarkBudget gives the table of budgets in docs/search.md.
func BenchmarkBudget(b *testing.B) {
	for _, name := range []string{"bowl-5", "ellipsoid-10", "lopsided-30", "duel-50"} {
		for _, games := range []int{200, 1000, 10_000, 100_000} {
			b.Run(fmt.Sprintf("%s/%d", name, games), func(b *testing.B) {
				for b.Loop() {
					b.ReportMetric(100*(1-medianRegret(b, methods.All()[0], name, games)), "%gain")
				}
			})
		}
	}
}

// BenchmarkOwnWork measures what each method adds to a run of 100,000 games
// with 40 weights. It errs high, as it counts the tests' own checks and games.
func BenchmarkOwnWork(b *testing.B) {
	for _, method := range methods.All() {
		b.Run(method.Name, func(b *testing.B) {
			for b.Loop() {
				search{method: method, problem: centred(40), score: bowl(0.6, 2), budget: 100_000}.run(b)
			}
		})
	}
}
