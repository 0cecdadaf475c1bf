package choice

import (
	"math"
	"slices"
	"testing"

	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/internal/cube"
	"github.com/heurtune/heurtune/tuner/internal/state"
)

const options, population = 5, 20

var problem = tuner.Problem{Start: []float64{0.25, 0.1}, Options: []int{0, options}}

func draw(s *Shares, seed uint64) (points [][]float64, counts [options]int) {
	for range population {
		points = append(points, []float64{0.25, 0})
	}
	s.Draw(points, cube.Random(seed, 0))
	for _, point := range points {
		counts[option(point[1], options)]++
	}
	return points, counts
}

// search selects the five points with the best noisy scores. winner adds gain to its score.
func search(s *Shares, seed uint64, generations, winner int, gain float64, active [][]bool) int {
	noise := cube.Random(seed, 1)
	for generation := range generations {
		points, _ := draw(s, seed<<16+uint64(generation))
		scores, weights := cube.Normal(population, noise), make([]float64, population)
		for i, point := range points {
			if option(point[1], options) == winner {
				scores[i] += gain
			}
		}
		for _, score := range slices.Sorted(slices.Values(scores))[population-5:] {
			weights[slices.Index(scores, score)] = 0.2
		}
		s.Learn(points, weights, active, 0.2)
	}
	answer := make([]float64, 2)
	s.Answer(answer)
	return option(answer[1], options)
}

func TestOptionsAreDrawnEvenly(t *testing.T) {
	for seed := range uint64(50) {
		if points, counts := draw(New(problem), seed); counts != [options]int{4, 4, 4, 4, 4} || points[0][0] != 0.25 {
			t.Fatalf("got %v of each, and the number %v", counts, points[0][0])
		}
	}
}

func TestTheBestOptionWinsAndNoneDies(t *testing.T) {
	for winner := range options {
		s := New(problem)
		if got := search(s, 1, 60, winner, 2, nil); got != winner {
			t.Errorf("got option %d, want %d", got, winner)
		}
		if _, counts := draw(s, 2); slices.Min(counts[:]) < 1 || counts[winner] < 12 {
			t.Errorf("with the winner %d, the options get %v", winner, counts)
		}
		other := (winner + 2) % options
		if got := search(s, 3, 60, other, 2, nil); got != other {
			t.Errorf("option %d did not come back", other)
		}
	}
}

func TestNoPlaceInTheListIsFavoured(t *testing.T) {
	const runs = 1000
	var wins [options]float64
	for seed := range uint64(runs) {
		wins[search(New(problem), seed, 10, 0, 0, nil)]++
	}
	for _, count := range wins {
		if math.Abs(count-runs/options) > 45 { // 3.5 standard deviations
			t.Fatalf("under pure noise the options win %v", wins)
		}
	}
}

func TestNothingIsLearntWhileInactive(t *testing.T) {
	s := New(problem)
	search(s, 1, 20, 3, 5, slices.Repeat([][]bool{{true, false}}, population))
	if !slices.Equal(state.Save(s.Fields), state.Save(New(problem).Fields)) {
		t.Errorf("got %+v", s.axes)
	}
}

func TestRestoredSharesGoOnAlike(t *testing.T) {
	s, restored := New(problem), New(problem)
	search(s, 1, 5, 3, 1, nil)
	if err := state.Load(state.Save(s.Fields), restored.Fields); err != nil {
		t.Fatal(err)
	}
	if search(s, 2, 1, 0, 0, nil) != search(restored, 2, 1, 0, 0, nil) || !slices.Equal(s.axes[0].shares, restored.axes[0].shares) {
		t.Errorf("got %+v and %+v", s.axes, restored.axes)
	}
}
