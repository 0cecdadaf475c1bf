package ga

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/internal/ranking"
)

// record is the best candidate so far. It is of use only while no seed has
// changed any score, since otherwise the best is mostly the luckiest.
type record struct {
	best  []float64
	score float64
	// repeats counts the scores that another seed has repeated, and is -1 once one
	// has not. So it is after a failure, as the best may just have been spared one.
	repeats float64
	// median is the highest median score of a generation since the last restart,
	// and idle counts the generations since it rose by more than rounding does.
	median, idle float64
}

func newRecord(start []float64) record {
	return record{best: slices.Clone(start), score: ranking.Failed, median: ranking.Failed}
}

// exact reports whether scores have repeated too often for chance.
func (r *record) exact() bool { return r.repeats >= 8 }

func (r *record) add(points [][]float64, trials []tuner.Trial, means []float64) {
	for _, trial := range trials {
		switch {
		case trial.Failed || r.repeats < 0 || slices.Min(trial.Scores) != slices.Max(trial.Scores):
			r.repeats = -1
		case len(trial.Scores) > 1:
			r.repeats++
		}
	}
	r.idle++
	if latest := median(means); latest > r.median+1e-12*math.Abs(r.median) {
		r.median, r.idle = latest, 0
	}
	if i := floats.MaxIdx(means); means[i] > r.score {
		r.best, r.score = points[i], means[i]
	}
}

func median(means []float64) float64 { return means[ranking.Order(means)[len(means)/2]] }
