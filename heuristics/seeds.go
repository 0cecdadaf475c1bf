package heuristics

// HeldOut reports whether a seed is of those that a search never plays: the
// hold-out's and those of matches. A game with test problems of its own keeps
// them for these seeds.
func HeldOut(seed uint64) bool { return seed >= 1<<30 }
