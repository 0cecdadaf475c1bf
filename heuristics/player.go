package heuristics

import (
	"context"
	"fmt"
	"iter"
)

// Job asks for one game on each seed with the same weights. Its slices are
// shared and never changed.
type Job struct {
	Weights []float64 `json:"weights"`
	// Opponents has at least one set of weights if [Info.Opponent] is set.
	Opponents [][]float64 `json:"opponents,omitempty"`
	// Seeds are below 2^31.
	Seeds []uint64 `json:"seeds"`
}

// Opponent returns the weights that the game on this seed is played against.
func (j Job) Opponent(seed uint64) []float64 {
	return j.Opponents[seed%uint64(len(j.Opponents))]
}

// CountGames returns the number of games that jobs ask for.
func CountGames(jobs []Job) int {
	games := 0
	for _, job := range jobs {
		games += len(job.Seeds)
	}
	return games
}

// Outcome is the result of one game: a pure function of the game's options,
// the job's weights and opponents, and the seed.
type Outcome struct {
	Score float64 `json:"score"` // NaN or a score beyond MaxScore rejects the weights
	Moves uint32  `json:"moves,omitempty"`
	// Detail is whatever the game's Measures need, packed as the game likes.
	Detail uint64 `json:"detail,omitempty"`
	// Failure is set if the game gave no score.
	Failure *Failure `json:"failure,omitempty"`
	// Forfeit is set if a side lost by a crash, an illegal move or the clock. The
	// score counts, and the forfeit is logged.
	Forfeit *Failure `json:"forfeit,omitempty"`
}

// Failure says why a user's program gave no score for a game.
type Failure struct {
	Seed    uint64 `json:"seed"`
	Reason  string `json:"reason"`
	Timeout bool   `json:"timeout,omitempty"`
	// Rejected says that the program answered, and ruled the weights out.
	Rejected bool `json:"rejected,omitempty"`
	// Output is the end of what the program wrote to stderr.
	Output string `json:"output,omitempty"`
}

func (f *Failure) Error() string {
	if f.Output == "" {
		return fmt.Sprintf("seed %d: %s", f.Seed, f.Reason)
	}
	return fmt.Sprintf("seed %d: %s; its output ends:\n%s", f.Seed, f.Reason, f.Output)
}

// Player plays games on one goroutine, and owns its scratch memory.
type Player interface {
	// Play fills outcomes, which has a place for each seed of each job in
	// order. One failed game fails its job, so the job's later games may get
	// the same Failure unplayed. An error means that no outcome counts: ctx
	// ended, which Play notices well within a second, or no game can be played.
	Play(ctx context.Context, jobs []Job, outcomes []Outcome) error
	// Close releases what the Player holds, such as a process.
	Close() error
}

// Streamer is a Player that keeps several games going at once, and so slows down
// at the end of each Play.
type Streamer interface {
	// Stream plays each batch as Play would, but takes the next one as soon as
	// it has room for a game, and no sooner. Batches may end in any order.
	Stream(ctx context.Context, batches iter.Seq[Batch]) error
}

// Batch is one game or more for a [Streamer], which calls Done once it has
// filled Outcomes.
type Batch struct {
	// Jobs and Outcomes are as in [Player.Play].
	Jobs     []Job
	Outcomes []Outcome
	Done     func()
}

// MaxScore is the largest size of a score, so that sums of squares stay finite.
// A game whose score is beyond it has failed.
const MaxScore = 1e100
