package report

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/stats"
)

// samplePage has weights that wander in [0, 10], and a game of so many moves.
func samplePage(weights, generations, moves int) Page {
	p := Page{Config: configs.Config{Name: "sample", Game: "2048"}, Info: heuristics.Info{Metric: "score"}, State: "finished"}
	for i := range weights {
		p.Config.Space = append(p.Config.Space, heuristics.Weight{Name: fmt.Sprint("w", i), Start: 5, Max: 10})
	}
	for g := 1; g <= generations; g++ {
		p.Weights = make([]float64, weights)
		for i := range p.Weights {
			p.Weights[i] = 5 + 4*math.Sin(float64(g*i))
		}
		p.History = append(p.History, tuner.Overview{Number: g, Games: 100 * g, Score: math.Sqrt(float64(g)), Recommended: p.Weights})
	}
	p.Checkpoint = tuner.Checkpoint{Generation: generations, Games: 100 * generations, Recommended: p.Weights}
	row := []int{16384, 2048, 256, 32}
	p.Replay.Steps = slices.Repeat([]heuristics.Step{{Board: [][]int{row, row, row, row}, Caption: "score 1,234,567, then right"}}, moves)
	p.Result = &tuner.Result{Weights: p.Weights, Gain: tuner.Difference{Verdict: tuner.Unclear}}
	for i := range 1000 {
		p.Result.Start.Histogram.Add(float64(i % 10))
		p.Result.Tuned.Histogram.Add(float64(i % 20))
	}
	return p
}

