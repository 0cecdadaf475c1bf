package tileeval

import (
	"encoding/binary"
	"math/bits"

	"github.com/heurtune/heurtune/engine/board"
)

// links has a byte for each cell and the next one in its row, and then for each
// cell and the next in its column, going round at the edges. The first cell's
// rank is the low nibble.
type links [32]uint8

// linkCells has the two cells of each link.
var linkCells = func() (cells [len(links{})][2]int) {
	for i := range 16 {
		first := 2*(i%8) + i/8
		cells[i], cells[16+i] = [2]int{first, first&^3 | (first+1)%4}, [2]int{first, (first + 4) % 16}
	}
	return cells
}()

// leaf is a board that has been looked up.
type leaf struct {
	board         board.Board
	links         links
	rows, columns entry
	// corner is the weight of the largest tile in a corner, if the board has that.
	corner int32
}

// lookUp is the inner loop of the portable judges. It writes all links before it
// reads any, since a processor is slow to read back part of what it just wrote.
func (t *tabulation) lookUp(boards *[4]board.Board, leaves *[4]leaf) {
	const low, lastColumn, bytes = 0x0f0f0f0f0f0f0f0f, 0xf000f000f000f000, 0x0101010101010101
	for i := range leaves {
		leaf := &leaves[i]
		cells := uint64(boards[i])
		leaf.board = boards[i]
		shifted := cells>>4&^lastColumn | cells<<12&lastColumn
		even, odd, below := cells&low, cells>>4&low, bits.RotateLeft64(cells, -16)
		binary.LittleEndian.PutUint64(leaf.links[0:], cells)
		binary.LittleEndian.PutUint64(leaf.links[8:], shifted)
		binary.LittleEndian.PutUint64(leaf.links[16:], even|below&low<<4)
		binary.LittleEndian.PutUint64(leaf.links[24:], odd|below&^low)
		// The corners are the ends of the first row and the last.
		room := min(headroom[uint8(shifted>>8)], headroom[shifted>>56])
		leaf.corner = onlyIf(((even+room)|(odd+room))&(bytes<<4) == 0, t.Corner[0])
	}
	for i := range leaves {
		leaf := &leaves[i]
		e, at := &t.entries, &leaf.links
		leaf.rows = e[0][at[0]] + e[1][at[1]] + e[2][at[2]] + e[3][at[3]] + e[4][at[4]] + e[5][at[5]] + e[6][at[6]] + e[7][at[7]] +
			e[8][at[8]] + e[9][at[9]] + e[10][at[10]] + e[11][at[11]] + e[12][at[12]] + e[13][at[13]] + e[14][at[14]] + e[15][at[15]]
		// Half of the bytes come by shifts, which keeps both the processor's loads and its arithmetic busy.
		even, odd := binary.LittleEndian.Uint64(at[16:]), binary.LittleEndian.Uint64(at[24:])
		leaf.columns = e[16][uint8(even)] + e[17][uint8(even>>8)] + e[18][uint8(even>>16)] + e[19][uint8(even>>24)] +
			e[20][uint8(even>>32)] + e[21][uint8(even>>40)] + e[22][uint8(even>>48)] + e[23][uint8(even>>56)] +
			e[24][uint8(odd)] + e[25][uint8(odd>>8)] + e[26][uint8(odd>>16)] + e[27][uint8(odd>>24)] +
			e[28][uint8(odd>>32)] + e[29][uint8(odd>>40)] + e[30][uint8(odd>>48)] + e[31][uint8(odd>>56)]
	}
}

// headroom has in every byte what takes a link's higher rank to 15, so that any rank above it overflows a nibble.
var headroom = func() (room [256]uint64) {
	for ranks := range room {
		room[ranks] = uint64(board.MaxRank-max(ranks/16, ranks%16)) * 0x0101010101010101
	}
	return room
}()
