package ga

// These were chosen by measurement, on the problems that docs/search.md lists.
// Any change to them needs a new Method.Revision.
const (
	// A generation has populationFactor·√weights candidates when scores are all
	// noise, so that it sees many seeds, and e^populationBoost times as many
	// when they are all signal.
	populationFactor = 6
	populationBoost  = 1.2

	firstSpread = 0.12
	// widestSpread limits mutation on an axis that seems not to matter: a wide
	// spread pulls the centre away from a steep side, and so off the optimum.
	widestSpread = 0.16
	// inheritance is what a mutated child keeps of its parents' difference.
	inheritance = 0.2

	// firstStride scales the centre's step, and strideDecay is the power of the
	// search's age by which it falls. boostRate is how fast it follows its path.
	firstStride = 0.17
	strideDecay = 0.28
	boostRate   = 0.05
	// longestStride, as a share of a mutation's length, keeps the centre among
	// its children, however steep the slope.
	longestStride = 0.2

	// The centre should lead its children by firstLead with 20 weights, by more
	// with more weights, and by less as the search ages.
	firstLead     = 0.43
	leadByWeights = 0.08
	leadByAge     = 0.05
	// spreadRate is how fast the spread follows the lead, and spreadUrgency how
	// much faster when the lead stays off target.
	spreadRate    = 0.05
	spreadUrgency = 0.1

	// axisRate and pairRate are how fast mutation learns each weight's scale
	// and each pair's correlation. signalBoost speeds the latter when scores are clear.
	axisRate    = 0.28
	pairRate    = 0.19
	signalBoost = 1.4

	// forgetting makes the answer average about the last 1/forgetting of the games.
	forgetting = 6.5
)

// age grows from 1, and reaches 2 at generation 20.
func age(generation int) float64 { return 1 + float64(generation)/20 }
