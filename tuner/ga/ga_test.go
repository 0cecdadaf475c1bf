package ga

import (
	"math"
	"slices"
	"testing"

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
	points := o.Ask(tuner.Turn{
		Generation: generation, Seed: uint64(generation), GamesPlayed: 128 * (generation - 1), GamesLeft: math.MaxInt,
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

func TestMeritsAreTheChancesInATournament(t *testing.T) {
	// Of the six pairs among four, the ranks win 3, 2, 1 and 0.
	want := []float64{-0.5, 1.5, -1.5, 0.5}
	floats.Scale(1/math.Sqrt(5), want)
	if got := merits([]float64{2, 9, 1, 4}, 2); !floats.EqualApprox(got, want, 1e-12) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestDrawsAreAtRightAnglesOnceStandardized(t *testing.T) {
	m := newMutation(make([]float64, 5), 0.1)
	m.rows[3][1], m.rows[4][0] = 0.07, -0.2
	random := newRandom(1, 0)
	var steps [][]float64
	for range 5 {
		step := m.standardize(m.draw(random))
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
	square := func(x float64) float64 { return x * x }
	for generation := 1; generation <= 60; generation++ {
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

func TestSignalShareTellsMeritFromLuck(t *testing.T) {
	random := cube.Random(1, 0)
	trials := make([]tuner.Trial, 5000)
	for i := range trials {
		// The mean of four games has variance 1 from merit and 1 from noise.
		merit := random.NormFloat64()
		for seed := range 4 {
			trials[i].Scores = append(trials[i].Scores, merit+2*random.NormFloat64()+float64(100*seed))
		}
	}
	if share, known := signalShare(trials); !known || math.Abs(share-0.5) > 0.05 {
		t.Errorf("got %g, %t; want 0.5", share, known)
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
