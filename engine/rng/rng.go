// Package rng derives all of heurtune's randomness from seeds, with integer
// arithmetic that is the same on every machine.
package rng

// golden is SplitMix64's increment (Steele, Lea and Flood, 2014).
const golden = 0x9e3779b97f4a7c15

// Derive returns a seed that depends on seed and on each label in order.
// Different labels give unrelated streams.
func Derive(seed uint64, labels ...uint64) uint64 {
	seed = mix(seed + golden)
	for _, label := range labels {
		seed = mix(seed + (label+1)*golden)
	}
	return seed
}

func mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Stream is a SplitMix64 generator. A copy continues independently from the
// same place, and a pointer to one is a math/rand/v2 Source.
type Stream struct{ state uint64 }

// New returns the stream of a seed for one purpose, such as chance or a
// player's own choices.
func New(seed, purpose uint64) Stream { return Stream{Derive(seed, purpose)} }

// Uint64 returns the next 64 random bits.
func (s *Stream) Uint64() uint64 {
	s.state += golden
	return mix(s.state)
}

// IntN returns a number in [0, n) for 0 < n < 2^32. It always uses one draw,
// at the price of a bias below n/2^32.
func (s *Stream) IntN(n int) int { return int(s.Uint64() >> 32 * uint64(n) >> 32) }

// Float64 returns a number in [0, 1).
func (s *Stream) Float64() float64 { return float64(s.Uint64()>>11) / (1 << 53) }
