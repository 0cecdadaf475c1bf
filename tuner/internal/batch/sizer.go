package batch

import "time"

// Limits say how long a batch should take.
type Limits struct {
	shortest, longest time.Duration
	// longestShare bounds a batch that is a worker's whole share of a round.
	longestShare time.Duration
}

var (
	// Local suits batches that cost next to nothing to hand out. They are short,
	// so that an interruption loses little.
	Local = Limits{longest: 20 * time.Millisecond}
	// Remote suits batches that should outlast their round trip, yet lose little
	// if their worker dies.
	Remote = Limits{shortest: 5 * time.Millisecond, longest: 250 * time.Millisecond, longestShare: 750 * time.Millisecond}
)

// Sizer decides how many games go into a batch, from how long earlier batches
// took. It is not safe for concurrent use.
type Sizer struct {
	Limits    Limits
	Efficient int // the fewest games that a Player plays at full speed; may be 0
	// WholeJobs keeps a short job in one batch, since each machine that plays a
	// part of it has to build it.
	WholeJobs bool

	gameTime time.Duration // a running estimate; 0 before the first batch
	// evenness is a running share of the batches whose games took about gameTime.
	evenness float64
}

// Observe takes in how long a batch took. The estimate rises at once and falls
// slowly, because too large a batch idles other workers, which costs more than
// handing out a small one.
func (s *Sizer) Observe(games int, took time.Duration) {
	const memory = 32 // batches
	latest := max(took/time.Duration(games), 1)
	if s.evenness -= s.evenness / memory; (latest - s.gameTime).Abs() < s.gameTime/8 {
		s.evenness += 1.0 / memory
	}
	s.gameTime = max(latest, (3*s.gameTime+latest)/4)
}

// Next cuts the next batch. Batches shrink as the games run out, so that all
// workers finish together, and none is more than one worker's share.
func (s *Sizer) Next(c *Cutter, workers int) Batch {
	share, half := (c.total+workers-1)/workers, c.left/(2*workers)
	if s.Limits.shortest == 0 {
		// Where a batch costs nothing to hand out, the workers divide even the
		// last efficient batches among them.
		share = (c.left + workers - 1) / workers
		half = (share + 1) / 2
	}
	games := max(s.Efficient, 1)
	switch {
	case s.gameTime == 0:
	case s.evenness > 0.9 && time.Duration(share)*s.gameTime <= s.Limits.longestShare:
		games = share // All games and workers are alike, so smaller batches would only add round trips.
	default:
		games = max(games, int(s.Limits.shortest/s.gameTime), min(int(s.Limits.longest/s.gameTime), half))
	}
	const longestWhole = 100
	if s.WholeJobs && c.left > 0 {
		games = min(max(len(c.jobs[c.next.Job].Seeds)-c.next.First, 1), max(games, longestWhole))
	}
	return c.Cut(min(games, share))
}
