package full

import (
	"fmt"

	"github.com/heurtune/heurtune/heuristics"
)

// feature indexes the weights of both games.
type feature int

const (
	empty feature = iota
	crowding
	merges
	mergeSize
	mergePower
	monotonicity
	snake
	smoothness
	heightPower
	corner
	sum
	sumPower
	dead
	oneTwo // this and those up to position are for Threes alone
	likePairs
	lowTiles
	steps
	gaps
	trapped
	position     // the first of 16
	featureCount = position + 16
)

func (f feature) isPower() bool { return f == mergePower || f == heightPower || f == sumPower }

func weight(name string, start, lowest, highest float64, meaning string) heuristics.Weight {
	return heuristics.Weight{Name: name, Start: start, Min: lowest, Max: highest, Meaning: meaning}
}

// features has plain hand-set starts: 100 for whatever sounds good, squares,
// and no favourite cell.
var features = [position]heuristics.Weight{
	empty:        weight("empty", 100, -400, 600, "the number of empty cells"),
	crowding:     weight("crowding", 100, -500, 4000, "minus 1/(1 + the number of empty cells)"),
	merges:       weight("merges", 100, -200, 600, "the number of adjacent pairs of equal tiles that can merge"),
	mergeSize:    weight("merge_size", 100, 0, 2000, "the sum of (level/7)^merge_power over adjacent pairs of equal tiles that can merge"),
	mergePower:   weight("merge_power", 2, 0.5, 6, "the exponent in merge_size"),
	monotonicity: weight("monotonicity", 100, 0, 600, "minus the sum, over rows and columns, of the smaller of the total rise and the total fall in height"),
	snake:        weight("snake", 100, 0, 500, "minus the total rise in height along a path that starts at the top left and winds through the rows"),
	smoothness:   weight("smoothness", 100, 0, 600, "minus the sum, over adjacent pairs of cells, of the difference in height"),
	heightPower:  weight("height_power", 2, 1, 4, "the exponent in a cell's height, (level/7)^height_power; level is log2(tile), and an empty cell's height is 0"),
	corner:       weight("corner", 100, 0, 1500, "1 if a corner holds the largest tile, else 0"),
	sum:          weight("sum", 100, -200, 2000, "minus the sum of (level/7)^sum_power over tiles"),
	sumPower:     weight("sum_power", 2, 0.5, 4, "the exponent in sum"),
	dead:         weight("dead", 1000, 0, 15000, "minus the probability that no move is legal once the new tile is in; minus 1 if none is legal already"),
	oneTwo:       weight("one_two", 100, 0, 1500, "the number of adjacent pairs of a 1 and a 2"),
	likePairs:    weight("like_pairs", 100, -100, 800, "minus the number of adjacent pairs of two 1s or two 2s"),
	lowTiles:     weight("low_tiles", 0, -300, 300, "minus the number of 1s and 2s"),
	steps:        weight("steps", 0, -150, 200, "the number of adjacent pairs of tiles one level apart"),
	gaps:         weight("gaps", 10, -50, 150, "minus the sum, over adjacent pairs of tiles, of the difference in level"),
	trapped:      weight("trapped", 100, -100, 600, "minus the number of times, over rows and columns, that a tile lies right between two of a higher level"),
}

func newSpace(isThrees bool) (space heuristics.Space, places [featureCount]int) {
	for f := range featureCount {
		if !isThrees && f >= oneTwo && f < position {
			places[f] = -1
			continue
		}
		places[f] = len(space)
		space = append(space, f.weight(isThrees))
	}
	return space, places
}

func (f feature) weight(isThrees bool) heuristics.Weight {
	if f >= position {
		return positionWeight(int(f-position), isThrees)
	}
	if isThrees {
		return f.inThrees()
	}
	return features[f]
}

// inThrees returns the weight with the meaning and the bounds that it has in Threes.
func (f feature) inThrees() heuristics.Weight {
	w := features[f]
	switch f {
	case empty:
		w.Min, w.Max = -200, 1000
	case crowding:
		w.Min, w.Max = -1000, 2000
	case heightPower:
		w.Meaning = "the exponent in a cell's height, (level/7)^height_power; level is 1 for 1 and 2, else log2(tile/3) + 2, and an empty cell's height is 0"
	case corner:
		w.Meaning = "1 if a corner holds the largest tile and that is 6 or more, else 0"
	case dead:
		w.Meaning = "minus 1 if no move is legal, else 0"
	}
	return w
}

func positionWeight(cell int, isThrees bool) heuristics.Weight {
	row, column, bound := cell/4, cell%4, 1000.0
	if isThrees {
		bound = 500
	}
	return weight(fmt.Sprintf("position_%d_%d", row, column), 0, -bound, bound, fmt.Sprintf("the height of the cell in row %d, column %d", row, column))
}
