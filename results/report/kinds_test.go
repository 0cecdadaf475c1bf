package report

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner"
)

// pageOf has a generation for each set of values. The last are the tuned ones.
func pageOf(space heuristics.Space, sets ...[]float64) Page {
	p := Page{Weights: sets[len(sets)-1]}
	p.Config.Space = space
	for i, set := range sets {
		p.History = append(p.History, tuner.Overview{Number: i + 1, Games: 100 * (i + 1), Recommended: set})
	}
	return p
}

func table(shape ...int) heuristics.Space {
	t := heuristics.Table{Name: "t"}
	copy(t.Shape[:], shape)
	return t.Cells(heuristics.Weight{Start: 1, Min: -heuristics.Unbounded, Max: heuristics.Unbounded})
}

func (p Page) allActive() []bool { return p.Config.Space.Active(p.Weights) }

func TestATablesLayersShareOneScale(t *testing.T) {
	p := pageOf(table(2, 1, 2), []float64{-4, 2, 0, 1.23456})
	layers := p.tables(p.allActive())[0].Layers
	want := [][]heatCell{{{"-4", "", 100, true}, {"2", "", 50, false}}, {{"0", "", 0, false}, {"1.2", "1.23456", 30, false}}}
	for i, l := range layers {
		if !reflect.DeepEqual(l.Tuned.Cells, want[i]) || l.Start.Cells[0].Shade != 25 || l.Name != fmt.Sprintf("[%d]", i) {
			t.Errorf("got %+v", l)
		}
	}
	if cards := p.weightCards(nil, p.allActive()); len(layers) != 2 || cards != nil {
		t.Errorf("got %d layers, and the cards %v", len(layers), cards)
	}
}

func TestAListIsACurve(t *testing.T) {
	p := pageOf(table(3), []float64{1, 11, 21})
	curve := p.tables(p.allActive())[0].Curve
	want := []shape{{"start", "0,95.45 50,95.45 100,95.45 "}, {"tuned", "0,95.45 50,50 100,4.545 "}}
	if !reflect.DeepEqual(curve.Shapes, want) || !reflect.DeepEqual(curve.XTicks, []tick{{"0.0%", "0"}, {"50.0%", "1"}, {"100.0%", "2"}}) {
		t.Errorf("got %+v", curve)
	}
}

func TestAListsCellsHaveTheNamesInItsMeaning(t *testing.T) {
	for meaning, label := range map[string]string{"worth (in HP) of (slash | dodge)": "dodge", "worth (in HP)": "", "a | b": ""} {
		p := pageOf(table(2), []float64{1, 2834.9})
		p.Config.Space[0].Meaning, p.Config.Space[1].Start = meaning, 2850
		if got := p.tables(p.allActive())[0].Values[1]; got != (valueChange{label, "2,850", "2,835", "2834.9"}) {
			t.Errorf("%s: got %+v", meaning, got)
		}
	}
}

func TestATinyCellDoesNotShrinkTheOthers(t *testing.T) {
	p := pageOf(table(2, 2), []float64{1.3, -0.00091, 0.0093, 0.36})
	heat := p.tables(p.allActive())[0].Layers[0].Tuned
	if heat.Letters != 4 || heat.Cells[1].Text != "0" || heat.Cells[1].Exact != "-0.00091" || heat.Cells[2].Text != "0.01" {
		t.Errorf("got %+v", heat)
	}
}

func TestSelfPlayWithNoAnswerSaysWhyItHasNoCurve(t *testing.T) {
	p := pageOf(table(2), []float64{1, 2})
	p.Info.Opponent = heuristics.OpponentSelf
	if page := html(t, p); !strings.Contains(page, "There is no curve") || strings.Contains(page, "Its line") {
		t.Error("the note tells of a line that is not there")
	}
}

func TestAnUnboundedPathFillsItsBox(t *testing.T) {
	p := pageOf(heuristics.Space{{Name: "a", Start: 5, Max: heuristics.Unbounded}}, []float64{7}, []float64{6})
	if card := p.weightCards([]string{""}, p.allActive())[0]; card.Min != "5" || card.Max != "7" || card.Path != "0,100 50,-0 100,50 " {
		t.Errorf("got %+v", card)
	}
}

func latestShares(card choiceCard) (text string) {
	for _, b := range card.Bands {
		text += b.Option + " " + b.Latest + "; "
	}
	return text
}

func TestSharesCountOnlyActiveChoices(t *testing.T) {
	space := heuristics.Space{{Name: "a", Choices: heuristics.ChoicesOf("x", "y")}, {Name: "b", Start: 3, Choices: heuristics.ChoicesOf(3, 8), When: `a == "y"`}}
	p := pageOf(space, []float64{0, 3})
	view := p.choices(p.allActive())
	if got := latestShares(view.Cards[0]) + latestShares(view.Cards[1]); view.OfCandidates || !view.Cards[1].Inactive || got != "x 100%; y 0%; 3 0%; 8 0%; " {
		t.Errorf("without candidates, got %s", got)
	}
	p.Generations = []tuner.Generation{{Overview: p.History[0], Candidates: []tuner.Candidate{
		{Weights: []float64{0, 3}}, {Weights: []float64{1, 3}}, {Weights: []float64{1, 8}}, {Weights: []float64{1, 8}},
	}}}
	view = p.choices(p.allActive())
	if got := latestShares(view.Cards[0]) + latestShares(view.Cards[1]); !view.OfCandidates || got != "x 25%; y 75%; 3 25%; 8 50%; " {
		t.Errorf("got %s", got)
	}
	if got := view.Cards[1].Bands[0].Points; got != "0,100 0,25 100,25 100,100 " {
		t.Errorf("the top band is %s", got)
	}
}

func TestRareOptionsShareABand(t *testing.T) {
	p := pageOf(heuristics.Space{{Name: "a", Choices: heuristics.ChoicesOf(0, 1, 2, 3, 4, 5, 6, 7, 8, 9)}}, []float64{8}, []float64{9})
	if got := latestShares(p.choices(p.allActive()).Cards[0]); !strings.HasSuffix(got, "4 0%; 8 0%; 9 100%; 3 others 0%; ") {
		t.Errorf("got %s", got)
	}
}

func TestTheLargestTablesMakeASoundPageOfUnderTwoMegabytes(t *testing.T) {
	const most = heuristics.MaxWeights
	for _, shape := range [][]int{{1}, {most}, {100, 100}, {most / 4, 2, 2}, {64, 12, 13}} {
		space := table(shape...)
		values := make([]float64, len(space))
		for i := range values {
			values[i] = 1e3 * math.Sin(float64(i))
		}
		if page := html(t, pageOf(space, values)); len(page) > 2e6 || strings.Contains(page, "NaN") || strings.Contains(page, "ZgotmplZ") {
			t.Errorf("%v: %d bytes", shape, len(page))
		}
	}
}
