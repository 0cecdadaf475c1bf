package lookahead

// WidestHint is the most tiles that a hint of Threes leaves open.
const WidestHint = 3

// Foreseer is a Judge of the official Threes with one slot, which has a quicker
// way to a position's worth than through its Verdict.
type Foreseer interface {
	// Foresee sets each query's worth. Both slices must have capacity for an even number.
	Foresee(outlook *Outlook, queries []Query, worths []float64)
}

// Outlook is the hints that can come next in Threes.
type Outlook struct {
	// First and Last are the lowest and the highest rank in any of the hints.
	First, Last int
	HintCount   int
	Hints       [MostTiles]Hint
}

// Hint stands for Count tiles of consecutive ranks from First. Weight is the probability of each.
type Hint struct {
	First, Count int
	Weight       float64
}

// Worth returns the mean, over the hints, of the best move's value. The verdict
// is on the outlook's tiles.
func (o *Outlook) Worth(verdict *Verdict) (mean float64) {
	for _, hint := range o.Hints[:o.HintCount] {
		byTile := verdict.Values[hint.First-o.First:]
		up, down, left, right := byTile[0][0], byTile[0][1], byTile[0][2], byTile[0][3]
		for tile := 1; tile < hint.Count; tile++ {
			more := &byTile[tile]
			up, down, left, right = up+more[0], down+more[1], left+more[2], right+more[3]
		}
		mean += float64(hint.Weight * max(up, down, left, right))
	}
	return mean
}
