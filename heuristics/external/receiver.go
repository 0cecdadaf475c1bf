package external

import (
	"bufio"
	"errors"
	"slices"
	"time"

	"github.com/heurtune/heurtune/heuristics/external/internal/awake"
	"github.com/heurtune/heurtune/heuristics/external/internal/child"
)

// firstPatience is how long a receiver waits at first for a second reply.
const firstPatience = time.Second

// receiver decides which of the replies in a program's output is the real one.
//
// A reply that starts its line always is. One that follows text may be a copy
// in the log, and no wait is long enough to prove that the real one is not
// still to come. So after a short wait the receiver closes the program's stdin:
// a program that is still playing goes on to reply, and one that has finished
// exits. In that case later replies with the same label are taken at once.
type receiver struct {
	game     *game
	patience time.Duration
	trusted  map[string]bool // the labels that real replies have had

	process    *child.Process
	reader     replyReader
	inputEnded bool  // the process can take no more requests
	trustedID  int64 // the last request whose reply was taken for its label
}

func newReceiver(g *game) receiver {
	return receiver{game: g, patience: firstPatience, trusted: map[string]bool{}}
}

// attach turns to a new process, and keeps what was learnt about the program.
func (r *receiver) attach(process *child.Process) {
	if r.reader.output == nil {
		r.reader.output = bufio.NewReaderSize(nil, 2*longestReply)
	}
	r.reader.output.Reset(process)
	r.process, r.reader.midLine, r.inputEnded, r.trustedID = process, false, false, -1
}

// receive returns the scores for request id, which has the given time limit.
func (r *receiver) receive(id int64, games int, limit time.Duration) ([]float64, *fault) {
	var held sighting  // the latest reply that may be part of the log
	ambiguous := false // one label has come with different scores
	endedInput := func() bool { return false }
	for {
		found, err := r.reader.next(id)
		switch {
		case err != nil:
			r.inputEnded = endedInput()
			if fault := r.endFault(err, held.afterText); fault != nil {
				return nil, fault
			}
			r.trusted[held.label], r.inputEnded = !ambiguous, true
			return held.check(id, games)
		case !found.afterText && found.answers(r.trustedID):
			clear(r.trusted) // The program uses a trusted label in its log too.
			r.waitLonger()
		case !found.afterText || r.trusted[found.label] && len(found.Scores) == games:
			if r.inputEnded = endedInput(); r.inputEnded {
				r.waitLonger()
			}
			if found.afterText {
				r.trustedID = id
			}
			return found.check(id, games)
		case !held.afterText:
			held, endedInput = found, r.endInputAfter(min(r.patience, limit/2))
		default:
			ambiguous = ambiguous || found.label == held.label && !slices.Equal(found.Scores, held.Scores)
			held = found
		}
	}
}

// waitLonger spares a program that logs its reply early a restart for each request.
func (r *receiver) waitLonger() { r.patience = 4 * min(r.patience, time.Hour) }

// endInputAfter closes stdin after a wait, unless stop is called first.
func (r *receiver) endInputAfter(wait time.Duration) (stop func() (ended bool)) {
	ended := false
	timer := awake.AfterFunc(wait, func() {
		ended = true
		go r.process.EndInput()
	})
	return func() bool {
		timer.Stop()
		return ended
	}
}

// endFault explains the end of the output. It returns nil if the program gave
// a reply after text and then finished, whatever its exit status once its stdin
// was closed: Python's input() raises an exception there.
func (r *receiver) endFault(err error, replied bool) *fault {
	if errors.Is(err, errLongReply) {
		return faultf("the program's reply is longer than %d KiB", longestReply>>10)
	}
	exit := r.process.Stop(closeGrace, errClosedOutput)
	if replied && exit.Cause == nil && (exit.Success() || r.inputEnded && exit.Exited() && !exit.Interrupted()) {
		return nil
	}
	return r.game.exitFault(exit)
}
