package cluster

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"
)

// serveThree starts three clustered servers, and waits until they have a leader. change may be nil.
func serveThree(t *testing.T, change func(*server.Options)) (servers []*server.Server) {
	t.Helper()
	// A server needs a route before it has a peer, so the first gets one that leads nowhere.
	nowhere := must(net.Listen("tcp", anyPort))(t)
	t.Cleanup(func() { _ = nowhere.Close() })
	route := nowhere.Addr().String()
	for i := range 3 {
		servers = append(servers, serve(t, func(o *server.Options) {
			o.ServerName, o.Routes = fmt.Sprint(i), server.RoutesFromStr("nats://"+route)
			o.Cluster = server.ClusterOpts{Name: "three", Host: o.Host, Port: server.RANDOM_PORT, PoolSize: -1}
			if change != nil {
				change(o)
			}
		}))
		route = servers[0].ClusterAddr().String()
	}
	// Two servers that meet only through the third would have no quorum without it.
	eventually(t, "a route between each two servers", func() bool {
		return !slices.ContainsFunc(servers, func(s *server.Server) bool { return s.NumRemotes() < 2 })
	})
	eventually(t, "a leader that knows all three servers", func() bool {
		return slices.ContainsFunc(servers, func(s *server.Server) bool { return len(s.JetStreamClusterPeers()) == 3 })
	})
	return servers
}

// streamLeader returns the server that leads the stream, and the URL of another.
func streamLeader(t *testing.T, servers []*server.Server) (leader *server.Server, otherURL string) {
	t.Helper()
	var i int
	eventually(t, "the stream's leader", func() bool {
		i = slices.IndexFunc(servers, func(s *server.Server) bool {
			return s.JetStreamIsStreamLeader(server.DEFAULT_GLOBAL_ACCOUNT, streamName)
		})
		return i >= 0
	})
	return servers[i], servers[(i+1)%len(servers)].ClientURL()
}

// createSingleStream makes a stream that lives on one server, as runs of older versions do.
func createSingleStream(t *testing.T, url string, config jetstream.StreamConfig) {
	t.Helper()
	config.Name, config.Subjects = streamName, []string{tasksPrefix + ">"}
	config.Retention, config.Storage = jetstream.WorkQueuePolicy, jetstream.MemoryStorage
	must(jetStream(t, url).CreateStream(t.Context(), config))(t)
}

func TestARunOutlivesTheServerThatLeadsItsStream(t *testing.T) {
	t.Parallel()
	for _, replicas := range []int{1, 3} {
		t.Run(fmt.Sprint(replicas, " replicas"), func(t *testing.T) {
			t.Parallel()
			servers, g := serveThree(t, nil), newGate()
			if replicas == 1 {
				createSingleStream(t, servers[0].ClientURL(), jetstream.StreamConfig{Description: streamMark})
			}
			c, _ := host(t, Options{URL: servers[0].ClientURL(), AckWait: 2 * briefWait}, Run{})
			if got := streamConfig(t, c).Replicas; got != replicas {
				t.Fatalf("the stream has %d replicas", got)
			}
			leader, otherURL := streamLeader(t, servers)
			startWorker(t, Worker{URL: leader.ClientURL()}, fakeGame{before: g.hold})
			wait := inBackground(t, func() { expectLocalOutcomes(t, c, makeJobs(5, 5)) })
			<-g.reached
			stopServer(leader)
			close(g.open)
			wait()

			later, _ := host(t, Options{URL: otherURL, AckWait: 2 * briefWait}, Run{})
			expectLocalOutcomes(t, later, makeJobs(2, 2))
		})
	}
}

func TestAStreamOnALostServerIsReplacedUnlessItIsTheOwners(t *testing.T) {
	t.Parallel()
	for name, description := range map[string]string{"a run's": streamMark, "the owner's": ""} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			servers := serveThree(t, nil)
			createSingleStream(t, servers[0].ClientURL(), jetstream.StreamConfig{Description: description})
			leader, url := streamLeader(t, servers)
			stopServer(leader)
			if description == streamMark {
				c, log := host(t, Options{URL: url, AckWait: 2 * briefWait}, Run{Cores: 1})
				log.await(t, "making it anew")
				expectLocalOutcomes(t, c, makeJobs(2, 2))
				return
			}
			_, err := Connect(t.Context(), Options{URL: url})
			expectError(t, err, "the servers that hold its stream HEURTUNE are down: start them, or run `nats stream rm HEURTUNE`")
		})
	}
}

