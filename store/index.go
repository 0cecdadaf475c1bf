package store

import (
	"context"
	"encoding/binary"
	"os"
	"slices"

	"github.com/heurtune/heurtune/store/internal/pages"
	"github.com/heurtune/heurtune/store/internal/record"
)

// index says where a scan of a file found sound records, stale ones included.
// It holds no record itself, so that it stays small.
type index struct {
	file *os.File
	// replaceable has each copy of the records that a later write replaces.
	replaceable []place
	// These are by generation. Where two copies differ, one is of a write that
	// was never committed, and the place is zero because neither can be trusted.
	overviews, candidates map[uint32]place
}

type place struct {
	at        int64
	size, sum uint32
}

var replaceablePaths = [][][]byte{formatSlot.path, progressSlot.path, headerSlot.path, spareSlot.path, checkpointSlot.path, resultSlot.path}

// newIndex stops early if ctx ends.
func newIndex(ctx context.Context, file *os.File) *index {
	x := &index{file: file, overviews: map[uint32]place{}, candidates: map[uint32]place{}}
	pages.Scan(ctx, file, x.add)
	return x
}

// lastGeneration leaves out the candidates, whose numbers may be garbage.
func (x *index) lastGeneration() (last int) {
	for number := range x.overviews {
		last = max(last, int(number))
	}
	return last
}

// add learns a record's path from its checksum, since a leaf has only the key.
func (x *index) add(key, value []byte, at int64) {
	if len(value) < 4 {
		return
	}
	found := place{at, uint32(len(value)), binary.LittleEndian.Uint32(value[len(value)-4:])}
	belongs := func(path [][]byte) bool { return string(path[len(path)-1]) == string(key) && record.Sound(path, value) }
	switch {
	case slices.ContainsFunc(replaceablePaths, belongs):
		x.replaceable = append(x.replaceable, found)
	case string(key) == valueKey:
		addPlace(x.candidates, record.Number(candidatesSlot(0).path[0], key, value), found)
	case len(key) == len(numberKey(0)):
		if number := binary.BigEndian.Uint32(key[4:]); belongs(overviewSlot(int(number)).path) {
			addPlace(x.overviews, number, found)
		}
	}
}

func addPlace(places map[uint32]place, number uint32, found place) {
	if other, ok := places[number]; ok && other.sum != found.sum {
		found = place{}
	}
	places[number] = found
}

// readAt returns the record at a place, and whether it is a sound one of this slot.
func (s slot[T]) readAt(file *os.File, p place) (value T, ok bool) {
	data := make([]byte, p.size)
	if _, err := file.ReadAt(data, p.at); err != nil {
		return value, false
	}
	if decoded, ok := record.Decode(s.path, s.layout, data); ok {
		return decoded, true
	}
	return value, false
}

// copies returns every version of a replaceable record that the file holds.
func (s slot[T]) copies(x *index) (values []T) {
	for _, p := range x.replaceable {
		if value, ok := s.readAt(x.file, p); ok {
			values = append(values, value)
		}
	}
	return values
}
