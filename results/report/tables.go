package report

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner/stats"
)

// tableView shows a table's start beside its tuned values: as a curve if it is
// one list of numbers, and otherwise as heat maps.
type tableView struct {
	Name, Meaning string
	Facts         string
	Inactive      bool
	// Wide asks for the page's whole width, and Dense for cells with no text.
	Wide, Dense bool
	Curve       *chart
	Values      []valueChange // of a short curve
	Layers      []layer
}

type valueChange struct{ Label, Start, Tuned, Exact string }

// layer is a table of two dimensions, or one index of the first of three.
type layer struct {
	Name         string
	Start, Tuned heatMap
}

type heatMap struct {
	Columns int
	// Letters is the length of the longest text, which sets the size of all.
	Letters int
	Cells   []heatCell // row by row
}

type heatCell struct {
	Text     string
	Exact    string // empty if Text is
	Shade    int    // 0 to 100
	Negative bool
}

func (p Page) tables(active []bool) (views []tableView) {
	for _, g := range p.Config.Space.Tables() {
		first := p.Config.Space[g.Places[0]]
		view := tableView{Name: g.Name, Facts: p.describeTable(g), Inactive: !active[g.Places[0]]}
		if first.Table.Name != "" { // each positional weight has its own, on its card
			view.Meaning = first.Meaning
		}
		sizes := slices.DeleteFunc(g.Dimensions(), func(length int) bool { return length == 1 })
		isNumeric := !slices.ContainsFunc(g.Places, func(place int) bool { return !p.Config.Space[place].Choices.Numeric() })
		switch {
		case view.Inactive:
		case len(sizes) == 1 && isNumeric:
			p.drawCurve(&view, g)
		default:
			p.drawLayers(&view, g)
		}
		views = append(views, view)
	}
	return views
}

func (p Page) describeTable(g heuristics.Group) string {
	var lengths []string
	for _, length := range g.Dimensions() {
		lengths = append(lengths, strconv.Itoa(length))
	}
	cells := make(heuristics.Space, len(g.Places))
	for i, place := range g.Places {
		cells[i] = p.Config.Space[place]
	}
	facts := strings.Join(lengths, "×") + " cell"
	if len(cells) > 1 {
		facts += "s"
	}
	if tuned := len(cells.Tuned()); tuned < len(cells) {
		facts += ", with " + count(tuned) + " to tune"
	}
	return facts
}

func pick(values []float64, places []int) []float64 {
	picked := make([]float64, len(places))
	for i, place := range places {
		picked[i] = values[place]
	}
	return picked
}

func (p Page) starts(places []int) []float64 {
	starts := make([]float64, len(places))
	for i, place := range places {
		starts[i] = p.Config.Space[place].Start
	}
	return starts
}

func (p Page) drawCurve(view *tableView, g heuristics.Group) {
	const mostListed = 32
	starts, tuned := p.starts(g.Places), pick(p.Weights, g.Places)
	pen := pen{x: axis{0, float64(len(tuned) - 1)}, y: newAxis(slices.Concat(starts, tuned)...).padded().flipped()}
	line := func(class string, values []float64) shape {
		for i, value := range values {
			pen.to(float64(i), value)
		}
		return pen.lift(class)
	}
	view.Curve = pen.chart("value", "index", []shape{line("start", starts), line("tuned", tuned)})
	view.Curve.XTicks = wholeTicks(view.Curve.XTicks)
	if len(tuned) <= mostListed {
		labels := cellLabels(view.Meaning, len(tuned))
		for i, place := range g.Places {
			w := p.Config.Space[place]
			view.Values = append(view.Values, valueChange{labels[i], weightText(w, starts[i]), weightText(w, tuned[i]), w.Literal(tuned[i]).Text})
		}
	}
}

