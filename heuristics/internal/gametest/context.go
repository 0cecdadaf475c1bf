package gametest

import (
	"context"
	"testing"
)

// CancelAfter returns a context that ends once its Err has been called so many
// times. It interrupts a search in the middle, whatever the machine's speed,
// and belongs to one goroutine.
func CancelAfter(t testing.TB, checks int) context.Context {
	ctx, cancel := context.WithCancel(t.Context())
	return &countdown{ctx, cancel, checks}
}

type countdown struct {
	context.Context
	cancel context.CancelFunc
	checks int
}

func (c *countdown) Err() error {
	if c.checks--; c.checks < 0 {
		c.cancel()
	}
	return c.Context.Err()
}
