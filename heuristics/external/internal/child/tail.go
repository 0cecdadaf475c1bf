package child

import (
	"strings"
	"sync"
	"unicode"
)

const (
	tailSize      = 8 << 10
	printableSize = 2 << 10
)

// Tail keeps the end of a stream. It is safe for concurrent use.
type Tail struct {
	mutex sync.Mutex
	data  []byte
	cut   bool
}

func (t *Tail) add(data []byte) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.data = append(t.data, data...)
	if len(t.data) > 2*tailSize {
		t.data, t.cut = append(t.data[:0], t.data[len(t.data)-tailSize:]...), true
	}
}

// Text returns the last few kilobytes. If the start is lost, an ellipsis takes
// its place, so that part of a line cannot pass for a whole one.
func (t *Tail) Text() string { return t.last(tailSize) }

func (t *Tail) last(size int) string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.cut || len(t.data) > size {
		return "..." + string(t.data[len(t.data)-size:])
	}
	return strings.TrimPrefix(string(t.data), "\ufeff")
}

// printable drops control characters, which would act on a terminal.
func (t *Tail) printable() string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, t.last(printableSize)))
}
