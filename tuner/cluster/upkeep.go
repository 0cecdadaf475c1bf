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
		change(&c.announcement)
	}
	if c.queue.IsConnected() {
		publish(c.queue.Conn, subject, c.announcement)
	}
}

func (c *Coordinator) keepAnnouncing(ctx context.Context) {
	for alive := true; alive; alive = sleep(ctx, heartbeat(c.queue.ackWait)) {
		c.announce(runsSubject, nil)
		c.workers.expire(c.queue.ackWait)
	}
}

// keepQueue rebuilds the queue if the server loses it, and tells Evaluate what it holds.
func (c *Coordinator) keepQueue(ctx context.Context) {
	var latest listing
	var offer chan<- listing
	ticker := time.NewTicker(heartbeat(c.queue.ackWait))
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
		if taken, ok := c.list(ctx); ok {
			latest, offer = taken, c.listings
		}
	}
}

func (c *Coordinator) list(ctx context.Context) (listing, bool) {
	if !c.queue.IsConnected() {
		return listing{}, false
	}
	// A request that dies with the server must not hold up the next survey for long.
	ctx, cancel := context.WithTimeout(ctx, max(c.queue.ackWait, shortWait))
	defer cancel()
	taken, err := c.queue.list(ctx)
	if err != nil && ctx.Err() == nil {
		c.queue.log.printf("waiting for the queue: %v", c.queue.explain(err))
	}
	return taken, err == nil
}
