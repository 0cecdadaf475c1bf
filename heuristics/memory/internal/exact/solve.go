package exact

// Solution is perfect play in every position up to some number of pairs.
type Solution struct {
	values
	moves []Move
}

// Solve solves the game for one or two players.
func Solve(players, pairs int) *Solution {
	table := newGrid(pairs)
	s := &Solution{values{players, table, table}, make([]Move, len(table))}
	for n := 1; n <= pairs; n++ {
		for k := n; k >= 0; k-- {
			move := s.best(n, k, 0)
			s.moves[index(n, k)], table[index(n, k)] = move, s.of(move, n, k)
		}
	}
	return s
}

// Best returns an optimal move.
func (s *Solution) Best(n, k int) Move { return s.moves[index(n, k)] }

// Value returns the moves still to be made alone, or else the lead that the
// player to move gains from here on.
func (s *Solution) Value(n, k int) float64 { return s.score(s.own[index(n, k)]) }

// ValueOf is Value when a legal move is made first.
func (s *Solution) ValueOf(move Move, n, k int) float64 {
	if move == Pass && s.Best(n, k) != Pass {
		return -s.Value(n, k) + 0
	}
	return s.score(s.of(move, n, k))
}

// PairsThisTurn returns the pairs that perfect play expects before it misses.
func (s *Solution) PairsThisTurn(pairs, known int) float64 {
	run := newGrid(pairs)
	for n := 1; n <= pairs; n++ {
		for k := range min(n, known) + 1 {
			var lucky float64
			if s.Best(n, k) == Two {
				lucky = times(2*(n-k), 1+run[index(n-1, k)]) / float64(2*n-k-1)
			}
			if s.Best(n, k) != Pass {
				run[index(n, k)] = (times(k, 1+run[index(n-1, k-1)]) + lucky) / float64(2*n-k)
			}
		}
	}
	return run[index(pairs, known)]
}

// Score returns a strategy's mean score: its moves alone, or its lead over
// opponent, averaged over both seats. A nil strategy is the best reply.
func Score(players, pairs int, strategy, opponent Strategy) float64 {
	mine := values{players, newGrid(pairs), newGrid(pairs)}
	theirs := values{players, mine.other, mine.own}
	for n := 1; n <= pairs; n++ {
		for k := n; k >= 0; k-- {
			var move, reply Move
			if players == 2 {
				reply = opponent(n, k)
			}
			replyValue := theirs.of(reply, n, k)
			if strategy != nil {
				move = strategy(n, k)
			} else {
				move = mine.best(n, k, -replyValue)
			}
			value := mine.of(move, n, k)
			// Whoever passes hands the same position to the other.
			if move == Pass {
				value = -replyValue
			} else if reply == Pass {
				replyValue = -value
			}
			mine.own[index(n, k)], theirs.own[index(n, k)] = value, replyValue
		}
	}
	start := index(pairs, 0)
	if players == 1 {
		return mine.score(mine.own[start])
	}
	return (mine.own[start] - theirs.own[start]) / 2
}
