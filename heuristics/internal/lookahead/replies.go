package lookahead

import (
	"math/bits"

	"github.com/heurtune/heurtune/engine/board"
)

// Replier is a Judge of 2048 with one slot, which values a search's last ply.
type Replier interface {
	Judge
	// Reply fills in the sums of each of the ply's boards.
	Reply(ply *Ply)
}

// Ply is up to four boards that await a new tile and then the last move.
//
// Wherever the tile lands in a run of empty cells, a slide along that run gives
// the same board. So a judge slides one board for each run, which is half as
// many as one for each cell. Only whether the slide is legal depends on the cell.
type Ply struct {
	// Runs has each board's vertical and horizontal runs, paired up as they come.
	Runs       [MostQueries / 2]Run
	Boards     [4]Awaiting
	RunCount   int
	BoardCount int
	// FewestEmpty is the least number of empty cells on any of the boards.
	FewestEmpty int
}

// Run has the boards to slide with a new 2, and with a new 4.
type Run [2]struct{ Vertical, Horizontal board.Board }

// Awaiting is one board of a Ply.
type Awaiting struct {
	Board    board.Board
	Empty    board.Cells
	FirstRun int
	// These have a nibble for each cell: its two runs, counted from FirstRun, and a
	// bit for each move that finds no gap ahead of it. Only such a move can be illegal.
	Vertical, Horizontal, Fronts uint64
	// Sums has, for each tile, the best legal move's value summed over the cells.
	Sums [2]float64
}

// Slides has a Slide for each run and each of the two new tiles.
type Slides [MostQueries / 2][2]Slide

// Slide is the boards after the four moves, and their values.
type Slide struct {
	After  [4]board.Board
	Values Values
}

// Slide fills in the boards.
func (p *Ply) Slide(moves *board.Slider, slides *Slides) {
	for i := range p.Runs[:p.RunCount] {
		for tile, source := range &p.Runs[i] {
			moves.SlideApart(source.Vertical, source.Horizontal, &slides[i][tile].After)
		}
	}
}

// Sum fills in the sums from the slides.
func (p *Ply) Sum(slides *Slides) {
	for i := range p.Boards[:p.BoardCount] {
		b := &p.Boards[i]
		b.Sums = [2]float64{}
		for cells := b.Empty; cells != 0; cells = cells.Rest() {
			shift := bits.TrailingZeros64(uint64(cells)) & 63
			vertical, horizontal := &slides[b.FirstRun+int(b.Vertical>>shift&15)], &slides[b.FirstRun+int(b.Horizontal>>shift&15)]
			for tile := range b.Sums {
				v, h, before := &vertical[tile], &horizontal[tile], b.Board.With(cells.First(), tile+1)
				value := func(slide *Slide, move board.Direction) float64 {
					return slide.Values[move] + bans[min(slide.After[move]^before, 1)]
				}
				b.Sums[tile] += max(value(v, board.Up), value(v, board.Down), value(h, board.Left), value(h, board.Right))
			}
		}
	}
}

// bans has what to add to the value of a move that changes nothing, and of one
// that does. A branch could not be predicted.
var bans = [2]float64{Illegal, 0}
