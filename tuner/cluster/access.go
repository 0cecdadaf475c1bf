package cluster

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/nats-io/nats.go"
)

// Access is what it takes to get into a server. Every field may be empty.
type Access struct {
	Token          string
	User, Password string
	// CredentialsFile is a .creds file, or a file with an NKey seed alone.
	CredentialsFile string
	// CertFile and KeyFile prove who this side is. CAFile has the authorities
	// that must vouch for the other side. All three are PEM.
	CertFile, KeyFile, CAFile string
}

// SettingError is a mistake in an address or in [Access], found before
// anything is sent. It holds no secret.
type SettingError struct{ Problem string }

func (e *SettingError) Error() string { return e.Problem }

func settingErrorf(format string, args ...any) error {
	return &SettingError{Problem: fmt.Sprintf(format, args...)}
}

// withoutPath drops the name of a file that cannot be read, which may be the secret
// itself, given by mistake.
func withoutPath(err error) error {
	if failure, ok := errors.AsType[*os.PathError](err); ok {
		return fmt.Errorf("the file cannot be read: %w", failure.Err)
	}
	return err
}

func (a Access) clientOptions() ([]nats.Option, error) {
	options := []nats.Option{nats.Token(a.Token), nats.UserInfo(a.User, a.Password)}
	if a.CredentialsFile != "" {
		option, err := credentials(a.CredentialsFile)
		if err != nil {
			return nil, settingErrorf("credentials: %v", withoutPath(err))
		}
		options = append(options, option)
	}
	config, err := a.tlsConfig()
	if config != nil {
		options = append(options, nats.Secure(config))
	}
	return options, err
}

func credentials(path string) (nats.Option, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if strings.Contains(string(data), "NATS USER JWT") {
		return nats.UserCredentials(path), nil
	}
	// The library would send a file of any other kind to the server as a JWT.
	option, err := nats.NkeyOptionFromSeed(path)
	if err != nil {
		return nil, fmt.Errorf("%s has neither a user's JWT nor a user's NKey seed", path)
	}
	return option, nil
}

// tlsConfig returns nil if no TLS file is named.
func (a Access) tlsConfig() (*tls.Config, error) {
	if a.CertFile == "" && a.KeyFile == "" && a.CAFile == "" {
		return nil, nil
	}
	if (a.CertFile == "") != (a.KeyFile == "") {
		return nil, settingErrorf("TLS: a certificate and its key go together")
	}
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	if a.CertFile != "" {
		pair, err := tls.LoadX509KeyPair(a.CertFile, a.KeyFile)
		if err != nil {
			return nil, settingErrorf("TLS certificate or key: %v", withoutPath(err))
		}
		config.Certificates = []tls.Certificate{pair}
	}
	if a.CAFile != "" {
		var err error
		if config.RootCAs, err = readAuthorities(a.CAFile); err != nil {
			return nil, settingErrorf("TLS authority: %v", err)
		}
	}
	return config, nil
}

func readAuthorities(path string) (*x509.CertPool, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	pool := x509.NewCertPool()
	if !pool.AppendCertsFromPEM(data) {
		return nil, errors.New(path + " has no PEM certificate")
	}
	return pool, nil
}

// showURLs checks a list of server URLs, and returns it without its secrets.
// Its error quotes nothing, as a broken URL has no known place for them.
func showURLs(list string) (string, error) {
	var shown []string
	for entry := range strings.SplitSeq(list, ",") {
		// After a comma, this is more likely the rest of a secret than a URL.
		torn := len(shown) > 0 && strings.Contains(entry, "@") && !strings.Contains(entry, "://")
		if entry = strings.TrimSpace(entry); !strings.Contains(entry, "://") {
			entry = "nats://" + entry
		}
		u, err := url.Parse(entry)
		if torn || err != nil || u.Hostname() == "" || !slices.Contains([]string{"nats", "tls", "ws", "wss"}, u.Scheme) ||
			strings.Contains(u.Path+u.RawQuery+u.Fragment, "@") {
			return "", settingErrorf("the server's URL must look like nats://HOST:PORT or tls://HOST:PORT, with any password in it percent-encoded")
		}
		shown = append(shown, u.Scheme+"://"+u.Host)
	}
	return strings.Join(shown, ","), nil
}
