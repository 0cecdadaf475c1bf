package synthetic

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner/internal/cube"
)

// Mixed returns problems with unordered choices, conditions, integers and reals.
func Mixed() []*Problem {
	return []*Problem{
		mix(4, []choice{{2, 0}, {2, 0}, {3, 0}, {3, 0}, {4, 0}, {4, 0}, {5, 0}, {8, 0}}, Problem{
			Name: "switches", Summary: "eight choices that interact; normal noise", SmallBudget: 1000, LargeBudget: 10_000,
			payoff: falling(100, 50), noise: normal(25), shared: 0.5,
		}),
		mix(2, []choice{{4, 3}}, Problem{
			Name: "branches", Summary: "four algorithms with three weights each; little noise", SmallBudget: 1000, LargeBudget: 10_000,
			payoff: levelling(100, 50), noise: normal(10), shared: 0.5,
		}),
		mix(8, []choice{{5, 1}, {3, 2}, {2, 1}, {4, 0}, {2, 0}}, Problem{
			Name: "solver", Summary: "five choices, three with weights of their own; skewed noise", SmallBudget: 2000, LargeBudget: 20_000,
			payoff: levelling(100, 50), noise: skewed(0.4), shared: 0.5,
		}),
	}
}

// choice has options, each of which makes some weights of its own active.
type choice struct{ options, weightsEach int }

// option is what one option of a choice does to the loss. The best one of its
// choice has no cost and no shifts, and no clash with the best of the next.
type option struct {
	cost    float64
	clashes []float64 // further costs, by the option of the next choice
	shifts  []float64 // of the best values of the weights that are always active
	own     []int     // the places of its weights
}

// mix gives p some numbers that are always active, then the choices, then the
// options' own weights. Every third number is an integer.
func mix(numbers int, choices []choice, p Problem) *Problem {
	random := cube.Random(uint64(numbers), uint64(len(choices)))
	for range numbers {
		p.addNumber("", random)
	}
	for _, c := range choices {
		p.addChoice(c.options, random)
	}
	options := make([][]option, len(choices))
	for i, c := range choices {
		for k := range c.options {
			o := p.newOption(numbers, numbers+i, k, choices[i+1:], random)
			for range c.weightsEach {
				o.own = append(o.own, len(p.space))
				p.addNumber(fmt.Sprintf(`w%d == "o%d"`, numbers+i, k), random)
			}
			options[i] = append(options[i], o)
		}
	}
	p.Name = fmt.Sprintf("%s-%d", p.Name, len(p.space))
	p.setLoss(p.mixedLoss(numbers, options))
	return &p
}

func (p *Problem) addNumber(when string, random *rand.Rand) {
	w := heuristics.Weight{Name: fmt.Sprintf("w%d", len(p.space)), Start: 2 + 6*random.Float64(), Max: 10, When: when}
	best := 1.5 + 7*random.Float64()
	if w.Integer = len(p.space)%3 == 1; w.Integer {
		w.Start, best = math.Round(w.Start), math.Round(best)
	}
	p.space, p.optimum = append(p.space, w), append(p.optimum, best)
}

// addChoice starts at an option that is not the best.
func (p *Problem) addChoice(options int, random *rand.Rand) {
	names, order := make([]string, options), random.Perm(options)
	for k := range names {
		names[k] = fmt.Sprintf("o%d", k)
	}
	p.optimum = append(p.optimum, float64(order[0]))
	p.space = append(p.space, heuristics.Weight{
		Name: fmt.Sprintf("w%d", len(p.space)), Start: float64(order[1]), Max: float64(options - 1), Choices: heuristics.ChoicesOf(names...),
	})
}

// newOption draws option k of the choice at a place. Its costs are about that
// of a number at its start.
func (p *Problem) newOption(numbers, place, k int, later []choice, random *rand.Rand) option {
	o, best := option{shifts: make([]float64, numbers)}, k == int(p.optimum[place])
	if !best {
		o.cost = 0.02 + 0.1*random.Float64()
		o.shifts[random.IntN(numbers)] = 0.3 * (random.Float64() - 0.5)
	}
	if len(later) > 0 {
		for range later[0].options {
			o.clashes = append(o.clashes, 0.08*random.Float64())
		}
		if best {
			o.clashes[int(p.optimum[place+1])] = 0
		}
	}
	return o
}

func (p *Problem) mixedLoss(numbers int, options [][]option) loss {
	return func(offsets []float64) (total float64) {
		chosen := func(place int) int { return int(math.Round(p.optimum[place] + offsets[place]*p.space[place].Max)) }
		common := slices.Clone(offsets[:numbers])
		for i := range options {
			o := options[i][chosen(numbers+i)]
			if total += o.cost; o.clashes != nil {
				total += o.clashes[chosen(numbers+i+1)]
			}
			floats.Sub(common, o.shifts)
			for _, place := range o.own {
				total += square(offsets[place])
			}
		}
		return total + floats.Dot(common, common)
	}
}
