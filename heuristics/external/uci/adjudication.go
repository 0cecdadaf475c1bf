package uci

// adjudication cuts a game short. It needs both engines to agree, since weights
// that only inflate the evaluation must gain nothing by it.
type adjudication struct {
	resignScore, resignMoves        int
	drawScore, drawMoves, drawAfter int
	maxPlies                        int
}

// streaks counts a game's plies, and the latest of them that agree on a result.
type streaks struct {
	plies, level int
	ahead        [2]int // by colour
}

// judge takes the answer with which a side has just moved.
func (a adjudication) judge(s *streaks, mover int, last answer) (ending, bool) {
	extend := func(streak *int, holds bool) {
		if *streak++; !holds || !last.scored {
			*streak = 0
		}
	}
	s.plies++
	extend(&s.ahead[mover], last.score >= a.resignScore)
	extend(&s.ahead[1-mover], last.score <= -a.resignScore)
	extend(&s.level, max(last.score, -last.score) <= a.drawScore)
	for colour, plies := range s.ahead {
		if a.resignMoves > 0 && plies >= 2*a.resignMoves {
			return lossOf(1-colour, "resignation"), true
		}
	}
	if a.drawMoves > 0 && s.level >= 2*a.drawMoves && s.plies >= 2*a.drawAfter {
		return ending{draw, "agreement"}, true
	}
	return ending{draw, "most plies"}, s.plies >= a.maxPlies
}
