package tuner

// answer returns the weights that the search would hand out now.
func (r *run) answer() []float64 {
	if r.checkpoint.Generation == 0 {
		return r.Space.Starts()
	}
	return r.checkpoint.Recommended
}

// answerGamesDue returns how many games of its own the answer has earned. A long
// run saves up a few, since an odd game makes a round end unevenly.
func (r *run) answerGamesDue() int {
	const (
		gamesForEach           = 33 // which keeps them under 3% of all
		mostSaved, batchesOver = 16, 1000
	)
	due := r.checkpoint.Unfollowed / gamesForEach
	if due < min(r.checkpoint.Games/batchesOver, mostSaved) {
		return 0
	}
	return min(due, r.gamesLeft()/2)
}

// answerList returns the answer's own games, against the opponent of the
// hold-out. It asks for none if the first candidate plays those very games. A
// failure only ends them, since it is for the hold-out to blame an answer. first may be nil.
func (r *run) answerList(seeds seedList, first *outcomeList) *outcomeList {
	answer := newGameList(seeds, opponents(r.Opponent)).newOutcomeList(r.answer(), noTolerance)
	if first == nil || answer.key != first.key {
		answer.ask(r.answerGamesDue())
	}
	return answer
}

// followAnswer adds the answer's games to the generation, and their scores to the trend.
func (r *run) followAnswer(answer, first *outcomeList, generation *Overview, next *Checkpoint) {
	for _, at := range answer.failedAt {
		r.lose(next, LostGame{Weights: answer.weights, Failure: answer.outcomes[at].Failure})
	}
	candidatesGames := generation.Games - r.checkpoint.Games
	generation.Games += answer.asked
	stoodFor := next.Unfollowed
	switch {
	case first != nil && answer.key == first.key:
		answer, stoodFor, next.Unfollowed = first, stoodFor+candidatesGames, 0
	case answer.asked > 0:
		next.Unfollowed = candidatesGames
	default:
		next.Unfollowed += candidatesGames
	}
	if sum, scored := answer.total(answer.reviewed); scored > 0 {
		generation.AnswerGames, generation.AnswerScore = scored, sum/float64(scored)
		next.Answer = next.Answer.add(scored, generation.AnswerScore, float64(stoodFor)/float64(generation.Games))
	}
}
