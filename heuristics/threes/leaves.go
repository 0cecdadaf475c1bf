package threes

import (
	"github.com/heurtune/heurtune/engine/board"
	rules "github.com/heurtune/heurtune/engine/threes"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
)

// lastValues returns each move's value with two moves to go. It hands the judge
// at once all branches that have the same hints ahead.
func (s *search) lastValues(n node, hint rules.Hint) (values lookahead.Values) {
	leaves := s.branch(&s.leaves, n.board, hint, &values)
	for len(leaves) > 0 {
		alike := s.ask(leaves, n.supply)
		for i := range leaves[:alike] {
			values[leaves[i].move&3] += float64(leaves[i].probability * s.worths[leaves[i].answer])
		}
		leaves = leaves[alike:]
	}
	return values
}

// ask finds the worths of the first leaves that share their largest tile, and returns their number.
func (s *search) ask(leaves []branch, supply rules.Supply) (alike int) {
	largest, state := leaves[0].largest, supply.Key()
	outlook := s.outlook(supply, largest)
	tiles := rules.Hint{First: uint8(outlook.First), Count: uint8(outlook.Last - outlook.First + 1)}
	// The judge's answers go to the front of worths, and the cache's to the back.
	asked, known := 0, len(s.worths)
	for ; alike < len(leaves) && leaves[alike].largest == largest; alike++ {
		leaf := &leaves[alike]
		if worth, found := s.cache.Get(lookahead.NewKey(leaf.board, 1, state, 0)); found {
			known--
			s.worths[known], leaf.answer = worth, uint8(known)
		} else {
			s.queries[asked], leaf.answer = query(leaf.board, tiles), uint8(asked)
			asked++
		}
	}
	queries, worths := s.queries[:asked], s.worths[:asked]
	s.foresee(outlook, tiles, queries, worths)
	for i, q := range queries {
		if worths[i] == lookahead.Illegal {
			worths[i] = s.judge.Evaluate(q.Board)
		}
		s.cache.Put(lookahead.NewKey(q.Board, 1, state, 0), worths[i])
	}
	return alike
}

func (s *search) foresee(outlook *lookahead.Outlook, tiles rules.Hint, queries []lookahead.Query, worths []float64) {
	if s.foreseer != nil {
		s.foreseer.Foresee(outlook, queries, worths)
		return
	}
	s.judge.Judge(queries, s.verdicts[:len(queries)])
	for i := range worths {
		if s.rules == rules.Simple {
			values := s.meanOver(tiles, &s.verdicts[i])
			worths[i] = values.Highest()
		} else {
			worths[i] = outlook.Worth(&s.verdicts[i])
		}
	}
}

// outlooks keeps the latest outlook for each largest rank and each number of 1s, 2s and 3s in the deck.
type outlooks [board.MaxRank + 1][rules.CardsOfAKind + 1][rules.CardsOfAKind + 1][rules.CardsOfAKind + 1]struct {
	supply rules.Supply
	lookahead.Outlook
}

func (s *search) outlook(supply rules.Supply, largest uint8) *lookahead.Outlook {
	if s.outlooks == nil {
		s.outlooks = new(outlooks)
	}
	o := &s.outlooks[largest][supply.Deck[0]][supply.Deck[1]][supply.Deck[2]]
	if o.HintCount == 0 || o.supply != supply {
		var room [lookahead.MostTiles]rules.Draw
		draws := s.rules.AppendDraws(room[:0], supply, int(largest))
		for i, draw := range draws {
			first, count := int(draw.Hint.First), int(draw.Hint.Count)
			o.Hints[i], o.Last = lookahead.Hint{First: first, Count: count, Weight: draw.Probability / float64(count)}, first+count-1
		}
		o.supply, o.First, o.HintCount = supply, o.Hints[0].First, len(draws)
	}
	return &o.Outlook
}
