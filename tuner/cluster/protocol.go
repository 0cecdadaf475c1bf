// Package cluster spreads games over machines through a NATS JetStream work
// queue. A [Coordinator] is the tuner's Evaluator, and a [Worker] plays its games.
//
// JetStream decides who plays what, and hands a task on when its worker falls
// silent. Everything else is a plain message that may be lost or doubled: a
// game is a pure function of its job, so the first valid answer counts, and a
// task that vanishes unanswered is posted again.
package cluster

import (
	"encoding/json"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/nats-io/nats.go"

	"github.com/heurtune/heurtune/heuristics"
)

// protocol rises when the messages change their meaning. The subjects, status,
// and an announcement's Protocol, Run and AckWait never change, so that any
// worker can tell any coordinator why it refuses the run.
const protocol = 1

const (
	runsSubject   = "heurtune.runs"     // announcements
	helloSubject  = "heurtune.hello"    // a new worker asks for them
	statusPrefix  = "heurtune.workers." // + run
	tasksPrefix   = "heurtune.jobs."    // + run.task; the only subjects in the stream
	answersPrefix = "heurtune.answers." // + run.task
)

// runID names a run for as long as one coordinator serves it. A resumed run gets a new one, so
// nothing left from before a kill can reach it.
type runID string

func (r runID) valid() bool {
	notAlphanumeric := func(c rune) bool { return c > unicode.MaxASCII || !unicode.IsLetter(c) && !unicode.IsDigit(c) }
	return r != "" && len(r) <= 64 && !strings.ContainsFunc(string(r), notAlphanumeric)
}

func (r runID) subject(prefix string, task taskID) string {
	return prefix + string(r) + "." + strconv.FormatUint(uint64(task), 10)
}

func (r runID) subjects(prefix string) string { return prefix + string(r) + ".*" }

// taskID numbers a run's tasks from 1. It travels in the subject, so that even
// an unreadable message can be traced to its task.
type taskID uint64

// taskOf returns 0 if the subject names no task.
func taskOf(subject string) taskID {
	id, err := strconv.ParseUint(subject[strings.LastIndexByte(subject, '.')+1:], 10, 64)
	if err != nil {
		return 0
	}
	return taskID(id)
}

// longestName is the bytes of a run's name that workers hear of.
const longestName = 100

// announcement says that a run wants workers. It is repeated every heartbeat.
type announcement struct {
	Protocol int           `json:"protocol"`
	Run      runID         `json:"run"`
	AckWait  time.Duration `json:"ack_wait"`

	Name        string `json:"name"`
	Revision    int    `json:"revision"`
	Description []byte `json:"description"`
	// Control is a game that has been played without failure.
	Control *heuristics.Job `json:"control,omitempty"`
	// Floor is the first task whose answer may still be wanted.
	Floor taskID `json:"floor,omitempty"`
	Ended bool   `json:"ended,omitempty"`
}

// fits reports whether a stays within limit bytes for the rest of its run.
func (a announcement) fits(limit int64) bool {
	a.Floor, a.Ended = math.MaxUint64, true
	data, err := json.Marshal(a)
	return err == nil && int64(len(data)) <= limit
}

// heartbeat is how often each side shows that it is alive.
func heartbeat(ackWait time.Duration) time.Duration { return ackWait / 5 }

// status is a worker's reply to each announcement.
type status struct {
	Worker string `json:"worker"` // unique
	Name   string `json:"name"`   // for people
	Cores  int    `json:"cores"`
	// Trouble says why the worker does not play.
	Trouble string `json:"trouble,omitempty"`
	Leaving bool   `json:"leaving,omitempty"`
}

// task is the work for one core at a time.
type task struct {
	Jobs []heuristics.Job `json:"jobs"`
}

// answer has a result for each job of a task, or else says why it has none.
type answer struct {
	Name     string        `json:"name"` // the worker's
	Results  []result      `json:"results,omitempty"`
	Took     time.Duration `json:"took,omitempty"`
	Unplayed unplayed      `json:"excuse,omitempty"`
	Reason   string        `json:"reason,omitempty"`
}

// result has a job's outcomes by column. If Failure is set, the columns stop
// short of the game that failed.
type result struct {
	Scores   []float64           `json:"scores"`
	Moves    []uint32            `json:"moves"`
	Details  []uint64            `json:"details"`
	Failure  *heuristics.Failure `json:"failure,omitempty"`
	Forfeits []forfeit           `json:"forfeits,omitempty"`
}

// forfeit belongs to the game at this place in a result's columns.
type forfeit struct {
	Game int `json:"game"`
	heuristics.Failure
}

// unplayed says why a task has no results. No such cause counts against a candidate.
type unplayed string

const (
	returned  unplayed = "returned"  // the worker is leaving or busy
	failing   unplayed = "failing"   // the worker can play no game, or no control game
	rejected  unplayed = "rejected"  // the task is unreadable or unplayable
	abandoned unplayed = "abandoned" // mostAttempts workers took it and fell silent
)

// mostAttempts bounds how often a task may be rejected, how many workers may die
// while they play it, and how often a run tries workers that cannot play.
const mostAttempts = 5

// publish ignores errors, since the protocol makes up for a lost message.
func publish[M announcement | status](conn *nats.Conn, subject string, message M) {
	if data, err := json.Marshal(message); err == nil {
		_ = conn.Publish(subject, data)
	}
}
