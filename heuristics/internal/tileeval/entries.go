package tileeval

import "github.com/heurtune/heurtune/heuristics/internal/tileeval/layout"

// entry is what the portable judge knows of a link. Its fields are placed so
// that the entries of all rows, or of all columns, can simply be added up.
type entry uint64

const (
	// Each inner cell of a line has two bits, which count its higher neighbours in it.
	trappedMask = 0xaaaa
	// The empty cells, and the pairs that can merge. The bit below takes a carry from the traps.
	emptyShift, emptyMask = 17, 31 << 17
	mergeShift, mergeMask = 22, 31 << 22
	// The link's part of the evaluation.
	partShift = 32
)

// entries has each link's entry by its byte. The padding spreads the commonest over the sets of the cache.
type entries [len(links{})][256 + 40]entry

func part(value int32) entry { return entry(uint32(value)) << partShift }

// fill restates [features.line] by links.
func (e *entries) fill(f *features) {
	var greater [256]int32
	var adjacent [256]entry
	for ranks := range f.kinds {
		k := &f.kinds[ranks]
		greater[ranks] = max(f.Height[k.first&15], f.Height[k.second&15])
		adjacent[ranks] = part(TermUnit*(k.terms(&f.Merge, &f.Gap)+f.besideEmpty(k))) | entry(k.merges)<<mergeShift
	}
	factors := f.factors()
	for link, cells := range &linkCells {
		first, second, table := cells[0], cells[1], &e[link]
		if second < first { // the two ends of a line
			for ranks := range 256 {
				table[ranks] = part(factors[first][second] * greater[ranks])
			}
			continue
		}
		p, falls, rises := pair(first, second), trapBit(second, link >= 16), trapBit(first, link >= 16)
		related := [layout.Relations]int32{layout.Above: f.StepUp[p], layout.Below: f.StepDown[p], layout.Merging: f.MergeAt[p]}
		for ranks := range 256 {
			k := &f.kinds[ranks]
			table[ranks] = part((factors[first][second]+related[k.relation&3])*greater[ranks]) + adjacent[ranks] + falls*entry(k.falls) + rises*entry(k.rises)
		}
	}
	for link := range 8 {
		first, second := f.cellEntries(2*link, factors), f.cellEntries(2*link+1, factors)
		for ranks := range 256 {
			e[link][ranks] += first[ranks&15] + second[ranks>>4]
		}
	}
}

// trapBit returns where a cell counts its higher neighbours in its row or its column.
func trapBit(cell int, inColumn bool) entry {
	line, place := cell/4, cell%4
	if inColumn {
		line, place = place, line
	}
	if place == 0 || place == 3 {
		return 0
	}
	return 1 << (4*line + 2*(place-1))
}

// cellEntries returns what a cell adds by itself, by its rank.
func (f *features) cellEntries(cell int, factors *factors) (byRank [16]entry) {
	for rank := range byRank {
		level := f.Level(rank)
		byRank[rank] = part(factors[cell][cell]*f.Height[level] + TermUnit*f.Tile[level])
	}
	byRank[0] += part(TermUnit*f.Empty[cell]) | 1<<emptyShift
	return byRank
}
