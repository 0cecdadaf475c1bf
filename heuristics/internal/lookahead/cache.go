package lookahead

import (
	"math"
	"math/bits"

	"github.com/heurtune/heurtune/engine/board"
)

// Key is everything that a node's value depends on, beside the weights. Since
// the cut-off is a function of it, a cache hit changes no result.
type Key struct {
	board   board.Board
	context uint64
}

// NewKey names a board with depth moves to go. The state, below 2^24, is what
// else is known of the game, and reach is the probability that the cut-off sees.
func NewKey(b board.Board, depth int, state uint32, reach float32) Key {
	if depth == 1 {
		reach = 0 // nothing is left to cut off, so more paths can share the node
	}
	return Key{b, uint64(math.Float32bits(reach))<<32 | uint64(state)<<8 | uint64(depth)}
}

// Cache is a transposition table in which a new entry replaces an old one. A
// nil Cache keeps nothing.
type Cache struct {
	entries []entry
	epoch   uint64
}

type entry struct {
	key   Key
	epoch uint64
	value float64
}

// NewCache returns a cache for searches of this depth: nil below 3, where
// hardly a node repeats.
func NewCache(depth int) *Cache {
	if depth < 3 {
		return nil
	}
	return &Cache{entries: make([]entry, 1<<min(3*depth+2, 17)), epoch: 1}
}

// Clear forgets every entry.
func (c *Cache) Clear() {
	if c != nil {
		c.epoch++
	}
}

// Get returns the value stored for key, if it is still there.
func (c *Cache) Get(key Key) (value float64, found bool) {
	if c == nil {
		return 0, false
	}
	e := c.slot(key)
	return e.value, e.key == key && e.epoch == c.epoch
}

// Put stores a value.
func (c *Cache) Put(key Key, value float64) {
	if c != nil {
		*c.slot(key) = entry{key, c.epoch, value}
	}
}

func (c *Cache) slot(key Key) *entry {
	high, low := bits.Mul64(uint64(key.board)^key.context*0xbf58476d1ce4e5b9, 0x9e3779b97f4a7c15)
	return &c.entries[(high^low>>32)&uint64(len(c.entries)-1)]
}
