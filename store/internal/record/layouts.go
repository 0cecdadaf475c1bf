package record

import (
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner"
)

// HeaderFields is the store's Header, which converts to it.
type HeaderFields struct {
	Config                       json.RawMessage
	GameRevision, MethodRevision int
	Fingerprint                  map[string]string
	Created                      time.Time
	Finishing                    bool
}

// Contents says which records a run has, so that a lost one is noticed.
type Contents struct {
	Generations, Notes int
	Finished           bool
	Elapsed            time.Duration
}

// Tagged is a record that a later one may replace, with a number that tells
// its copies apart. The tag is 0 in format 1.
type Tagged[T any] struct {
	Value T
	Tag   int
}

// WithTag lays out a record and then its tag.
func WithTag[T any](layout Layout[T]) Layout[Tagged[T]] {
	return func(c *Codec, t *Tagged[T]) {
		if layout(c, &t.Value); !c.reading || len(c.data) > 0 {
			integer(c, &t.Tag)
		}
	}
}

// Format lays out the format's number, in every format.
func Format(c *Codec, format *int) { integer(c, format) }

// JSON lays out a JSON document.
func JSON(c *Codec, document *[]byte) { blob(c, document) }

// Header lays out what a run is.
func Header(c *Codec, h *HeaderFields) {
	blob(c, &h.Config)
	integer(c, &h.GameRevision)
	integer(c, &h.MethodRevision)
	dictionary(c, &h.Fingerprint)
	instant(c, &h.Created)
	flag(c, &h.Finishing)
}

// Progress lays out how far a run has come.
func Progress(c *Codec, p *Contents) {
	integer(c, &p.Generations)
	integer(c, &p.Notes)
	flag(c, &p.Finished)
	integer(c, &p.Elapsed)
}

// Checkpoint lays out the state of a search.
func Checkpoint(c *Codec, k *tuner.Checkpoint) {
	integer(c, &k.Generation)
	integer(c, &k.Games)
	integer(c, &k.Elapsed)
	integer(c, &k.Candidates)
	integer(c, &k.Failures)
	integer(c, &k.Timeouts)
	float(c, &k.Score)
	floats(c, &k.Recommended)
	floats(c, &k.Leader)
	list(c, &k.Champions, floats)
	blob(c, &k.Optimizer)
	if c.reading && len(c.data) == 0 { // format 1 ends here
		return
	}
	integer(c, &k.LostGames)
	integer(c, &k.LostToTimeouts)
	integer(c, &k.FlatGenerations)
	list(c, &k.BeforeFailures, floats)
	trend(c, &k.Answer)
	integer(c, &k.Unfollowed)
	list(c, &k.Undetermined, func(c *Codec, marked *bool) { flag(c, marked) })
	target(c, &k.Target)
	stall(c, &k.Stall)
	integer(c, &k.Idle)
	integer(c, &k.Forfeits)
}

func trend(c *Codec, t *tuner.Trend) {
	integer(c, &t.Games)
	float(c, &t.Mean)
	float(c, &t.Drift)
	float(c, &t.Scatter)
}

func target(c *Codec, t *tuner.TargetState) {
	float(c, &t.Lead)
	integer(c, &t.LeadGames)
	integer(c, &t.Tests)
	integer(c, &t.NextTest)
	flag(c, &t.Reached)
	float(c, &t.Score)
}

func stall(c *Codec, s *tuner.StallState) {
	floats(c, &s.Baseline)
	integer(c, &s.Since)
	integer(c, &s.Limit)
}

// Overview lays out a point of the learning curve.
func Overview(c *Codec, o *tuner.Overview) {
	integer(c, &o.Number)
	integer(c, &o.Games)
	integer(c, &o.Elapsed)
	float(c, &o.Score)
	integer(c, &o.Failures)
	floats(c, &o.Recommended)
	if c.reading && len(c.data) == 0 { // format 1 ends here
		return
	}
	integer(c, &o.AnswerGames)
	float(c, &o.AnswerScore)
	float(c, &o.AnswerTrend)
}

// Candidates lays out a generation's candidates.
func Candidates(c *Codec, candidates *[]tuner.Candidate) { list(c, candidates, candidate) }

// Notes lays out one batch of notes.
func Notes(c *Codec, notes *[]tuner.Note) { list(c, notes, note) }

func candidate(c *Codec, k *tuner.Candidate) {
	floats(c, &k.Weights)
	integer(c, &k.Games)
	float(c, &k.Mean)
	failed, hasKey := k.Failure != nil, k.Key != 0
	if flag(c, &failed, &hasKey); failed {
		present(c, &k.Failure, failure)
	}
	if hasKey {
		integer(c, &k.Key)
	}
}

func note(c *Codec, n *tuner.Note) {
	integer(c, &n.Key)
	integer(c, &n.First)
	list(c, &n.Outcomes, outcome)
}

func outcome(c *Codec, o *heuristics.Outcome) {
	float(c, &o.Score)
	integer(c, &o.Moves)
	integer(c, &o.Detail)
	failed, forfeited := o.Failure != nil, o.Forfeit != nil
	if flag(c, &failed, &forfeited); failed {
		present(c, &o.Failure, failure)
	}
	if forfeited {
		present(c, &o.Forfeit, failure)
	}
}

func failure(c *Codec, f *heuristics.Failure) {
	integer(c, &f.Seed)
	text(c, &f.Reason)
	flag(c, &f.Timeout, &f.Rejected)
	text(c, &f.Output)
}

func instant(c *Codec, t *time.Time) {
	seconds, nanoseconds := t.Unix(), int64(t.Nanosecond())
	integer(c, &seconds)
	if integer(c, &nanoseconds); c.reading {
		*t = time.Unix(seconds, nanoseconds).UTC()
	}
}

func dictionary(c *Codec, entries *map[string]string) {
	keys := slices.Sorted(maps.Keys(*entries))
	if list(c, &keys, text); c.reading && len(keys) > 0 {
		*entries = make(map[string]string, len(keys))
	}
	for _, key := range keys {
		value := (*entries)[key]
		if text(c, &value); c.reading {
			(*entries)[key] = value
		}
	}
}
