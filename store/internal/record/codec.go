// Package record turns the parts of a run into the checksummed bytes that
// docs/formats.md describes, and back.
package record

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"slices"
)

const sumSize = 4

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// Codec either writes or reads, so that one function lays out a record for
// both. Writing changes no value.
type Codec struct {
	data    []byte
	reading bool
	failed  bool
}

// Layout lists the fields of a T in their stored order.
type Layout[T any] func(c *Codec, value *T)

// Encode returns the record for a place in the database.
func Encode[T any](path [][]byte, layout Layout[T], value T) []byte {
	var c Codec
	layout(&c, &value)
	return binary.LittleEndian.AppendUint32(c.data, checksum(path, c.data))
}

// Decode returns a value that shares no memory with the record, and whether
// the record is sound and belongs at this path.
func Decode[T any](path [][]byte, layout Layout[T], record []byte) (value T, ok bool) {
	if !Sound(path, record) {
		return value, false
	}
	c := Codec{data: record[:len(record)-sumSize], reading: true}
	layout(&c, &value)
	return value, !c.failed && len(c.data) == 0
}

// Sound reports whether a record has the right checksum for this path.
func Sound(path [][]byte, record []byte) bool {
	end := len(record) - sumSize
	return end > 0 && binary.LittleEndian.Uint32(record[end:]) == checksum(path, record[:end])
}

func checksum(path [][]byte, body []byte) (sum uint32) {
	for _, name := range path {
		sum = crc32.Update(sum, castagnoli, name)
	}
	return crc32.Update(sum, castagnoli, body)
}

func (c *Codec) fail() { c.data, c.failed = nil, true }

func integer[T ~int | ~int64 | ~uint32 | ~uint64](c *Codec, n *T) {
	if !c.reading {
		c.data = binary.AppendUvarint(c.data, uint64(*n))
		return
	}
	value, size := binary.Uvarint(c.data)
	if size <= 0 || uint64(T(value)) != value {
		c.fail()
		return
	}
	*n, c.data = T(value), c.data[size:]
}

func float(c *Codec, x *float64) {
	switch {
	case !c.reading:
		c.data = binary.LittleEndian.AppendUint64(c.data, math.Float64bits(*x))
	case len(c.data) < 8:
		c.fail()
	default:
		*x, c.data = math.Float64frombits(binary.LittleEndian.Uint64(c.data)), c.data[8:]
	}
}

// flag lays out truth values as the bits of one integer, the first as the lowest.
func flag(c *Codec, flags ...*bool) {
	var bits uint64
	for i, set := range flags {
		if *set {
			bits |= 1 << i
		}
	}
	if integer(c, &bits); bits>>len(flags) != 0 {
		c.fail()
	} else if c.reading {
		for i, set := range flags {
			*set = bits>>i&1 == 1
		}
	}
}

// length refuses more items than there are bytes left, before any is allocated.
func length(c *Codec, n int) int {
	if integer(c, &n); c.reading && (n < 0 || n > len(c.data)) {
		c.fail()
		return 0
	}
	return n
}

func blob[T ~[]byte](c *Codec, b *T) {
	if n := length(c, len(*b)); !c.reading {
		c.data = append(c.data, *b...)
	} else if n > 0 {
		*b, c.data = slices.Clone(c.data[:n]), c.data[n:]
	}
}

func text(c *Codec, s *string) {
	b := []byte(*s)
	if blob(c, &b); c.reading {
		*s = string(b)
	}
}

func list[T any](c *Codec, items *[]T, layout Layout[T]) {
	if n := length(c, len(*items)); c.reading && n > 0 {
		*items = make([]T, n)
	}
	for i := range *items {
		layout(c, &(*items)[i])
	}
}

func floats(c *Codec, values *[]float64) {
	if !c.reading && cap(c.data)-len(c.data) < 8*len(*values) {
		c.data = slices.Grow(c.data, len(c.data)+8*len(*values)) // append would grow a long record in small steps
	}
	list(c, values, float)
}

func present[T any](c *Codec, value **T, layout Layout[T]) {
	if c.reading {
		*value = new(T)
	}
	layout(c, *value)
}
