package tuner

// Successor is an Optimizer that can continue the runs of its method's earlier
// revisions. A method whose Revision rises must become one, and stay one for
// every revision that was ever released.
type Successor interface {
	// TakeOver replaces the state of a new Optimizer by what an earlier revision
	// had learnt, which that revision's MarshalBinary wrote. It draws no
	// randomness, so the same state always gives the same search.
	TakeOver(revision int, state []byte) error
}
