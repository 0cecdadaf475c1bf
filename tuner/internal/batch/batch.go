// Package batch cuts jobs into batches of games for workers, and decides their size.
package batch

import (
	"iter"

	"github.com/heurtune/heurtune/heuristics"
)

// Place says where a batch's job was cut from.
type Place struct {
	Job   int // the index of the whole job
	First int // the index there of the first seed
}

// Batch is parts of jobs, with a Place for each.
type Batch struct {
	Jobs   []heuristics.Job
	Places []Place
	Games  int
}

// Split pairs each Place with its share of the batch's outcomes.
func (b Batch) Split(outcomes []heuristics.Outcome) iter.Seq2[Place, []heuristics.Outcome] {
	return func(yield func(Place, []heuristics.Outcome) bool) {
		for i, job := range b.Jobs {
			n := len(job.Seeds)
			if !yield(b.Places[i], outcomes[:n:n]) {
				return
			}
			outcomes = outcomes[n:]
		}
	}
}

// Cutter hands out the games of jobs in order. It is not safe for concurrent use.
type Cutter struct {
	jobs []heuristics.Job
	next Place
	// total counts all the games, and left those not yet handed out.
	total, left int
}

// NewCutter returns a Cutter at the first game of jobs.
func NewCutter(jobs []heuristics.Job) *Cutter {
	games := heuristics.CountGames(jobs)
	return &Cutter{jobs: jobs, total: games, left: games}
}

// NewCutters returns a Cutter for each job alone.
func NewCutters(jobs []heuristics.Job) (cutters []*Cutter) {
	for i, job := range jobs {
		cutters = append(cutters, &Cutter{jobs: jobs, next: Place{Job: i}, total: len(job.Seeds), left: len(job.Seeds)})
	}
	return cutters
}

// Left returns the number of games not yet handed out.
func (c *Cutter) Left() int { return c.left }

// Cut returns the next games, or fewer if fewer are left.
func (c *Cutter) Cut(games int) Batch {
	var b Batch
	for b.Games < games && c.left > 0 {
		job := c.jobs[c.next.Job]
		rest := job.Seeds[c.next.First:]
		job.Seeds = rest[:min(len(rest), games-b.Games)]
		if n := len(job.Seeds); n > 0 {
			b.Jobs, b.Places, b.Games = append(b.Jobs, job), append(b.Places, c.next), b.Games+n
			c.next.First, c.left = c.next.First+n, c.left-n
		}
		if len(job.Seeds) == len(rest) {
			c.next = Place{Job: c.next.Job + 1}
		}
	}
	return b
}

// Abandon drops the games of a failed job that are not yet handed out.
func (c *Cutter) Abandon(job int) {
	if job == c.next.Job {
		c.left -= len(c.jobs[job].Seeds) - c.next.First
		c.next = Place{Job: job + 1}
	}
}
