package ga

import (
	"math"
	"math/rand"
	"slices"
	"testing"

	"github.com/MaxHalford/eaopt"
	"gonum.org/v1/gonum/floats"

	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/internal/cube"
)

func start(t *testing.T, weights int, settings map[string]float64) *optimizer {
	t.Helper()
	values := option.Values{}
	for key, value := range settings {
		values[key] = option.Number(value)
	}
	reader := option.NewReader("search", values)
	o, err := newOptimizer(tuner.Problem{Start: slices.Repeat([]float64{0.5}, weights), Steps: make([]float64, weights)}, reader)
	if err != nil || reader.Err() != nil {
		t.Fatal(err, reader.Err())
	}
	return o.(*optimizer)
}

// evolve plays one generation, and returns its candidates.
func evolve(o *optimizer, generation int, score func([]float64) float64) [][]float64 {
	return evolveSeeded(o, generation, uint64(generation), score)
}

func evolveSeeded(o *optimizer, generation int, seed uint64, score func([]float64) float64) [][]float64 {
	points := o.Ask(tuner.Turn{
		Generation: generation, Seed: seed, GamesPlayed: 128 * (generation - 1), GamesLeft: math.MaxInt,
	})
	trials := make([]tuner.Trial, len(points))
	for i, games := range o.Race(trials) {
		for range games {
			trials[i].Scores = append(trials[i].Scores, score(points[i]))
		}
	}
	o.Tell(trials)
	return points
}

func square(x float64) float64 { return x * x }

func has(points [][]float64, point []float64) bool {
	return slices.ContainsFunc(points, func(p []float64) bool { return slices.Equal(p, point) })
}

func TestTheEliteSurvivesUnchanged(t *testing.T) {
	o := start(t, 5, map[string]float64{"population": 12, "elitism": 3})
	first := evolve(o, 1, floats.Sum)
	slices.SortFunc(first, func(a, b []float64) int { return int(math.Copysign(1, floats.Sum(b)-floats.Sum(a))) })
	second := evolve(o, 2, floats.Sum)
	for rank, point := range first {
		if has(second, point) != (rank < 3) {
			t.Errorf("rank %d survives: %t", rank, has(second, point))
		}
	}
}

func TestMigrationClosesTheRing(t *testing.T) {
	o := start(t, 2, map[string]float64{"population": 40, "islands": 3, "migrants": 1})
	o.Ask(tuner.Turn{Generation: 1, Seed: 1, GamesLeft: math.MaxInt})
	o.migrate()
	for i, want := range []int{2, 2, 2} {
		strangers := 0
		for _, individual := range o.islands[i].Individuals {
			if individual.Genome.(*genome).home != o.islands[i] {
				strangers++
			}
		}
		if strangers != want {
			t.Errorf("island %d has %d migrants, want one from each neighbour", i, strangers)
		}
	}
}

func TestChildrenAreTwinsAroundTheCentre(t *testing.T) {
	o := start(t, 6, map[string]float64{"spread": 0.01})
	for generation := 1; generation <= 3; generation++ {
		points := evolve(o, generation, floats.Sum)
		for i := 1; i < len(points); i += 2 {
			if !floats.EqualApprox(shifted(points[i], 1, points[i+1]), shifted(points[0], 1, points[0]), 1e-12) {
				t.Fatalf("generation %d: children %d and %d are not opposite", generation, i, i+1)
			}
		}
	}
}

func TestNoisyGenerationsGrowToFillSlots(t *testing.T) {
	for _, c := range []struct {
		played, slots, least, most int
		settings                   map[string]float64
	}{
		{played: 4000, slots: 16, least: 100, most: 128},
		{played: 6000, slots: 16, least: 450, most: 500},
		{played: 20_000, slots: 16, least: 960, most: 1024},
		{played: 20_000, slots: 16, least: 900, most: 1024, settings: map[string]float64{"islands": 3}},
		{played: 20_000, slots: 16, least: 200, most: 256, settings: map[string]float64{"games": 4}},
		{played: 20_000, least: 200, most: 256},
	} {
		o := start(t, 29, c.settings)
		points := o.Ask(tuner.Turn{Generation: 2, GamesPlayed: c.played, GamesLeft: math.MaxInt, Slots: c.slots})
		if games := len(points) * o.plan.Games; games < c.least || games > c.most {
			t.Errorf("%+v: a generation has %d games", c, games)
		}
	}
}

