package board

import "math/bits"

// Direction is a move. Ties between moves go to the lowest.
type Direction uint8

// The four moves, and the lack of one.
const (
	Up Direction = iota
	Down
	Left
	Right
	None
)

func (d Direction) String() string { return [...]string{"up", "down", "left", "right", "none"}[d] }

// TrailingEdge returns the cells that the move slides away from.
func (d Direction) TrailingEdge() Cells { return trailingEdges[d&3] }

var trailingEdges = [4]Cells{Up: 0x1111 << 48, Down: 0x1111, Left: 0x1000100010001000, Right: 0x0001000100010001}

// Line is a row or a column, starting at the wall that it slides to.
type Line [4]int

// LineOf unpacks a row.
func LineOf(row uint16) Line {
	return Line{int(row & 15), int(row >> 4 & 15), int(row >> 8 & 15), int(row >> 12)}
}

func (l Line) row() uint16 { return uint16(l[0] | l[1]<<4 | l[2]<<8 | l[3]<<12) }

// Merge returns the rank that two tiles merge into, or 0 if they do not merge.
type Merge func(a, b int) int

// SlideFully moves every tile to the wall. A tile merges once at most, those
// nearest the wall first.
func (merge Merge) SlideFully(line Line) Line {
	var slid Line
	count, open := 0, false
	for _, rank := range line {
		switch {
		case rank == 0:
		case open && merge(slid[count-1], rank) != 0:
			slid[count-1], open = merge(slid[count-1], rank), false
		default:
			slid[count], open = rank, true
			count++
		}
	}
	return slid
}

// SlideOnce advances by one cell the first tile that can step into a gap or
// merge, and all behind it.
func (merge Merge) SlideOnce(line Line) Line {
	for i := range 3 {
		arrived := line[i+1]
		if line[i] != 0 {
			if arrived = merge(line[i], arrived); arrived == 0 {
				continue
			}
		}
		copy(line[i:], line[i+1:])
		line[i], line[3] = arrived, 0
		break
	}
	return line
}

// Slider moves whole boards by table. It is immutable.
type Slider struct {
	// rows has a row after a slide to the left, and in the high half after one to the right.
	rows [1 << 16]uint32
}

// NewSlider tabulates a rule for one line.
func NewSlider(slide func(Line) Line) *Slider {
	s := new(Slider)
	for row := range len(s.rows) {
		slid := slide(LineOf(uint16(row))).row()
		s.rows[row] |= uint32(slid)
		s.rows[mirror(uint16(row))] |= uint32(mirror(slid)) << 16
	}
	return s
}

func mirror(row uint16) uint16 {
	row = bits.ReverseBytes16(row)
	return row&0x0f0f<<4 | row>>4&0x0f0f
}

func (s *Slider) sideways(b Board) (left, right Board) {
	const lefts = 0x0000ffff0000ffff
	even, odd := Board(s.rows[uint16(b)])|Board(s.rows[uint16(b>>32)])<<32, Board(s.rows[uint16(b>>16)])|Board(s.rows[b>>48])<<32
	swap := (even>>16 ^ odd) & lefts
	return even ^ swap<<16, odd ^ swap
}

// Slide returns the board after each move and before the new tile. A move
// that leaves the board as it was is illegal.
func (s *Slider) Slide(b Board, after *[4]Board) {
	s.SlideApart(b, b, after)
}

// SlideApart slides one board up and down, and another left and right.
func (s *Slider) SlideApart(vertical, horizontal Board, after *[4]Board) {
	up, down := s.sideways(vertical.Transpose())
	after[Up], after[Down] = up.Transpose(), down.Transpose()
	after[Left], after[Right] = s.sideways(horizontal)
}

// Stuck reports whether no move is legal.
func (s *Slider) Stuck(b Board) bool {
	if b.Empty() != 0 {
		return false
	}
	left, _ := s.sideways(b)
	up, _ := s.sideways(b.Transpose())
	return left == b && up == b.Transpose()
}
