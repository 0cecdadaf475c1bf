package cluster

import (
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"strconv"
	"strings"

	"github.com/nats-io/nats-server/v2/server"
)

// serverOptions checks what an embedded server is asked to be. It binds nothing.
func serverOptions(address string, access Access) (*server.Options, error) {
	host, port, err := splitAddress(address)
	if err != nil {
		return nil, err
	}
	if ip, _ := netip.ParseAddr(host); !ip.IsLoopback() && access.Token == "" {
		return nil, settingErrorf("listening on %s lets other machines in, so it needs a token: set HEURTUNE_TOKEN or use --token-file", address)
	}
	if access.CredentialsFile != "" {
		return nil, settingErrorf("the built-in server takes a token, not a credentials file")
	}
	options := &server.Options{
		Host: host, Port: port, Authorization: access.Token, NoSigs: true,
		JetStream: true, JetStreamMaxMemory: 1 << 30, JetStreamMaxStore: 1 << 20,
		// The defaults of 2 s would turn away a worker whose machine is busy.
		AuthTimeout: requestWait.Seconds(), TLSTimeout: requestWait.Seconds(),
	}
	options.TLSConfig, err = serverTLS(access)
	return options, err
}

func splitAddress(address string) (host string, port int, err error) {
	host, portText, err := net.SplitHostPort(strings.TrimPrefix(address, "nats://"))
	number, portErr := strconv.ParseUint(portText, 10, 16)
	if err != nil || portErr != nil || strings.ContainsAny(host, "@/") {
		return "", 0, settingErrorf("the address to listen on must be HOST:PORT, such as 127.0.0.1:4222")
	}
	if strings.EqualFold(host, "localhost") {
		host = "127.0.0.1"
	}
	if number == 0 {
		return host, server.RANDOM_PORT, nil
	}
	return host, int(number), nil
}

func serverTLS(access Access) (*tls.Config, error) {
	config, err := access.tlsConfig()
	if config == nil {
		return nil, err
	}
	if config.Certificates == nil {
		return nil, settingErrorf("TLS: a server needs a certificate and its key")
	}
	if config.RootCAs != nil {
		config.ClientCAs, config.ClientAuth = config.RootCAs, tls.RequireAndVerifyClientCert
	}
	return config, nil
}

// startServer returns a server that accepts connections.
func startServer(options *server.Options) (*server.Server, error) {
	// JetStream wants a folder to start in, but a queue in memory never uses
	// it. Removing it at once leaves nothing behind after a kill.
	folder, err := os.MkdirTemp("", "heurtune-nats-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	options.StoreDir = folder

	s, err := server.NewServer(options)
	if err != nil {
		return nil, err
	}
	fatal := make(fatalLog, 1)
	s.SetLogger(fatal, false, false)
	s.Start()
	select {
	case err = <-fatal:
	default:
		if s.ReadyForConnections(requestWait) {
			return s, nil
		}
		err = errors.New("it is not ready in time")
	}
	stopServer(s)
	return nil, fmt.Errorf("cannot start the built-in server: %w", err)
}

// publicURL needs the options of a started server, which has filled in its port.
func publicURL(options *server.Options) string {
	scheme, host := "nats://", options.Host
	if options.TLSConfig != nil {
		scheme = "tls://"
	}
	if ip, _ := netip.ParseAddr(host); ip.IsUnspecified() {
		if name, err := os.Hostname(); err == nil {
			host = name
		}
	}
	return scheme + net.JoinHostPort(host, strconv.Itoa(options.Port))
}

func stopServer(s *server.Server) {
	s.Shutdown()
	s.WaitForShutdown()
}

// fatalLog keeps a server's first fatal error, which it reports no other way.
type fatalLog chan error

func (f fatalLog) Fatalf(format string, args ...any) {
	select {
	case f <- fmt.Errorf(format, args...):
	default:
	}
}

func (fatalLog) Noticef(string, ...any) {}
func (fatalLog) Warnf(string, ...any)   {}
func (fatalLog) Errorf(string, ...any)  {}
func (fatalLog) Debugf(string, ...any)  {}
func (fatalLog) Tracef(string, ...any)  {}
