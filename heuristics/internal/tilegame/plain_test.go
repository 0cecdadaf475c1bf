package tilegame_test

import (
	"math"
	"slices"
)

// plain is a player written from docs/games alone, in floating point, on
// arrays of tiles. It shares no code with the real one.
type plain struct {
	threes, simple bool
	weights        map[string]float64
}

type grid [16]int

var moveNames = []string{"up", "down", "left", "right"}

// lineCells lists the cells of a line, from the wall that a move slides to.
func lineCells(move, line int) [4]int {
	first, step := [4]int{line, 12 + line, 4 * line, 4*line + 3}[move], [4]int{4, -4, 1, -1}[move]
	return [4]int{first, first + step, first + 2*step, first + 3*step}
}

func (g grid) line(move, line int) (tiles []int) {
	for _, cell := range lineCells(move, line) {
		tiles = append(tiles, g[cell])
	}
	return tiles
}

func (p plain) canMerge(a, b int) bool {
	if p.threes && min(a, b) < 3 {
		return a*b == 2
	}
	return a == b && a != 0
}

func (p plain) slideLine(tiles []int) []int {
	oneStep := p.threes && !p.simple
	if !oneStep {
		tiles = slices.DeleteFunc(tiles, func(tile int) bool { return tile == 0 })
	}
	for i := 0; i+1 < len(tiles); i++ {
		if tiles[i] == 0 || p.canMerge(tiles[i], tiles[i+1]) {
			if tiles = slices.Replace(tiles, i, i+2, tiles[i]+tiles[i+1]); oneStep {
				break
			}
		}
	}
	return append(tiles, 0, 0, 0, 0)[:4]
}

// slide returns the board after a move, and where the new tile may land: nowhere if the move is illegal.
func (p plain) slide(g grid, move int) (after grid, places []int) {
	for line := range 4 {
		slid, cells := p.slideLine(g.line(move, line)), lineCells(move, line)
		for i, cell := range cells {
			after[cell] = slid[i]
			if slid[i] == 0 && (!p.threes || i == 3 && (p.simple || !slices.Equal(slid, g.line(move, line)))) {
				places = append(places, cell)
			}
		}
	}
	if after == g {
		return g, nil
	}
	return after, places
}

func (p plain) stuck(g grid) float64 {
	for move := range 4 {
		if after, _ := p.slide(g, move); after != g {
			return 0
		}
	}
	return 1
}

func (p plain) level(tile int) float64 {
	switch {
	case tile == 0:
		return 0
	case !p.threes:
		return math.Log2(float64(tile))
	case tile < 3:
		return 1
	default:
		return math.Log2(float64(tile/3)) + 2
	}
}

func (p plain) size(tile int, power string) float64 {
	return math.Pow(p.level(tile)/7, p.weights[power])
}

func (p plain) height(tile int) float64 { return p.size(tile, "height_power") }