func TestTournamentsPickParentsByTheirChances(t *testing.T) {
	// Of the six pairs among four, the ranks win 3, 2, 1 and 0.
	var individuals eaopt.Individuals
	for _, mean := range []float64{2, 9, 1, 4} {
		individuals = append(individuals, (&genome{mean: mean}).individual())
	}
	_, picks, err := tournaments{2}.Apply(6, individuals, newRandom(1, 0))
	if want := []int{0, 1, 1, 1, 3, 3}; err != nil || !slices.Equal(picks, want) {
		t.Errorf("got %v, %v; want %v", picks, err, want)
	}
}

// judged is a Selector that holds its tournaments on another fitness.
type judged func(fitness float64, random *rand.Rand) float64

func (j judged) Apply(n uint, individuals eaopt.Individuals, random *rand.Rand) (eaopt.Individuals, []int, error) {
	individuals = slices.Clone(individuals)
	for i := range individuals {
		individuals[i].Fitness = j(individuals[i].Fitness, random)
	}
	return tournaments{2}.Apply(n, individuals, random)
}

func (judged) Validate() error { return nil }

func TestSelectionIsWhatMovesThePopulation(t *testing.T) {
	for name, c := range map[string]struct {
		selector    judged
		least, most float64
	}{
		"best":   {func(fitness float64, _ *rand.Rand) float64 { return fitness }, 4, 5},
		"worst":  {func(fitness float64, _ *rand.Rand) float64 { return -fitness }, -5, -2},
		"random": {func(_ float64, random *rand.Rand) float64 { return random.Float64() }, -0.4, 0.4},
	} {
		// The score is the sum of ten weights, so the gain can be from -5 to 5.
		const runs = 20
		gain := 0.0
		for run := range runs {
			o, noise := start(t, 10, nil), cube.Random(uint64(run), 0)
			o.islands[0].selector = c.selector
			for generation := 1; generation <= 20; generation++ {
				evolveSeeded(o, generation, uint64(100*run+generation), func(x []float64) float64 { return floats.Sum(x) + noise.NormFloat64() })
			}
			gain += (floats.Sum(o.Recommend()) - 5) / runs
		}
		if gain < c.least || gain > c.most {
			t.Errorf("a selector that prefers the %s gains %.2f, want %g to %g", name, gain, c.least, c.most)
		}
	}
}

func TestDrawsAreAtRightAnglesOnceStandardized(t *testing.T) {
	m := newMutation(slices.Repeat([]float64{0.1}, 5))
	m.rows[3][1], m.rows[4][0] = 0.07, -0.2
	random := newRandom(1, 0)
	var steps [][]float64
	for range 5 {
		_, step := m.draw(random)
		m.standardize(step)
		for _, earlier := range steps {
			if dot := floats.Dot(step, earlier); math.Abs(dot) > 1e-9 {
				t.Errorf("two steps have the product %g", dot)
			}
		}
		if length := floats.Dot(step, step); math.Abs(length-5) > 1e-9 {
			t.Errorf("a step has the squared length %g", length)
		}
		steps = append(steps, step)
	}
}

func TestMutationLearnsScalesAndCorrelations(t *testing.T) {
	o := start(t, 5, nil)
	for generation := 1; generation <= 25; generation++ {
		evolve(o, generation, func(x []float64) float64 {
			return -100*square(x[0]-0.5) - 100*square(x[1]-x[2]) - square(x[1]+x[2]-1) - square(x[3]-0.5) - square(x[4]-0.5)
		})
	}
	m := o.islands[0].mutation
	if ratio := m.deviation(3) / m.deviation(0); ratio < 5 || ratio > 20 {
		t.Errorf("a weight that is 10 times as sensitive mutates %.1f times less", ratio)
	}
	if r := floats.Dot(m.rows[1], m.rows[2][:2]) / m.deviation(1) / m.deviation(2); r < 0.9 {
		t.Errorf("weights that must stay equal correlate by only %.2f", r)
	}
}