// A crashed server looks like this until the others declare it down.
func TestASilentStreamIsNamedWithTheCure(t *testing.T) {
	t.Parallel()
	url := serve(t, func(o *server.Options) { o.JetStream = false }).ClientURL()
	silent := client(t, url)
	must(silent.SubscribeSync("$JS.API.>"))(t)
	if err := silent.FlushTimeout(patience); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var log transcript
	inBackground(t, func() {
		if _, err := Connect(ctx, Options{URL: url, Log: log.add}); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v, want it to wait until it is cancelled", err)
		}
	})
	log.await(t, "if those that hold the stream HEURTUNE are down, start them, or run `nats stream rm HEURTUNE`")
}

// limitAccount applies limits to the account of a server without users.
func limitAccount(t *testing.T, s *server.Server, limits server.JetStreamAccountLimits) {
	t.Helper()
	if err := s.GlobalAccount().UpdateJetStreamLimits(map[string]server.JetStreamAccountLimits{"": limits}); err != nil {
		t.Fatal(err)
	}
}

func streamConfig(t *testing.T, c *Coordinator) jetstream.StreamConfig {
	t.Helper()
	return must(jetStream(t, c.queue.ConnectedUrl()).Stream(t.Context(), streamName))(t).CachedInfo().Config
}

func TestTheStreamFitsTheAccountsLimits(t *testing.T) {
	t.Parallel()
	for _, want := range []struct {
		limits   server.JetStreamAccountLimits
		storage  jetstream.StorageType
		maxBytes int64
	}{
		{server.JetStreamAccountLimits{MaxMemory: -1, MaxStore: -1}, jetstream.MemoryStorage, 256 << 20},
		{server.JetStreamAccountLimits{MaxStore: -1}, jetstream.FileStorage, 256 << 20},
		{server.JetStreamAccountLimits{MaxMemory: -1, MaxBytesRequired: true}, jetstream.MemoryStorage, 256 << 20},
		{server.JetStreamAccountLimits{MaxStore: 20 << 20, MaxBytesRequired: true}, jetstream.FileStorage, 16 << 20},
		{server.JetStreamAccountLimits{MaxMemory: -1, MemoryMaxStreamBytes: 2 << 20, MaxBytesRequired: true}, jetstream.MemoryStorage, 1 << 20},
	} {
		s := serve(t, nil)
		limitAccount(t, s, want.limits)
		c, _ := host(t, Options{URL: s.ClientURL()}, Run{Cores: 1})
		expectLocalOutcomes(t, c, makeJobs(2, 2))
		if got := streamConfig(t, c); got.Storage != want.storage || got.MaxBytes != want.maxBytes {
			t.Errorf("%+v: got %d bytes of %v", want, got.MaxBytes, got.Storage)
		}
	}

	s := serve(t, nil)
	limitAccount(t, s, server.JetStreamAccountLimits{})
	_, err := Connect(t.Context(), Options{URL: s.ClientURL()})
	expectError(t, err, "refuses even a stream of 1 MiB, in memory or in files: insufficient storage")
}

func TestClusteredServersWithoutMemoryStorageGetAReplicatedFileStream(t *testing.T) {
	t.Parallel()
	servers := serveThree(t, func(o *server.Options) {
		// Only a config can say that 0 means none.
		if err := o.ProcessConfigString("jetstream {max_memory_store: 0}"); err != nil {
			t.Fatal(err)
		}
	})
	c, _ := host(t, Options{URL: servers[0].ClientURL()}, Run{Cores: 1})
	expectLocalOutcomes(t, c, makeJobs(2, 2))
	if got := streamConfig(t, c); got.Storage != jetstream.FileStorage || got.Replicas != 3 {
		t.Errorf("got %d replicas in %v", got.Replicas, got.Storage)
	}
}

func TestTheConsumerFitsTheStreamsLimits(t *testing.T) {
	t.Parallel()
	url := serve(t, nil).ClientURL()
	createSingleStream(t, url, jetstream.StreamConfig{ConsumerLimits: jetstream.StreamConsumerLimits{InactiveThreshold: time.Minute, MaxAckPending: 10}})
	c, _ := host(t, Options{URL: url}, Run{Cores: 1})
	expectLocalOutcomes(t, c, makeJobs(2, 2))
}
