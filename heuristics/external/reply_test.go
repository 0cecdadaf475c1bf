package external

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/heurtune/heurtune/heuristics"
)

// readScores returns what the first reply in the output gives.
func readScores(output io.Reader, games int) ([]float64, *fault) {
	found, err := (&replyReader{output: bufio.NewReaderSize(output, 2*longestReply)}).next(7)
	if err != nil {
		return nil, faultf("%v", err)
	}
	return found.check(7, games)
}

var replies = map[string]string{
	"log\n {indented}\n\n{\"id\": 7, \"scores\": [1, 2.5]}\r\n":              "[1 2.5]",
	"\ufeff{\"scores\":[1,2],\"id\":7.0,\"note\":{\"a\":[]}}":                "[1 2]",
	"x{ log\n{\"id\": \"7\", \"scores\": [0,0]}\n":                           "[0 0]",
	`playing... {"id": 7, "scores": [1, 2]}`:                                 "[1 2]",
	"50%\r100%\r" + `{"id": 7, "scores": [1, NaN]} done`:                     "[1 NaN]",
	"\x1b[32m" + `{"id": 7, "scores": [1, 2]}` + "\x1b[0m\n":                 "[1 2]",
	"\t " + `{ "Id": 7, "Scores": [1, 2] }` + "\n":                           "[1 2]",
	`[{main} {"a {"pid": 3}] {"id": 7, "scores": [1, 2]}`:                    "[1 2]",
	`{main} {"id": 7, "scores": [1, 2]}` + "\n":                              "[1 2]",
	`{"id": 7, "scores": [1, 2]} in 3 ms`:                                    "[1 2]",
	`got {"id": 7, "weights": {"scores": 1}}` + "\n":                         "EOF",
	`sent {"id": 6, "scores": [1, 2]}` + "\n":                                "EOF",
	`{"id": 7, "games": [{"id": 7, "scores": [0, 0]}], "scores": [1, 2]}`:    "[1 2]",
	`ok {"id": 7, "games": [{"id": 7, "scores": [0, 0]}], "scores": [1, 2]}`: "[1 2]",
	`ok {"scores": [1, 2], "id": 7, "note": "}"}`:                            "[1 2]",
	`{"id": 6, "scores": [1, 2]}`:                                            "stale",
	`{"id": 7, "info": "\" NaN", "scores": [-nan, inf]}` + "\n":              "[NaN +Inf]",
	`{"id": 7, "scores": ["Infinity", 1e999]}` + "\n":                        "[+Inf +Inf]",
	`{"id": 7, "scores": [1, 2`:                                              "EOF",
	`{"scores": [1, 2]}` + "\n":                                              "not JSON with",
	`{"id": 7, "error": "no book"}` + "\n":                                   "no book",
	`{'id': 7, 'scores': [1, 2]}` + "\n":                                     "not JSON with",
}

func TestReplies(t *testing.T) {
	for output, want := range replies {
		for _, reader := range []io.Reader{strings.NewReader(output), iotest.OneByteReader(strings.NewReader(output))} {
			if got := fmt.Sprint(readScores(reader, 2)); !strings.Contains(got, want) {
				t.Errorf("%q gave %s, want %s", output, got, want)
			}
		}
	}
}

func TestReplyAfterALongLog(t *testing.T) {
	for _, size := range []int{longestReply - 10, 2*longestReply - 10, 2 * longestReply, 3*longestReply - 10} {
		output := strings.NewReader(strings.Repeat(".", size) + `{"id": 7, "scores": [1, 2]}`)
		if got := fmt.Sprint(readScores(output, 2)); got != "[1 2] <nil>" {
			t.Errorf("after %d bytes got %s", size, got)
		}
	}
}

// The number of processes shows how often the receiver had to ask again.
func TestRealReplyIsTaken(t *testing.T) {
	const never = time.Hour
	for _, c := range []struct {
		layout   string
		patience time.Duration
		starts   int // 0 if it depends on timing
	}{
		{"playing... REPLY\n", 0, 2},
		{"playing... REPLY", 0, 2},
		{"  REPLY\n", 0, 2},
		{"REPLY done\n", never, 1},
		{"REPLY", 0, 2},
		{`so far {"id": 1, "scores": []}` + "\nREPLY\n", 0, 1},
		{"got REQUEST\nREPLY\nsent REPLY\n", 0, 1},
		{"debug: ZEROS\nREPLY\n", never, 1},
		{"debug: ZEROS\n|AWAIT-REQUEST|REPLY\n", 0, 3},
		{"debug: ZEROS\nplaying... REPLY\n", 0, 0},
		{"at 1: ZEROS\nat 2: REPLY\n", 0, 3},
	} {
		t.Run(c.layout, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t, "jsonl", "print:"+c.layout)
			for seed, got := range playSingly(t, f, c.patience, 3) {
				if want := botScore(1.5, 5, uint64(seed)); got != (heuristics.Outcome{Score: want}) {
					t.Errorf("game %d gave %+v, want %v", seed, got, want)
				}
			}
			if starts := len(f.notes("starts")); starts != c.starts && c.starts > 0 {
				t.Errorf("%d processes, want %d", starts, c.starts)
			}
		})
	}
}

func TestRealReplyAfterATrustedOneIsNotStale(t *testing.T) {
	f := newFixture(t, "jsonl", "print:sent REPLY\nREPLY\n")
	p := f.NewPlayer().(*player)
	receiver := &p.client.(*jsonlClient).receiver
	receiver.trusted["sent"], receiver.patience = true, time.Hour
	err := p.Play(t.Context(), []heuristics.Job{startJob(1), startJob(2)}, make([]heuristics.Outcome, 2))
	if _ = p.Close(); err != nil || len(f.notes("starts")) != 1 || receiver.trusted["sent"] || receiver.patience <= time.Hour {
		t.Errorf("got %v after %d processes, trust in %v and patience of %v", err, len(f.notes("starts")), receiver.trusted, receiver.patience)
	}
}

func TestLoggedReplyDoesNotStandInForOneThatNeverCame(t *testing.T) {
	for end, want := range map[string]string{"CRASH": "exit status 3", "EXIT": "on a line of its own"} {
		got := playSingly(t, newFixture(t, "jsonl", "print:debug: ZEROS\n|"+end), time.Hour, 1)[0]
		if got.Failure == nil || !strings.Contains(got.Failure.Reason, want) {
			t.Errorf("got %+v", got)
		}
	}
}

// playSingly asks one Player for the seeds from 0, each in a request of its own.
func playSingly(t *testing.T, f fixture, patience time.Duration, games int) []heuristics.Outcome {
	p := f.NewPlayer().(*player)
	p.client.(*jsonlClient).receiver.patience = patience
	var jobs []heuristics.Job
	for seed := range uint64(games) {
		jobs = append(jobs, startJob(seed))
	}
	outcomes := make([]heuristics.Outcome, games)
	if err := errors.Join(p.Play(t.Context(), jobs, outcomes), p.Close()); err != nil {
		t.Fatal(err)
	}
	return outcomes
}

func FuzzReply(f *testing.F) {
	for output := range replies {
		f.Add(output)
	}
	f.Fuzz(func(t *testing.T, output string) {
		scores, fault := readScores(strings.NewReader(output), 2)
		if fault == nil && len(scores) != 2 || fault != nil && (scores != nil || strings.Contains(fault.reason, "\n")) {
			t.Errorf("got %v and %v", scores, fault)
		}
	})
}
