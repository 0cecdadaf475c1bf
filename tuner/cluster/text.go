package cluster

import (
	"fmt"
	"strings"
	"sync"
	"unicode"
)

// logger passes whole lines to a function, one at a time.
type logger struct {
	mu    sync.Mutex
	write func(line string) // may be nil
	last  string
}

// printf drops a line that only repeats the one before.
func (l *logger) printf(format string, args ...any) {
	line := oneLine(fmt.Sprintf(format, args...))
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.write != nil && line != l.last {
		l.write(line)
	}
	l.last = line
}

// oneLine makes text from the network fit for a terminal. Of a long text it
// keeps both ends, since a program's last words name the cause.
func oneLine(text string) string {
	const half = 400
	if len(text) > 2*half {
		text = head(text, half) + " ... " + tail(text, half)
	}
	return strings.Join(strings.FieldsFunc(text, func(c rune) bool { return c == ' ' || !unicode.IsPrint(c) }), " ")
}

func head(text string, bytes int) string {
	return strings.ToValidUTF8(text[:min(len(text), bytes)], "")
}

func tail(text string, bytes int) string {
	return strings.ToValidUTF8(text[max(len(text)-bytes, 0):], "")
}

func countCores(cores int) string {
	if cores == 1 {
		return "1 core"
	}
	return fmt.Sprintf("%d cores", cores)
}