func count(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

func (p plain) evaluate(g grid) (sum float64) {
	f := map[string]float64{}
	for cell, tile := range g {
		f["empty"] += count(tile == 0)
		f["low_tiles"] -= count(tile == 1 || tile == 2)
		f["sum"] -= p.size(tile, "sum_power")
		sum += p.weights["position_"+"0123"[cell/4:][:1]+"_"+"0123"[cell%4:][:1]] * p.height(tile)
	}
	f["crowding"] = -1 / (1 + f["empty"])
	largest := slices.Max(g[:])
	f["corner"] = count(max(g[0], g[3], g[12], g[15]) == largest && (!p.threes || largest >= 6))
	snake := []int{0, 1, 2, 3, 7, 6, 5, 4, 8, 9, 10, 11, 15, 14, 13, 12}
	for i := range 15 {
		f["snake"] -= max(p.height(g[snake[i+1]])-p.height(g[snake[i]]), 0)
	}
	for line := range 8 {
		p.addLine(f, g.line(line/4*2, line%4))
	}
	f["dead"] = -p.stuck(g)
	if last := slices.Index(g[:], 0); !p.threes && f["empty"] == 1 {
		two, four := g, g
		two[last], four[last] = 2, 4
		f["dead"] = -0.9*p.stuck(two) - 0.1*p.stuck(four)
	}
	for name, feature := range f {
		sum += p.weights[name] * feature
	}
	return sum
}

func (p plain) addLine(f map[string]float64, tiles []int) {
	var rise, fall float64
	for i := range 3 {
		a, b := tiles[i], tiles[i+1]
		rise, fall = rise+max(p.height(b)-p.height(a), 0), fall+max(p.height(a)-p.height(b), 0)
		if a == 0 || b == 0 {
			continue
		}
		if a == b && p.canMerge(a, b) {
			f["merges"]++
			f["merge_size"] += p.size(a, "merge_power")
		}
		f["one_two"] += count(a*b == 2)
		f["like_pairs"] -= count(a == b && a < 3)
		f["steps"] += count(math.Abs(p.level(a)-p.level(b)) == 1)
		f["gaps"] -= math.Abs(p.level(a) - p.level(b))
		f["trapped"] -= count(i > 0 && p.level(a) < min(p.level(tiles[i-1]), p.level(b)))
	}
	f["smoothness"] -= rise + fall
	f["monotonicity"] -= min(rise, fall)
}

// outlook is what the player knows of the next tile: its odds, and in Threes the deck behind it.
type outlook struct {
	probability float64
	tiles       map[int]float64
	deck        [3]int
}

// outlooks lists what the player may come to know in a position.
func (p plain) outlooks(g grid, deck [3]int) (all []outlook) {
	switch {
	case !p.threes:
		return []outlook{{1, map[int]float64{2: 0.9, 4: 0.1}, deck}}
	case p.simple:
		return []outlook{{1, map[int]float64{1: 0.4, 2: 0.4, 3: 0.2}, deck}}
	case deck == [3]int{}:
		deck = [3]int{4, 4, 4}
	}
	var bonuses []int
	for tile := 6; tile <= slices.Max(g[:])/8; tile *= 2 {
		bonuses = append(bonuses, tile)
	}
	bonus, width := count(bonuses != nil)/21, min(len(bonuses), 3)
	for i := 0; bonus > 0 && i+width <= len(bonuses); i++ {
		all = append(all, outlook{bonus / float64(len(bonuses)-width+1), evenly(bonuses[i : i+width]), deck})
	}
	for kind, cards := range deck {
		if left := deck; cards > 0 {
			left[kind]--
			all = append(all, outlook{(1 - bonus) * float64(cards) / float64(deck[0]+deck[1]+deck[2]), evenly([]int{kind + 1}), left})
		}
	}
	return all
}

func evenly(tiles []int) map[int]float64 {
	odds := map[int]float64{}
	for _, tile := range tiles {
		odds[tile] = 1 / float64(len(tiles))
	}
	return odds
}

// values returns the value of each legal move.
func (p plain) values(g grid, next outlook, depth int) map[string]float64 {
	values := map[string]float64{}
	for move, name := range moveNames {
		after, places := p.slide(g, move)
		if places != nil && depth == 1 && !p.threes {
			values[name] = p.evaluate(after)
			continue
		}
		for _, place := range places {
			for tile, chance := range next.tiles {
				landed := after
				landed[place] = tile
				values[name] += chance / float64(len(places)) * p.worth(landed, next.deck, depth-1)
			}
		}
	}
	return values
}

func (p plain) worth(g grid, deck [3]int, depth int) (mean float64) {
	if depth == 0 || p.stuck(g) == 1 {
		return p.evaluate(g)
	}
	for _, next := range p.outlooks(g, deck) {
		best := math.Inf(-1)
		for _, value := range p.values(g, next, depth) {
			best = max(best, value)
		}
		mean += next.probability * best
	}
	return mean
}
