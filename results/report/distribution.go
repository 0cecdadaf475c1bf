package report

import (
	"math"

	"github.com/heurtune/heurtune/tuner/stats"
)

// distribution overlays the held-out scores of start and tuned in the same bins.
func (p Page) distribution() *chart {
	const mostBins = 64
	if p.Result == nil || len(p.Result.Tuned.Histogram.Counts) == 0 {
		return nil
	}
	start, tuned := p.Result.Start.Histogram, p.Result.Tuned.Histogram
	startPlayed := len(start.Counts) > 0
	if !startPlayed {
		start = tuned
	}
	startLow, startHigh := bulk(start)
	tunedLow, tunedHigh := bulk(tuned)
	span := newAxis(startLow, startHigh, tunedLow, tunedHigh)
	width := max(start.Width, tuned.Width)
	for (span.high-span.low)/width > mostBins {
		width *= 2
	}
	first := math.Floor(span.low / width)
	bins := int(math.Floor(span.high/width)-first) + 1
	startShares, tunedShares := shares(start, width, first, bins), shares(tuned, width, first, bins)

	tallest := newAxis(append(append([]float64{0}, startShares...), tunedShares...)...).high
	pen := pen{x: axis{first * width, (first + float64(bins)) * width}, y: axis{1.05 * tallest, 0}}
	outline := func(class string, heights []float64) shape {
		pen.to(pen.x.low, 0)
		for i, height := range heights {
			pen.to((first+float64(i))*width, height)
			pen.to((first+float64(i+1))*width, height)
		}
		pen.to(pen.x.high, 0)
		return pen.lift(class)
	}
	shapes := []shape{outline("area start", startShares), outline("area tuned", tunedShares)}
	if !startPlayed {
		shapes = shapes[1:]
	}
	return pen.chart("Per cent of held-out games", p.Info.Metric, shapes)
}

// bulk returns the range of all but the outer 0.2% at each end, since a few
// outliers would squeeze the rest into a corner.
func bulk(h stats.Histogram) (low, high float64) {
	total, seen := sum(h.Counts), 0
	for i, count := range h.Counts {
		edge := float64(h.First+i) * h.Width
		if seen <= total/500 {
			low = edge
		}
		if seen < total-total/500 {
			high = edge
		}
		seen += count
	}
	return low, high
}

// shares returns the per cent of h in each of the wider bins from first on.
// Outliers count in the end bins.
func shares(h stats.Histogram, width, first float64, bins int) []float64 {
	heights, total := make([]float64, bins), float64(sum(h.Counts))
	for i, count := range h.Counts {
		bin := math.Floor(float64(h.First+i)*h.Width/width) - first
		heights[int(min(max(bin, 0), float64(bins-1)))] += 100 * float64(count) / total
	}
	return heights
}

func sum(counts []int) (total int) {
	for _, count := range counts {
		total += count
	}
	return total
}
