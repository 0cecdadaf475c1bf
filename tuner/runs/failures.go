package runs

import (
	"bufio"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"io"
	"os"

	"github.com/heurtune/heurtune/heuristics"
)

// What a line of the log blames its failure on.
const causeWeights, causeSeed, causeChance, causeForfeit = "weights", "seed", "chance", "forfeit"

// failureLine is a line of the log.
type failureLine struct {
	Generation int `json:"generation"`
	*heuristics.Failure
	Cause   string                     `json:"cause"`
	Weights map[string]json.RawMessage `json:"weights"`
}

// id tells one game from another, whatever its program printed.
func (l failureLine) id() [sha256.Size]byte {
	l.Failure, l.Cause = &heuristics.Failure{Seed: l.Seed}, ""
	data, _ := json.Marshal(l) // a candidate's weights are finite
	return sha256.Sum256(data)
}

// failureLog appends each failure once. A failure is logged before its
// generation is stored, so a resumed run meets some of them again.
type failureLog struct {
	path   string
	file   *os.File // nil until the first failure
	logged map[[sha256.Size]byte]bool
	err    error // the first, after which nothing is written
}

func (l *failureLog) add(line failureLine) {
	if l.file == nil && l.err == nil {
		l.err = l.open()
	}
	if id := line.id(); l.err == nil && !l.logged[id] {
		l.logged[id], l.err = true, json.NewEncoder(l.file).Encode(line)
	}
}

func (l *failureLog) open() (err error) {
	if l.file, err = os.OpenFile(l.path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666); err != nil {
		return err
	}
	l.logged = map[[sha256.Size]byte]bool{}
	for lines := bufio.NewReader(l.file); ; {
		data, err := lines.ReadBytes('\n')
		var line failureLine
		if json.Unmarshal(data, &line) == nil && line.Failure != nil {
			l.logged[line.id()] = true
		}
		switch {
		case err == nil:
		case !errors.Is(err, io.EOF):
			return err
		case len(data) > 0: // a kill or a full disk cut the last line short
			_, err = l.file.WriteString("\n")
			return err
		default:
			return nil
		}
	}
}

func (l *failureLog) close() error {
	if l.file == nil {
		return l.err
	}
	return errors.Join(l.err, l.file.Close())
}
