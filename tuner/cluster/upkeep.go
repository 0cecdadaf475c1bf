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
	var waiting bool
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
		if !c.queue.IsConnected() {
			continue
		}
		taken, err := c.queue.list(ctx)
		switch {
		case err == nil:
			if waiting {
				c.queue.log.printf("the queue is back")
			}
			latest, offer, waiting = taken, c.listings, false
		case ctx.Err() == nil && c.queue.broken.Err() == nil:
			c.queue.log.printf("waiting for the queue: %v", err)
			waiting = true
		}
	}
}
