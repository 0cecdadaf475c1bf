// Package state saves and restores an optimizer's numbers exactly.
package state

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
)

// ErrMismatch means that saved bytes are not what this optimizer would write.
var ErrMismatch = errors.New("the optimizer's saved state is damaged, or is from other weights or options")

// Codec either writes or reads the fields that it is shown, so that one
// function lists an optimizer's state for both directions.
type Codec struct {
	data    []byte
	reading bool
	broken  bool
}

// Save returns the fields that list shows to its Codec.
func Save(list func(*Codec)) []byte {
	c := Codec{data: make([]byte, 0, 8<<10)} // enough for a few dozen weights
	list(&c)
	return c.data
}

// Load fills the fields that list shows to its Codec. After an error they hold
// nothing of use.
func Load(data []byte, list func(*Codec)) error {
	c := Codec{data: data, reading: true}
	list(&c)
	if c.broken || len(c.data) > 0 {
		return ErrMismatch
	}
	return nil
}

func (c *Codec) word(w uint64) uint64 {
	if !c.reading {
		if len(c.data) == cap(c.data) { // append would grow a large state in small steps
			c.data = slices.Grow(c.data, len(c.data))
		}
		c.data = binary.LittleEndian.AppendUint64(c.data, w)
		return w
	}
	if len(c.data) < 8 {
		c.broken = true
		return 0
	}
	w, c.data = binary.LittleEndian.Uint64(c.data), c.data[8:]
	return w
}

// Count handles a number from 0 to most.
func (c *Codec) Count(n *int, most int) {
	w := c.word(uint64(*n))
	if w > uint64(most) {
		c.broken, w = true, 0
	}
	*n = int(w)
}

// Bool handles a truth value.
func (c *Codec) Bool(b *bool) {
	n := 0
	if *b {
		n = 1
	}
	c.Count(&n, 1)
	*b = n == 1
}

// Float handles finite numbers.
func (c *Codec) Float(numbers ...*float64) {
	for _, x := range numbers {
		*x = math.Float64frombits(c.word(math.Float64bits(*x)))
		c.broken = c.broken || math.IsNaN(*x) || math.IsInf(*x, 0)
	}
}

// Floats handles slices whose lengths the optimizer already knows.
func (c *Codec) Floats(lists ...[]float64) {
	for _, numbers := range lists {
		for i := range numbers {
			c.Float(&numbers[i])
		}
	}
}