func TestNoiseDoesNotCollapseMutation(t *testing.T) {
	o, random := start(t, 10, nil), cube.Random(1, 0)
	for generation := 1; generation <= 500; generation++ {
		evolve(o, generation, func([]float64) float64 { return random.NormFloat64() })
	}
	for axis := range 10 {
		if deviation := o.islands[0].mutation.deviation(axis); deviation < firstSpread/3 {
			t.Errorf("axis %d has shrunk to %g", axis, deviation)
		}
	}
}

func TestGameVarianceLeavesOutMeritAndTheSeeds(t *testing.T) {
	random := cube.Random(1, 0)
	trials := make([]tuner.Trial, 5000)
	for i := range trials {
		merit := random.NormFloat64()
		for seed := range 3 {
			trials[i].Scores = append(trials[i].Scores, merit+2*random.NormFloat64()+float64(100*seed*seed))
		}
	}
	if variance, known := gameVariance(trials, 1); !known || math.Abs(variance-4) > 0.2 {
		t.Errorf("got %g, %t; want 4", variance, known)
	}
}

func TestStretchChangesTheVarianceAlongOneStepAlone(t *testing.T) {
	m := newMutation([]float64{1, 1})
	m.stretch([]float64{3, 3}, 4)
	// The covariance has the eigenvalues 4 and 1, on the diagonals.
	got := []float64{square(m.deviation(0)), m.rows[0][0] * m.rows[1][0], square(m.deviation(1))}
	if want := []float64{2.5, 1.5, 2.5}; !floats.EqualApprox(got, want, 1e-12) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestWeightsWithoutEffectAreNamedAndStayNearTheirStart(t *testing.T) {
	for _, weights := range []int{4, 20} {
		checkIdleWeights(t, weights)
	}
}

func checkIdleWeights(t *testing.T, weights int) {
	t.Helper()
	const runs, matter = 10, 3
	var missed, invented, distance float64
	for run := range runs {
		o, noise := start(t, weights, nil), cube.Random(uint64(run), 0)
		for generation := 1; generation <= 80; generation++ {
			evolveSeeded(o, generation, uint64(100*run+generation), func(x []float64) float64 {
				// The last weight that matters starts at its best.
				return noise.NormFloat64() - 6*(square(x[0]-0.7)+square(x[1]-0.3)+square(x[2]-0.5))
			})
		}
		answer := o.Recommend()
		for i, undetermined := range o.Undetermined() {
			switch {
			case i < matter && undetermined:
				missed++
			case i >= matter && !undetermined:
				invented++
			case i >= matter:
				distance += math.Abs(answer[i]-0.5) / float64(runs*(weights-matter))
			}
		}
	}
	if missed > 2 || invented > 2+float64(weights)/2 || distance > 0.08 {
		t.Errorf("%d weights: %g effects missed and %g invented in %d runs; the others moved by %.3f", weights, missed, invented, runs, distance)
	}
}

func TestAnInterruptedAskDrawsNoMutation(t *testing.T) {
	problem := tuner.Problem{Start: []float64{0.3, 0.6}, Steps: []float64{0, 0}}
	optimizer, err := Method.New(problem, option.NewReader("search", nil))
	if err != nil {
		t.Fatal(err)
	}
	interrupted := make(chan struct{})
	close(interrupted)
	for _, point := range optimizer.Ask(tuner.Turn{Generation: 1, GamesLeft: 1000, Interrupted: interrupted}) {
		if !slices.Equal(point, problem.Start) {
			t.Fatalf("it went on to breed %v", point)
		}
	}
}
