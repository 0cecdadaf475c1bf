// Package heuristics holds the contract between games and the tuner: a Game
// has a Space of weights, and makes Players that turn weights and seeds into
// scores.
package heuristics

import (
	"github.com/heurtune/heurtune/heuristics/option"
)

// Kind is a game as a config names it.
type Kind struct {
	Name    string
	Summary string
	// UserWeights says that the game has no weights built in: the config lists
	// them, and New gets them as [Setup.Space], with [Setup.Folder].
	UserWeights bool
	// New reads the game's options from setup and makes the game. It starts no
	// process and plays nothing.
	New func(setup Setup) (Game, error)
	// Defaults may be set with UserWeights. It is called when a config is read,
	// and never for a stored run, so it may read files or ask a program. It gets
	// the config's weights with their Name, Table, Choices and Start, which is NaN
	// if the config has none, and without bounds. It returns those of them that it
	// knows, with the program's own Start, and any Min, Max, Integer, Choices and Place.
	// Given no weights, it may return those that the program offers.
	Defaults func(setup Setup) (Space, error)
}

// Setup is what a config says about its game. The caller checks the readers
// for mistakes and unknown keys afterwards, whatever New returns.
type Setup struct {
	Rules, Player, Program *option.Reader
	// Space is the config's own weights, for a game that has none built in.
	Space Space
	// Folder is where the config's relative paths start.
	Folder string
}

// Game is a set of rules and a player with weights. It is immutable and safe
// for concurrent use. It may also be a [Replayer], an [Adviser], a [Limiter],
// a [Normalizer], an [Appraiser] or a [Fingerprinter].
type Game interface {
	Info() Info
	// NewPlayer returns a Player for one goroutine. It is cheap: a Player
	// acquires what it needs when it first plays.
	NewPlayer() Player
}

// Info describes a Game. Callers do not change its slices.
type Info struct {
	Name string
	// Revision rises whenever the same options, weights and seed would give
	// another score.
	Revision int
	// Evaluator names the set of weights, such as "full". Weights made for one
	// evaluator mean nothing to another.
	Evaluator string
	// Space has the default starts and bounds. It is empty for a player
	// without weights. Weights named position_R_C form a matrix.
	Space Space
	// Metric says in a few words what a score is, such as "moves".
	Metric string
	// Minimize says that a lower score is better.
	Minimize bool
	// Measures are reported beside the score.
	Measures []Measure
	// Opponent is set by a game whose jobs need opponents' weights:
	// [OpponentStart], [OpponentPool], [OpponentSelf], [OpponentDefaults], or a
	// reference to a weights file.
	Opponent string
	// OpponentSpaces has the weights of each other evaluator that an opponent may use,
	// by its name. They differ in length from each other and from Space, so the length
	// of a job's opponent tells its evaluator.
	OpponentSpaces map[string]Space
	// Pair is set by a match, in which each seed is played once from each side.
	// Its scores come with Elo.
	Pair func(Outcome) Pair
	// Symmetric says that a job's weights and its opponent's play alike, so that
	// equal ones score Level, and what one scores above that the other scores
	// below. [OpponentSelf] needs it.
	Symmetric bool
	Level     float64
	// Budget and Holdout are the default numbers of games.
	Budget, Holdout int
	// Batch is the fewest games that keep a Player efficient; 0 means 1.
	Batch int
	// Slots is how many games a [Streamer] keeps going at once, or 0 if games are played
	// one by one. A search may depend on it, so it is the same on every processor.
	Slots int
	// Costly says that each finished game is worth storing at once.
	Costly bool
	// Restarts says that a Player starts anew whenever the weights change.
	Restarts bool
	// Builds says that new weights cost a build, which a machine's Players share.
	Builds bool
	// Deterministic says that a score depends on the weights alone, so that each
	// setting of them is played once.
	Deterministic bool
	// Caveat is a warning that export prints, for a player that imitates someone's
	// program. It says what that program needs before tuned weights gain anything there.
	Caveat string
	// CodePath names the kernel in use, such as "avx2". It changes no score.
	CodePath string
}

// Measure is a quantity whose mean over games tells more than the score, such
// as how often a tile is reached.
type Measure struct {
	Name  string // a key for JSON, such as "reached_2048"
	Label string // for people, such as "reached 2048"
	Rate  bool   // the mean is a share of games, from 0 to 1
	// Group is the heading under which the report lists this measure with others
	// of its sort. The terminal leaves out a measure that has one.
	Group string
	// Of returns one game's value, or NaN if the game does not count.
	Of func(Outcome) float64
}