// cellLabels returns the names of a list's cells if its meaning ends with them,
// as in "(slash | dodge)", so that nobody has to count along. Otherwise they are empty.
func cellLabels(meaning string, cells int) []string {
	legend, closed := strings.CutSuffix(meaning[strings.LastIndex(meaning, "(")+1:], ")")
	if labels := strings.Split(legend, " | "); closed && len(labels) == cells {
		return labels
	}
	return make([]string, cells)
}

// wholeTicks drops those between indexes.
func wholeTicks(ticks []tick) (whole []tick) {
	for _, t := range ticks {
		if t.Label = strings.TrimSuffix(t.Label, ".0"); !strings.Contains(t.Label, ".") {
			whole = append(whole, t)
		}
	}
	return whole
}

func (p Page) drawLayers(view *tableView, g heuristics.Group) {
	const mostNarrow, mostLabelled, mostLayers = 10, 24, 64
	dimensions := g.Dimensions()
	columns, perLayer := dimensions[len(dimensions)-1], g.Size()
	if len(dimensions) == 3 && dimensions[0] <= mostLayers { // more go one above the other in one map
		perLayer /= dimensions[0]
	}
	view.Wide, view.Dense = columns > mostNarrow || perLayer < g.Size(), max(columns, perLayer/columns) > mostLabelled
	starts, tuned := p.starts(g.Places), pick(p.Weights, g.Places)
	startScale := newAxis(slices.Concat(starts, tuned)...)
	tunedScale := startScale
	if p.Config.Space[g.Places[0]].Table.Name == "" { // a built-in game may rescale the positional weights that it hands out
		startScale, tunedScale = newAxis(starts...), newAxis(tuned...)
	}
	for from := 0; from < g.Size(); from += perLayer {
		places := g.Places[from : from+perLayer]
		l := layer{Start: p.heatMap(places, starts[from:], startScale, columns), Tuned: p.heatMap(places, tuned[from:], tunedScale, columns)}
		if perLayer < g.Size() {
			l.Name = "[" + strconv.Itoa(from/perLayer) + "]"
		}
		l.Start.Letters = max(l.Start.Letters, l.Tuned.Letters)
		l.Tuned.Letters = l.Start.Letters
		view.Layers = append(view.Layers, l)
	}
}

// heatMap shades a cell by its place on the scale, or by its distance from zero
// if the scale has both signs.
func (p Page) heatMap(places []int, values []float64, scale axis, columns int) heatMap {
	heat := heatMap{Columns: columns}
	for i, place := range places {
		w, value := p.Config.Space[place], values[i]
		cell := heatCell{Text: cellText(w, value, max(-scale.low, scale.high)), Shade: int(scale.place(value))}
		if scale.low < 0 && scale.high > 0 {
			cell.Shade, cell.Negative = int(100*math.Abs(value)/max(-scale.low, scale.high)), value < 0
		}
		if exact := w.Literal(value).Text; exact != cell.Text {
			cell.Exact = exact
		}
		heat.Cells, heat.Letters = append(heat.Cells, cell), max(heat.Letters, len(cell.Text))
	}
	return heat
}

// cellText is short enough for a cell on a phone. A value far below the
// largest gets fewer digits, since the longest text makes all of them small.
func cellText(w heuristics.Weight, value, largest float64) string {
	const longest = 8
	exact := w.Literal(value).Text
	switch size := math.Abs(value); {
	case !w.Choices.Numeric() && len([]rune(exact)) > longest:
		return string([]rune(exact)[:longest-1]) + "…"
	case !w.Choices.Numeric(), len(exact) <= 4:
		return exact
	case size < largest/100 && largest < 1e5:
		scale := math.Pow10(stats.Decimals(largest, 3))
		return strconv.FormatFloat(math.Round(value*scale)/scale+0, 'g', -1, 64) // Adding 0 drops the sign of -0.
	case size >= 10 && size < 1e5:
		return strconv.FormatFloat(value, 'f', 0, 64)
	}
	return strconv.FormatFloat(value, 'g', 2, 64)
}
