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
	Empty    board.Cells
	FirstRun int
	// These have a nibble for each cell: its two runs, counted from FirstRun, and
	// for each tile a bit for each move that would be illegal.
	Vertical, Horizontal uint64
	Illegal              [2]uint64
	// Sums has, for each tile, the best legal move's value summed over the cells.
	Sums [2]float64
}

// RunValues has the values of each run's slides, for each tile.
type RunValues [MostQueries / 2][2]Values

// Sum fills in the sums from the values of the slides.
func (p *Ply) Sum(values *RunValues) {
	for i := range p.Boards[:p.BoardCount] {
		b := &p.Boards[i]
		b.Sums = [2]float64{}
		for cells := b.Empty; cells != 0; cells = cells.Rest() {
			shift := bits.TrailingZeros64(uint64(cells)) & 63
			vertical, horizontal := &values[b.FirstRun+int(b.Vertical>>shift&15)], &values[b.FirstRun+int(b.Horizontal>>shift&15)]
			for tile := range b.Sums {
				v, h, ban := &vertical[tile], &horizontal[tile], &bans[b.Illegal[tile]>>shift&15]
				b.Sums[tile] += max(v[board.Up]+ban[board.Up], v[board.Down]+ban[board.Down], h[board.Left]+ban[board.Left], h[board.Right]+ban[board.Right])
			}
		}
	}
}

// bans has, for each set of illegal moves, what to add to the values.
var bans = func() (table [16]Values) {
	for moves := range table {
		for move := range 4 {
			if moves>>move&1 == 1 {
				table[moves][move] = Illegal
			}
		}
	}
	return table
}()
