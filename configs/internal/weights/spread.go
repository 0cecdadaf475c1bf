package weights

import (
	"math"
	"slices"

	"github.com/heurtune/heurtune/heuristics"
)

// spreadOfSize is the first mutation of a weight without bounds, as a share of its size.
const spreadOfSize = 0.5

// sizes returns the scale of each weight: the size of its start. For a start of
// 0 it is the median size in its table, or else of its neighbours. A cell's is at
// least half of its table's median, since a cell is near 0 only by chance.
func sizes(space heuristics.Space) []float64 {
	const neighboursEachSide = 2
	own := make([]float64, len(space))
	var sized []int
	for i, w := range space {
		if w.Choices.Len() == 0 && w.Start != 0 {
			own[i], sized = math.Abs(w.Start), append(sized, i)
		}
	}
	median := func(places []int) float64 {
		var found []float64
		for _, place := range places {
			if own[place] > 0 {
				found = append(found, own[place])
			}
		}
		if slices.Sort(found); found == nil {
			return 0
		}
		return found[(len(found)-1)/2]
	}
	result := slices.Clone(own)
	for _, group := range space.Groups() {
		typical := median(group.Places)
		if at, _ := slices.BinarySearch(sized, group.Places[0]); typical == 0 {
			typical = median(sized[max(at-neighboursEachSide, 0):min(at+neighboursEachSide, len(sized))])
		}
		for _, place := range group.Places {
			if result[place] = max(own[place], typical/2); own[place] == 0 {
				result[place] = typical
			}
		}
	}
	return result
}

// giveSpreads sets the spread of each weight that has neither that nor both
// bounds, where its own start is too small to tell. stated has the config's own
// starts, so that a weight that a former run tuned to nearly 0 can still move.
func giveSpreads(space, stated heuristics.Space) {
	if !slices.ContainsFunc(space, func(w heuristics.Weight) bool { return !w.Bounded() }) {
		return
	}
	now, before := sizes(space), sizes(stated)
	for i := range space {
		w, size := &space[i], min(max(now[i], before[i]), maxSize)
		if !w.Bounded() && !w.Fixed && !w.Log && w.Spread == 0 && size > math.Abs(w.Start) {
			w.Spread = spreadOfSize * size
		}
	}
}
