package memory

import (
	"math"
	"sync"

	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/memory/internal/exact"
)

var infogainSpace = heuristics.Space{
	{Name: "pairs", Meaning: "the chance that the move takes a pair", Start: 1, Min: 0, Max: 2},
	{Name: "information", Meaning: "the expected drop in the layout's entropy, in bits", Start: 0.1, Min: -0.5, Max: 0.5},
}

// infogainScores tries the moves on layouts that agree with what is known. It
// deals only the two new cards that a move can turn. A pass scores 0.
func infogainScores(weights []float64, n, k, samples int, stream *rng.Stream) (scores moveScores) {
	unknown := 2*n - k
	var mates, lucky, strangers int // first cards with a known mate; second cards that match, or show a new face
	for range samples {
		if stream.IntN(unknown) < k {
			mates++
		} else if second := stream.IntN(unknown - 1); second == 0 {
			lucky++
		} else if second > k {
			strangers++
		}
	}
	// Turning one of u unknown cards tells log2(u) bits, or one less if its face
	// is new, as two of the u cards then have it.
	bits, misses := log2Table(), samples-mates
	firstBits := float64(float64(samples)*bits[unknown]) - float64(misses)
	secondBits := float64(float64(misses)*bits[unknown-1]) - float64(strangers)
	score := func(pairs int, drop float64) float64 {
		return (float64(weights[0]*float64(pairs)) + float64(weights[1]*drop)) / float64(samples)
	}
	scores[exact.One], scores[exact.Two] = score(mates, firstBits), score(mates+lucky, firstBits+secondBits)
	return scores
}

// entropy returns log2 of the number of layouts that agree with a position.
func entropy(n, k int) float64 { return log2Factorial(2*n-k) - float64(n-k) }

func log2Factorial(n int) (sum float64) {
	for _, bits := range log2Table()[:n+1] {
		sum += bits
	}
	return sum
}

// log2Table finds each binary digit by squaring, since math.Log2 differs between
// processors. Its entry for 0 is 0.
var log2Table = sync.OnceValue(func() *[2*mostPairs + 1]float64 {
	var table [2*mostPairs + 1]float64
	for i := 1; i < len(table); i++ {
		fraction, exponent := math.Frexp(float64(i))
		x, log := 2*fraction, float64(exponent-1)
		for digit := 0.5; digit > 0x1p-50; digit /= 2 {
			if x *= x; x >= 2 {
				x, log = x/2, log+digit
			}
		}
		table[i] = log
	}
	return &table
})
