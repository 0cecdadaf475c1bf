package threes

import (
	rules "github.com/heurtune/heurtune/engine/threes"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
)

// lastValues returns each move's value with two moves to go. It hands the judge
// all branches at once. One query for each branch covers the tiles of every hint
// that can follow.
func (s *search) lastValues(n node, hint rules.Hint) (values lookahead.Values) {
	leaves, state := s.branch(s.leaves[:0], n.board, hint, &values), n.supply.Key()
	var worth [mostBranches]float64
	var asked [mostBranches]uint8
	count := 0
	for i := range leaves {
		leaf, found := &leaves[i], false
		if worth[i], found = s.cache.Get(lookahead.NewKey(leaf.board, 1, state, 0)); !found {
			s.queries[count], asked[count] = query(leaf.board, s.outlook(n.supply, leaf.largest).tiles), uint8(i)
			count++
		}
	}
	s.judge.Judge(s.queries[:count], s.verdicts[:count])
	for q, i := range asked[:count] {
		leaf := &leaves[i]
		if worth[i] = s.expectedReply(&s.outlooks[leaf.largest], &s.verdicts[q]); worth[i] == lookahead.Illegal {
			worth[i] = s.judge.Evaluate(leaf.board)
		}
		s.cache.Put(lookahead.NewKey(leaf.board, 1, state, 0), worth[i])
	}
	for i := range leaves {
		values[leaves[i].move] += float64(leaves[i].probability * worth[i])
	}
	return values
}

// outlook is the hints that can come next.
type outlook struct {
	supply rules.Supply
	tiles  rules.Hint // spans them all
	draws  []rules.Draw
	room   [lookahead.MostTiles]rules.Draw
}

func (s *search) outlook(supply rules.Supply, largest uint8) *outlook {
	o := &s.outlooks[largest]
	if o.draws == nil || o.supply != supply {
		o.supply, o.draws = supply, s.rules.AppendDraws(o.room[:0], supply, int(largest))
		first, last := o.draws[0].Hint, o.draws[len(o.draws)-1].Hint
		o.tiles = rules.Hint{First: first.First, Count: last.First + last.Count - first.First}
	}
	return o
}

// expectedReply returns the mean, over the hints, of the best move's value.
func (s *search) expectedReply(o *outlook, verdict *lookahead.Verdict) (mean float64) {
	if s.rules == rules.Simple {
		values := s.meanOver(o.tiles, verdict)
		return values.Highest()
	}
	for i := range o.draws {
		draw := &o.draws[i]
		byTile := verdict.Values[draw.Hint.First-o.tiles.First:]
		up, down, left, right := byTile[0][0], byTile[0][1], byTile[0][2], byTile[0][3]
		for tile := 1; tile < int(draw.Hint.Count); tile++ {
			more := &byTile[tile]
			up, down, left, right = up+more[0], down+more[1], left+more[2], right+more[3]
		}
		mean += float64(draw.Probability / float64(draw.Hint.Count) * max(up, down, left, right))
	}
	return mean
}
