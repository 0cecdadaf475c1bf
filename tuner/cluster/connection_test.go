package cluster

import (
	"context"
	"testing"

	"github.com/nats-io/nats-server/v2/server"
)

func TestAServerMayWantTheTLSHandshakeFirst(t *testing.T) {
	t.Parallel()
	ours := selfSigned(t)
	url := serve(t, func(o *server.Options) {
		o.TLSConfig, o.TLSHandshakeFirst, o.TLSTimeout = must(serverTLS(ours))(t), true, 0 // the default
	}).ClientURL()
	wait := inBackground(t, func() {
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		defer cancel()
		expectError(t, Worker{URL: url}.Work(ctx), "certificate signed by unknown authority")
	})
	startWorker(t, Worker{URL: url, Access: ours}, fakeGame{})
	c, _ := host(t, Options{URL: url, Access: ours}, Run{})
	expectLocalOutcomes(t, c, makeJobs(2, 2))
	wait()
}

// serveDenying starts a server with two users, of whom only the second is denied a subject.
func serveDenying(t *testing.T, publish, subscribe []string) (url string, free, limited Access) {
	t.Helper()
	permissions := &server.Permissions{Publish: &server.SubjectPermission{Deny: publish}, Subscribe: &server.SubjectPermission{Deny: subscribe}}
	s := serve(t, func(o *server.Options) {
		o.Users = []*server.User{{Username: "free", Password: "p"}, {Username: "limited", Password: "p", Permissions: permissions}}
	})
	return s.ClientURL(), Access{User: "free", Password: "p"}, Access{User: "limited", Password: "p"}
}

// denial is subjects that a user may not use, and the error that follows.
type denial struct {
	publish, subscribe []string
	want               string
}

func TestACoordinatorNamesThePermissionThatItLacks(t *testing.T) {
	t.Parallel()
	for _, d := range []denial{
		{publish: []string{"$JS.API.>"}, want: `Publish to "$JS.API.STREAM.INFO.HEURTUNE"`},
		{publish: []string{"$JS.API.STREAM.CREATE.>"}, want: `Publish to "$JS.API.STREAM.CREATE.HEURTUNE"`},
		{publish: []string{"heurtune.jobs.>"}, want: `Publish to "heurtune.jobs.`},
		{publish: []string{runsSubject}, want: `Publish to "heurtune.runs"`},
		{subscribe: []string{"_INBOX.>"}, want: `Subscription to "_INBOX.`},
		{subscribe: []string{"heurtune.answers.>"}, want: `Subscription to "heurtune.answers.`},
	} {
		url, _, limited := serveDenying(t, d.publish, d.subscribe)
		c, err := Connect(t.Context(), Options{URL: url, Access: limited})
		if err == nil {
			if err = c.Host(Run{Game: fakeGame{}}); err == nil {
				_, err = evaluate(t.Context(), c, makeJobs(1, 1))
			}
			_ = c.Close()
		}
		expectError(t, err, d.want)
	}
}

func TestAWorkerNamesThePermissionThatItLacks(t *testing.T) {
	t.Parallel()
	for _, d := range []denial{
		{publish: []string{"$JS.API.>"}, want: `Publish to "$JS.API.CONSUMER.INFO.HEURTUNE.`},
		{publish: []string{"$JS.API.CONSUMER.MSG.>"}, want: `Publish to "$JS.API.CONSUMER.MSG.NEXT.HEURTUNE.`},
		{publish: []string{"$JS.ACK.>"}, want: `Publish to "$JS.ACK.`},
		{publish: []string{"heurtune.answers.>"}, want: `Publish to "heurtune.answers.`},
		{publish: []string{"heurtune.workers.>"}, want: `Publish to "heurtune.workers.`},
		{subscribe: []string{runsSubject}, want: `Subscription to "heurtune.runs"`},
	} {
		url, free, limited := serveDenying(t, d.publish, d.subscribe)
		c, _ := host(t, Options{URL: url, Access: free, AckWait: briefWait}, Run{})
		wait := inBackground(t, func() { expectLocalOutcomes(t, c, makeJobs(2, 2)) })
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		expectError(t, Worker{URL: url, Access: limited, Open: opens(fakeGame{})}.Work(ctx), d.want)
		cancel()
		startWorker(t, Worker{URL: url, Access: free}, fakeGame{})
		wait()
	}
}

func TestARunNeedsNoPermissionToSayHello(t *testing.T) {
	t.Parallel()
	url, free, limited := serveDenying(t, []string{helloSubject, "_INBOX.>"}, []string{helloSubject})
	c, _ := host(t, Options{URL: url, Access: limited, AckWait: briefWait}, Run{Cores: 1})
	startWorker(t, Worker{URL: url, Access: free}, fakeGame{})
	startWorker(t, Worker{URL: url, Access: limited}, fakeGame{})
	eventually(t, "all cores", func() bool { return c.Workers() == 3 })
	expectLocalOutcomes(t, c, makeJobs(2, 2))
}
