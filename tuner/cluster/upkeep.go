package cluster

import (
	"context"
	"time"
)

// announce sends the announcement, after any change to it. The lock keeps an
// older one from overtaking it.
func (c *Coordinator) announce(subject string, change func(*announcement)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if change != nil {
		change(&c.notice)
	}
	if c.queue.IsConnected() {
		tell(c.queue.Conn, subject, c.notice)
	}
}

func (c *Coordinator) keepCalling(ctx context.Context) {
	for alive := true; alive; alive = sleep(ctx, beat(c.queue.ackWait)) {
		c.announce(runsSubject, nil)
		c.roster.expire(c.queue.ackWait)
	}
}

// keepQueue rebuilds the queue if the server loses it, and tells Evaluate what it holds.
func (c *Coordinator) keepQueue(ctx context.Context) {
	var latest census
	var offer chan<- census
	ticker := time.NewTicker(beat(c.queue.ackWait))
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case offer <- latest:
			offer = nil
			continue
		case <-ticker.C:
		case <-c.queue.restored:
		}
		if taken, ok := c.survey(ctx); ok {
			latest, offer = taken, c.censuses
		}
	}
}

func (c *Coordinator) survey(ctx context.Context) (census, bool) {
	if !c.queue.IsConnected() {
		return census{}, false
	}
	// A request that dies with the server must not hold up the next survey for long.
	ctx, cancel := context.WithTimeout(ctx, max(c.queue.ackWait, farewellWait))
	defer cancel()
	taken, err := c.queue.survey(ctx)
	if err != nil && ctx.Err() == nil {
		c.queue.log.printf("waiting for the queue: %v", c.queue.explain(err))
	}
	return taken, err == nil
}
