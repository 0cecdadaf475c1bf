package full

import (
	"math"

	"github.com/heurtune/heurtune/engine/board"
	"github.com/heurtune/heurtune/heuristics/internal/full/layout"
	"github.com/heurtune/heurtune/heuristics/internal/portmath"
)

const (
	termUnit, bothLow = layout.TermUnit, layout.BothLow
	// mostFactors bounds the sum of all factors of heights, so that each fits in an int16.
	mostFactors = 32_000
	// ceiling bounds any evaluation, with slack for rounding, so that the sum of
	// four fits in an int32.
	ceiling = 0.97 * (1 << 29)
	// mostTraps is the highest count that the kernels look up in tables.trap.
	mostTraps = 6
)

// terms is a table of what to add, in units of termUnit.
type terms [16]int16

// tables is a set of weights in integers.
type tables struct {
	unit   float64 // the worth of 1
	height [16]int16
	// These multiply heights. Monotonicity is halved, since the smaller of rise
	// and fall is (rise + fall - |rise - fall|)/2.
	halfMonotonicity, snake, smoothness int32
	position                            [16]int32

	tile  terms // by rank
	merge terms // by the rank of either tile of a pair that can merge
	room  terms // by the number of empty cells
	gap   terms // by the difference in level of two tiles, or bothLow
	trap  terms // by the number of trapped tiles

	corner int32
	// dead is the penalty for being stuck. In 2048, with one cell left, the
	// index has bit 0 set if a new 2 could merge and bit 1 if a new 4 could.
	dead [4]int32
}

// exact holds the numbers of [tables] before they are scaled and rounded.
type exact struct {
	weights                              [featureCount]float64
	height, tile, merge, room, gap, trap [16]float64
}

// prepare rounds weights into t, at the finest scale at which nothing can overflow.
func (v *Variant) prepare(t *tables, weights []float64) {
	var e exact
	size := v.gather(&e.weights, weights)
	v.tabulate(&e)
	scale := e.finestScale()
	w, top := &e.weights, e.height[board.MaxRank]
	tallest := tallestHeight(scale * top * e.heightWeights())
	perHeight := scale * top / tallest
	t.unit = size / scale
	t.halfMonotonicity = round(w[monotonicity], perHeight/2)
	t.snake, t.smoothness = round(w[snake], perHeight), round(w[smoothness], perHeight)
	for i := range 16 {
		t.height[i] = int16(round(e.height[i], tallest/top))
		t.position[i] = round(w[position+feature(i)], perHeight)
		t.tile[i] = int16(round(e.tile[i], scale/termUnit))
		t.merge[i] = int16(round(e.merge[i], scale/termUnit))
		t.room[i] = int16(round(e.room[i], scale/termUnit))
		t.gap[i] = int16(round(e.gap[i], scale/termUnit))
	}
	for count := range int32(mostTraps + 1) {
		t.trap[count] = int16(count * round(e.trap[1], scale/termUnit))
	}
	t.corner = round(w[corner], scale)
	t.dead = [4]int32{round(w[dead], scale), round(w[dead]*v.fourProbability, scale), round(w[dead]*(1-v.fourProbability), scale), 0}
}

// gather sorts weights by feature, and divides them by the largest, which it returns.
func (v *Variant) gather(byFeature *[featureCount]float64, weights []float64) (size float64) {
	for f, place := range &v.places {
		if place >= 0 {
			byFeature[f] = weights[place]
		}
		if magnitude := math.Abs(byFeature[f]); magnitude > size && !feature(f).isPower() {
			size = magnitude
		}
	}
	for f := range featureCount {
		if size > 0 && !f.isPower() {
			byFeature[f] /= size
		}
	}
	return size
}

func (v *Variant) tabulate(e *exact) {
	w := &e.weights
	for rank := 1; rank <= board.MaxRank; rank++ {
		logLevel := logLevels[v.level(rank)]
		e.height[rank] = portmath.Exp(float64(logLevel * w[heightPower]))
		e.tile[rank] = -w[sum] * portmath.Exp(float64(logLevel*w[sumPower]))
		e.merge[rank] = w[merges] + float64(w[mergeSize]*portmath.Exp(float64(logLevel*w[mergePower])))
	}
	for n := range e.room {
		e.room[n] = float64(w[empty]*float64(n)) - w[crowding]/float64(n+1)
	}
	if v.isThrees {
		e.tabulateThrees()
	}
}

func (e *exact) tabulateThrees() {
	w := &e.weights
	for rank := 1; rank <= 2; rank++ {
		e.tile[rank] = float64(e.tile[rank]) - w[lowTiles]
		e.merge[rank] = w[oneTwo] + w[likePairs] // a 1 beside a 2 is bothLow too, which this undoes
	}
	for difference := range bothLow {
		e.gap[difference] = -w[gaps] * float64(difference)
	}
	e.gap[1] = w[steps] - w[gaps]
	e.gap[bothLow] = -w[likePairs]
	e.trap[1] = -w[trapped]
}

// logLevels has log(level/7): every power is 1 at level 7, so that moving an
// exponent does not swamp its weight.
var logLevels = func() (logs [16]float64) {
	for level := 1; level < len(logs); level++ {
		logs[level] = portmath.Log(float64(level) / 7)
	}
	return logs
}()

// finestScale returns the largest factor that keeps every evaluation below
// ceiling and every term within an int16.
func (e *exact) finestScale() float64 {
	w := &e.weights
	tile, merge, room, gap, trap := largest(&e.tile), largest(&e.merge), largest(&e.room), largest(&e.gap), largest(&e.trap)
	bound := times(e.height[board.MaxRank], e.heightWeights()) + math.Abs(w[corner]) + math.Abs(w[dead]) +
		times(16, tile) + times(24, merge) + room + times(24, gap) + times(16, trap)
	if bound == 0 {
		return 1
	}
	return min(ceiling/bound, (math.MaxInt16-mostTraps)*termUnit/max(tile, merge, room, gap, mostTraps*trap))
}

// heightWeights returns how many times the highest rank's height the features
// of heights can come to.
func (e *exact) heightWeights() float64 {
	w := &e.weights
	total := times(24, w[smoothness]) + times(8, w[monotonicity]) + times(8, w[snake])
	for _, positional := range w[position:] {
		total += math.Abs(positional)
	}
	return total
}

// tallestHeight returns the integer height of the highest rank, when heights
// times their factors come to product at most. The two share the digits so that
// their rounding errors are about equal.
func tallestHeight(product float64) float64 {
	return math.Ceil(max(math.Sqrt(product)/3, product/mostFactors, 1))
}

// times returns factor*|x|, rounded before anything is added to it.
func times(factor, x float64) float64 { return float64(factor * math.Abs(x)) }

func largest(table *[16]float64) (magnitude float64) {
	for _, x := range table {
		if x = math.Abs(x); x > magnitude {
			magnitude = x
		}
	}
	return magnitude
}

func round(x, scale float64) int32 { return int32(math.RoundToEven(x * scale)) }