func html(t *testing.T, p Page) string {
	t.Helper()
	page, err := p.HTML()
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

func TestTheLargestPageStaysUnderTwoMegabytes(t *testing.T) {
	if size := len(html(t, samplePage(1000, MostGenerations, 50_000))); size > 2e6 {
		t.Errorf("%d bytes", size)
	}
}

func TestTheCurveHasTheAnswerOnlyIfItWasPlayed(t *testing.T) {
	p := samplePage(2, 5, 0)
	const line = `<polyline class="answer"`
	if strings.Contains(html(t, p), line) {
		t.Error("an answer with no scores has a line")
	}
	// A long history is thinned out, perhaps to generations in which it did not play.
	p.History[3].AnswerTrend, p.History[4].AnswerTrend = 7, 8
	if !strings.Contains(html(t, p), line) {
		t.Error("the answer's trend has no line")
	}
}

func TestUndeterminedWeightsAreNamedAsText(t *testing.T) {
	p := samplePage(2, 5, 0)
	p.Config.Space[1].Name, p.Checkpoint.Undetermined, p.Result = "<b>", []bool{false, true}, nil
	if !strings.Contains(html(t, p), "The search has not pinned down the best value of &lt;b&gt;.") {
		t.Error("the page does not name it")
	}
}

func TestDegenerateRunsDrawNoNaN(t *testing.T) {
	flat := samplePage(1, 1, 1)
	flat.History[0].Score = 0
	flat.Result.Start.Histogram, flat.Result.Tuned.Histogram = stats.Histogram{}, stats.Histogram{}
	flat.Result.Start.Histogram.Add(0)
	flat.Result.Tuned.Histogram.Add(0)
	flat.Importance = &Importance{Names: []string{"w0"}, Changes: []tuner.Difference{{}}}
	unstarted := samplePage(1, 0, 0)
	unstarted.Weights, unstarted.Result = []float64{5}, nil
	for _, p := range []Page{flat, unstarted} {
		if page := html(t, p); strings.Contains(page, "NaN") || strings.Contains(page, "Inf") || strings.Contains(page, "ZgotmplZ") {
			t.Errorf("got\n%s", page)
		}
	}
}

func TestWeightsAtABoundAreNamed(t *testing.T) {
	p := samplePage(4, 2, 0)
	copy(p.Weights, []float64{0.1, 0.6, 9.9, 10})
	p.Config.Space[3].Fixed = true
	if page := html(t, p); !strings.Contains(page, "may score better: w0 (min), w2 (max).") {
		t.Errorf("got\n%s", page)
	}
}

func TestAnyMatrixOfPositionsHasAHeatMap(t *testing.T) {
	p := samplePage(6, 1, 0)
	for i := range p.Config.Space {
		p.Config.Space[i].Name, p.Weights[i] = fmt.Sprintf("POSITION_%d_%d", i%2, i/2), float64(i)
	}
	want := heatMap{3, 1, []heatCell{{Text: "0"}, {Text: "2", Shade: 40}, {Text: "4", Shade: 80}, {Text: "1", Shade: 20}, {Text: "3", Shade: 60}, {Text: "5", Shade: 100}}}
	if got := p.tables(p.Config.Space.Active(p.Weights)); len(got) != 1 || !reflect.DeepEqual(got[0].Layers[0].Tuned, want) || !strings.Contains(html(t, p), "--columns:3") {
		t.Errorf("got %v", got)
	}
}

func TestTicksAreRound(t *testing.T) {
	for scale, want := range map[axis][]string{
		{0, 100_000}:       {"0", "20k", "40k", "60k", "80k", "100k"},
		{0.63, 0.48}:       {"0.50", "0.55", "0.60"},
		{-1.2, 0.1}:        {"-1.0", "-0.5", "0"},
		{0, 2_000_000}:     {"0", "0.5M", "1.0M", "1.5M", "2.0M"},
		{0.97e99, 1.13e99}: {"1.00e+99", "1.05e+99", "1.10e+99"},
		{0, 4.5e-9}:        {"0", "1e-09", "2e-09", "3e-09", "4e-09"},
	} {
		var got []string
		for _, tick := range scale.ticks() {
			got = append(got, tick.Label)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%v: got %v, want %v", scale, got, want)
		}
	}
}

func TestSharesKeepEveryGame(t *testing.T) {
	h := stats.Histogram{Width: 1, First: -3, Counts: []int{1, 1, 2, 0, 2, 0, 0, 4}} // -3 to 4
	if got, want := shares(h, 2, -1, 2), []float64{40, 60}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLiveServesOnlyReadsOfThePageOnLoopback(t *testing.T) {
	handler := Live(func(context.Context) (Page, error) { return samplePage(1, 1, 1), nil })
	for request, want := range map[[2]string]int{
		{"GET", "http://127.0.0.1:1/"}:       http.StatusOK,
		{"GET", "http://localhost:1/"}:       http.StatusOK,
		{"POST", "http://127.0.0.1:1/"}:      http.StatusMethodNotAllowed,
		{"GET", "http://127.0.0.1:1/run.db"}: http.StatusNotFound,
		{"GET", "http://rebound.invalid/"}:   http.StatusForbidden,
	} {
		response := httptest.NewRecorder()
		if handler.ServeHTTP(response, httptest.NewRequest(request[0], request[1], nil)); response.Code != want {
			t.Errorf("%v: status %d, want %d", request, response.Code, want)
		}
	}
	response := httptest.NewRecorder()
	Live(func(context.Context) (Page, error) { return Page{}, errors.New("gone") }).
		ServeHTTP(response, httptest.NewRequest(http.MethodGet, "http://localhost/", nil))
	if response.Code != http.StatusServiceUnavailable {
		t.Errorf("an unreadable run gave status %d", response.Code)
	}
}

func TestAGroupOfMeasuresHasItsOwnRankedTable(t *testing.T) {
	p := samplePage(1, 2, 1)
	rate := func(name, group string, mean float64) tuner.Measurement {
		m := tuner.Measurement{Name: name, Label: name, Rate: true, Group: group}
		m.Mean, m.CI95 = mean, [2]float64{mean - 0.1, mean + 0.1}
		return m
	}
	p.Result.Start.Measures = []tuner.Measurement{rate("wins", "", 0.5), rate("dropped", "<b>", 0.9), rate("weak", "<b>", 0.4)}
	p.Result.Tuned.Measures = []tuner.Measurement{rate("wins", "", 0.6), rate("weak", "<b>", 0.2), rate("new", "<b>", 0.7)}
	var got []string
	for _, table := range p.measures() {
		for _, row := range table.Rows {
			got = append(got, fmt.Sprint(table.Heading, "/", row.Label, ": ", row.Start.Interval, ", ", row.Tuned.Interval))
		}
	}
	want := []string{
		"In detail/wins: 40.0% to 60.0%, 50.0% to 70.0%", "<b>/new: no games, 60.0% to 80.0%",
		"<b>/weak: 30.0% to 50.0%, 10.0% to 30.0%", "<b>/dropped: 80.0% to 100%, no games",
	}
	if !slices.Equal(got, want) || !strings.Contains(html(t, p), "<h2>&lt;b&gt;</h2>") {
		t.Errorf("got %q", got)
	}
}
