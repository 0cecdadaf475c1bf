package record

import (
	"encoding/binary"
	"math/bits"
)

// Number returns the N for which a record is sound at the path bucket/N/key,
// where N is 8 bytes with the most significant first. Any bytes give some N
// below 2^32, so the answer counts only if it is one of the few that are sought.
func Number(bucket, key, record []byte) uint32 {
	end := len(record) - sumSize
	if end <= 0 {
		return 0
	}
	// The checksum is undone as if N were 0. It then differs from the checksum
	// of what comes before N's four low bytes by exactly those bytes.
	var zeros [4]byte
	register := ^binary.LittleEndian.Uint32(record[end:])
	for _, part := range [][]byte{record[:end], key, zeros[:]} {
		for i := len(part) - 1; i >= 0; i-- {
			row := rowByTopByte[register>>24]
			register = (register^castagnoli[row])<<8 | uint32(row^part[i])
		}
	}
	return bits.ReverseBytes32(register ^ ^checksum([][]byte{bucket}, zeros[:]))
}

// rowByTopByte inverts the checksum's table, in which no two rows start alike.
var rowByTopByte = func() (rows [256]byte) {
	for row, value := range castagnoli {
		rows[value>>24] = byte(row)
	}
	return rows
}()
