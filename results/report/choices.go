package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner"
)

type choicesView struct {
	// OfCandidates is false if the shares are those of each generation's best estimate.
	OfCandidates bool
	Cards        []choiceCard
}

type choiceCard struct {
	Name, Meaning string
	Start, Value  string
	Inactive      bool
	Bands         []band

	place int
}

// band is one option's share over time, stacked on those before it.
type band struct {
	shape
	Option, Latest string
}

// period is some generations in a row, and the sets of weights that they had.
type period struct {
	games  int // by its end
	sets   [][]float64
	active [][]bool // for each set
}

func isTunedChoice(w heuristics.Weight) bool {
	return w.Choices.Len() > 0 && !w.Fixed && w.Table.Name == ""
}

// HasChoices reports whether the page has a use for [Page.Generations].
func (p Page) HasChoices() bool { return slices.ContainsFunc(p.Config.Space, isTunedChoice) }

func (p Page) choices(active []bool) choicesView {
	view := choicesView{OfCandidates: p.Generations != nil}
	for i, w := range p.Config.Space {
		if isTunedChoice(w) {
			view.Cards = append(view.Cards, choiceCard{
				place: i, Name: w.Name, Meaning: w.Meaning, Start: weightText(w, w.Start), Value: weightText(w, p.Weights[i]), Inactive: !active[i],
			})
		}
	}
	if view.Cards == nil {
		return view
	}
	// All charts together have so many periods, whatever the number of choices.
	const allPeriods, mostPeriods = 3000, 40
	periods := p.periods(min(max(allPeriods/len(view.Cards), 1), mostPeriods))
	for i := range view.Cards {
		card := &view.Cards[i]
		card.Bands = bands(p.Config.Space[card.place].Choices, card.place, periods)
	}
	return view
}

// periods parts the run into at most so many.
func (p Page) periods(most int) (periods []period) {
	generations := p.Generations
	if generations == nil {
		for _, o := range p.History {
			generations = append(generations, tuner.Generation{Overview: o, Candidates: []tuner.Candidate{{Weights: o.Recommended}}})
		}
	}
	domain, n := p.Config.Space.Domain(), min(most, len(generations))
	for i := range n {
		var next period
		for _, g := range generations[i*len(generations)/n : (i+1)*len(generations)/n] {
			next.games = g.Games
			for _, c := range g.Candidates {
				next.sets, next.active = append(next.sets, c.Weights), append(next.active, domain.Active(c.Weights))
			}
		}
		periods = append(periods, next)
	}
	return periods
}

// optionShares returns, by option and period, the share of the sets that had it.
func optionShares(choices heuristics.Choices, place int, periods []period) [][]float64 {
	shares, options := make([][]float64, choices.Len()), map[float64]int{}
	for i, value := range choices.Values() {
		shares[i], options[value] = make([]float64, len(periods)), i
	}
	for at, period := range periods {
		for i, set := range period.sets {
			if option, ok := options[set[place]]; ok && period.active[i][place] {
				shares[option][at] += 1 / float64(len(period.sets))
			}
		}
	}
	return shares
}

// bands has a colour for each of eight options. Of more, the rarest share the last.
func bands(choices heuristics.Choices, place int, periods []period) (stack []band) {
	const colours = 8
	if len(periods) == 0 {
		return nil
	}
	var names []string
	for _, o := range choices.Options() {
		names = append(names, cmp.Or(o.Text, `""`))
	}
	shares := optionShares(choices, place, periods)
	if len(names) > colours {
		names, shares = mergeRarest(names, shares, colours-1)
	}
	pen := pen{x: axis{0, float64(max(periods[len(periods)-1].games, 1))}, y: axis{1, 0}}
	tops := make([]float64, len(periods))
	for i, name := range slices.Backward(names) { // the first option is on top
		pen.to(0, 0)
		from := 0.0
		for at, period := range periods {
			tops[at] += shares[i][at]
			height := math.Round(tops[at]*1000) / 1000
			pen.to(from, height)
			from = float64(period.games)
			pen.to(from, height)
		}
		pen.to(from, 0)
		stack = append(stack, band{pen.lift("o" + strconv.Itoa(i)), name, fmt.Sprintf("%.0f%%", 100*shares[i][len(periods)-1])})
	}
	// Each band reaches down to the axis, so the highest must be drawn first.
	slices.Reverse(stack)
	return stack
}

// mergeRarest keeps the options that were commonest at their best, in their order, and adds up the rest.
func mergeRarest(names []string, shares [][]float64, keep int) (keptNames []string, kept [][]float64) {
	order := make([]int, len(names))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(slices.Max(shares[b]), slices.Max(shares[a])) })
	rest := make([]float64, len(shares[0]))
	for i, name := range names {
		if slices.Contains(order[:keep], i) {
			keptNames, kept = append(keptNames, name), append(kept, shares[i])
			continue
		}
		for at, share := range shares[i] {
			rest[at] += share
		}
	}
	return append(keptNames, fmt.Sprintf("%d others", len(names)-keep)), append(kept, rest)
}
