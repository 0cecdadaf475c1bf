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
// still to come. So after a short wait the receiver sends a request for no
// games. A program takes that up only when it has finished the one before, so
// the last reply before it is real. Later replies with the same label are then
// taken at once.
type receiver struct {
	game     *game
	patience time.Duration
	trusted  map[string]bool // the labels that real replies have had

	process    *child.Process
	reader     replyReader
	askedAgain bool  // the process has had a request for no games, and is not used again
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
	r.process, r.reader.midLine, r.askedAgain, r.trustedID = process, false, false, -1
}

// receive returns the scores for request id, which has the given time limit.
// noGames returns a request with the next id and no seeds.
func (r *receiver) receive(id int64, games int, limit time.Duration, noGames func() []byte) ([]float64, *fault) {
	var held sighting  // the latest reply that may be part of the log
	ambiguous := false // one label has come with different scores
	stopAsking := func() {}
	defer func() { stopAsking() }()
	for {
		found, err := r.reader.next(id)
		switch {
		case err != nil:
			return nil, r.endFault(err, held.afterText)
		case found.answers(id+1) && held.afterText && len(found.Scores) == 0:
			r.trusted[held.label] = !ambiguous
			return held.check(id, games)
		case found.afterText && (!found.answers(id) || len(found.Scores) != games):
		case !found.afterText && found.answers(r.trustedID):
			clear(r.trusted) // The program uses a trusted label in its log too.
			r.waitLonger()
		case !found.afterText || r.trusted[found.label]:
			if stopAsking(); r.askedAgain {
				r.waitLonger()
			}
			if found.afterText {
				r.trustedID = id
			}
			return found.check(id, games)
		case !held.afterText:
			held, stopAsking = found, r.askAfter(min(r.patience, limit/2), noGames())
		default:
			ambiguous = ambiguous || found.label == held.label && !slices.Equal(found.Scores, held.Scores)
			held = found
		}
	}
}

// waitLonger spares a program that logs its reply early a restart for each request.
func (r *receiver) waitLonger() { r.patience = 4 * min(r.patience, time.Hour) }

// askAfter sends a request after a wait, unless stop is called first.
func (r *receiver) askAfter(wait time.Duration, request []byte) (stop func()) {
	process, asked := r.process, false
	timer := awake.AfterFunc(wait, func() {
		asked = true
		go process.Send(request)
	})
	return func() {
		timer.Stop()
		r.askedAgain = asked
	}
}

// endFault explains the end of the output.
func (r *receiver) endFault(err error, sawReply bool) *fault {
	if errors.Is(err, errLongReply) {
		return faultf("the program's reply is longer than %d KiB", longestReply>>10)
	}
	fault := r.game.exitFault(r.process.Stop(closeGrace, errClosedOutput))
	if sawReply {
		fault.reason += "; it printed what looks like a reply after other text, so put each reply on a line of its own"
	}
	return fault
}
