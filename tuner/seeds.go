package tuner

import "github.com/heurtune/heurtune/engine/rng"

// purpose is what randomness is for. Each purpose that plays games has a range
// of seeds to itself, so the search can never see a seed that scores a result.
type purpose uint64

const (
	forSearch purpose = iota + 1
	forHoldout
	forMatch
	forOptimizer
)

// seedBits makes room for the three ranges below 2^31, and leaves out the
// seed 0, which many programs take to mean "pick one at random".
const seedBits = 29

// MaxGames is the most games that one set of weights can be scored on.
const MaxGames = 500_000_000

// seedList is an endless list of seeds, of which the first 2^seedBits differ.
type seedList struct {
	purpose purpose
	key     uint64
	skipped int
}

func newSeedList(runSeed uint64, generation int, p purpose) seedList {
	return seedList{purpose: p, key: rng.Derive(runSeed, uint64(generation), uint64(p))}
}

// from returns the list without its first n seeds.
func (l seedList) from(n int) seedList {
	l.skipped += n
	return l
}

// first returns the first n seeds. Every step is a bijection of seedBits bits.
func (l seedList) first(n int) []uint64 {
	const mask = 1<<seedBits - 1
	seeds := make([]uint64, n)
	for i := range seeds {
		x := (uint64(l.skipped+i) + l.key) * 0x2c1b3c6d & mask
		x = (x ^ x>>15 + l.key>>32) * 0x297a2d39 & mask
		seeds[i] = uint64(l.purpose)<<seedBits | (x ^ x>>14)
	}
	return seeds
}
