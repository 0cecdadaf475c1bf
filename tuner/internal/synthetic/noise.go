package synthetic

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/heurtune/heurtune/engine/rng"
)

// luck returns a standard normal number for one game. The share shared of its
// variance comes from the seed, which like a deal of cards is good or bad for
// everyone and also favours certain weights. The rest differs with any change
// of the weights, as a game of 2048 does after one other move.
func luck(seed, identity uint64, offsets []float64, shared float64) float64 {
	const favoured, favour = 3, 2
	stream := rng.New(seed, 0)
	random := rand.New(&stream)
	deal, variance := random.NormFloat64(), 1.0
	for range favoured {
		lean := favour * offsets[stream.IntN(len(offsets))]
		deal += lean * random.NormFloat64()
		variance += lean * lean
	}
	stream = rng.New(seed, identity|1)
	return math.Sqrt(shared/variance)*deal + math.Sqrt(1-shared)*random.NormFloat64()
}

// noise turns standard normal luck into a score whose mean is expected.
type noise func(expected, luck float64) float64

func normal(deviation float64) noise {
	return func(expected, luck float64) float64 { return expected + deviation*luck }
}

// skewed is log-normal, with a deviation in proportion to the mean.
func skewed(spread float64) noise {
	return func(expected, luck float64) float64 { return expected * math.Exp(spread*luck-spread*spread/2) }
}

// heavy is Tukey's h distribution with h = 0.4: its variance is barely finite.
func heavy(scale float64) noise {
	return func(expected, luck float64) float64 { return expected + scale*luck*math.Exp(0.2*luck*luck) }
}

func winOrLose(chance, luck float64) float64 {
	if math.Erfc(luck/math.Sqrt2)/2 < chance {
		return 1
	}
	return 0
}

// pairOfGames is the mean result of two games, half of which are drawn between
// equals. Each game is two tosses of a coin for half a point.
func pairOfGames(expected, luck float64) float64 {
	tosses, quantile, heads := distuv.Binomial{N: 4, P: expected}, distuv.UnitNormal.CDF(luck), 0.0
	for below := tosses.Prob(0); below < quantile && heads < tosses.N; below += tosses.Prob(heads) {
		heads++
	}
	return heads / tosses.N
}

// payoff turns a loss into an expected score.
type payoff func(loss float64) float64

// falling has no floor. The start loses 1.
func falling(best, start float64) payoff {
	return func(loss float64) float64 { return best - (best-start)*loss }
}

// levelling flattens out towards zero, as a game's score does for bad weights.
func levelling(best, start float64) payoff {
	return func(loss float64) float64 { return best / (1 + (best/start-1)*loss) }
}
