package cluster

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nkeys"

	"github.com/heurtune/heurtune/heuristics"
)

// serverOptions binds nothing, so no address here is ever listened on.
func TestListeningBeyondLoopbackNeedsAToken(t *testing.T) {
	for address, open := range map[string]bool{
		"127.0.0.1:4222": false, "[::1]:4222": false, "LocalHost:4222": false, "nats://127.0.0.1:0": false,
		":4222": true, "0.0.0.0:4222": true, "[::]:4222": true, "192.0.2.1:4222": true, "localhost.example:4222": true,
	} {
		_, err := serverOptions(address, Access{})
		if refused := errors.As(err, new(*SettingError)); refused != open {
			t.Errorf("%s without a token: got %v", address, err)
		}
		if options := must(serverOptions(address, Access{Token: "t"}))(t); options.Authorization != "t" {
			t.Errorf("%s does not ask for the token", address)
		}
	}
	for _, address := range []string{"4222", "127.0.0.1", "127.0.0.1:65536", "secret@127.0.0.1:1"} {
		_, err := serverOptions(address, Access{Token: "t"})
		expectError(t, err, "must be HOST:PORT")
	}
}

func TestURLsAreShownWithoutSecrets(t *testing.T) {
	for list, want := range map[string]string{
		"nats://secret@a:1":                       "nats://a:1",
		"me:secret@a, tls://me:secret%40@[::1]:2": "nats://a,tls://[::1]:2",
		"wss://a/path?token=secret":               "wss://a",
		"nats://me:secret%zz@a":                   "",
		"nats://secret/x@a":                       "",
		"nats://me:secret,x@a":                    "",
		"nats://secret,x@a":                       "",
		"nats://me:1,secret@a":                    "",
		"a:1,b:2":                                 "nats://a:1,nats://b:2",
		"http://secret@a":                         "",
		"":                                        "",
	} {
		if got, err := showURLs(list); got != want || (err != nil) != (want == "") || err != nil && strings.Contains(err.Error(), "secret") {
			t.Errorf("%q: got %q and %v, want %q", list, got, err, want)
		}
	}
}

func writeTemp(t *testing.T, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// selfSigned returns a certificate for 127.0.0.1 that is its own authority.
func selfSigned(t *testing.T) Access {
	public, private, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, IsCA: true, BasicConstraintsValid: true}
	cert := writeTemp(t, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: must(x509.CreateCertificate(rand.Reader, template, template, public, private))(t)}))
	key := writeTemp(t, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(private))(t)}))
	return Access{CertFile: cert, KeyFile: key, CAFile: cert}
}

// expectOnly checks that a worker gets in with right, and gives up with each of wrong.
func expectOnly(t *testing.T, options Options, right Access, wrong ...Access) {
	t.Helper()
	options.Access = right
	c, _ := host(t, options, Run{})
	for _, access := range wrong {
		w := Worker{URL: c.URL(), Access: access, Open: func([]byte) (heuristics.Game, error) { panic("it got in") }}
		if err := w.Work(t.Context()); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("with %+v: got %v", access, err)
		}
	}
	startWorker(t, Worker{URL: c.URL(), Access: right}, fakeGame{})
	expectLocalOutcomes(t, c, makeJobs(2, 2))
}

func TestTheBuiltInServerChecksTokenAndCertificates(t *testing.T) {
	t.Parallel()
	expectOnly(t, Options{}, Access{Token: "secret"}, Access{}, Access{Token: "another secret"})
	ours, theirs := selfSigned(t), selfSigned(t)
	expectOnly(t, Options{}, ours, Access{}, theirs, Access{CAFile: ours.CAFile})
}

func TestAnExistingServerTakesItsUsualCredentials(t *testing.T) {
	t.Parallel()
	s := serve(t, func(o *server.Options) { o.Username, o.Password = "me", "secret" })
	expectOnly(t, Options{URL: s.ClientURL()}, Access{User: "me", Password: "secret"}, Access{User: "me", Password: "no secret"})

	user := must(nkeys.CreateUser())(t)
	name, seed := must(user.PublicKey())(t), must(user.Seed())(t)
	s = serve(t, func(o *server.Options) { o.Nkeys = []*server.NkeyUser{{Nkey: name}} })
	expectOnly(t, Options{URL: s.ClientURL()}, Access{CredentialsFile: writeTemp(t, seed)}, Access{})

	operator, account := must(nkeys.CreateOperator())(t), must(nkeys.CreateAccount())(t)
	accounts := &server.MemAccResolver{}
	enrol := func(key nkeys.KeyPair, memory int64) string {
		claims := jwt.NewAccountClaims(must(key.PublicKey())(t))
		claims.Limits.MemoryStorage = memory
		_ = accounts.Store(claims.Subject, must(claims.Encode(operator))(t))
		return claims.Subject
	}
	enrol(account, -1)
	s = serve(t, func(o *server.Options) {
		o.TrustedKeys, o.AccountResolver = []string{must(operator.PublicKey())(t)}, accounts
		o.SystemAccount = enrol(must(nkeys.CreateAccount())(t), 0)
	})
	creds := must(jwt.FormatUserConfig(must(jwt.NewUserClaims(name).Encode(account))(t), seed))(t)
	expectOnly(t, Options{URL: s.ClientURL()}, Access{CredentialsFile: writeTemp(t, creds)}, Access{})
}

func TestConnectNamesWhatIsWrong(t *testing.T) {
	t.Parallel()
	plain, text := serve(t, func(o *server.Options) { o.JetStream = false }), writeTemp(t, []byte("secret"))
	url := plain.ClientURL()
	for want, options := range map[string]Options{
		"has no JetStream":                     {URL: url},
		"cannot start the built-in":            {Listen: plain.Addr().String()},
		"not both":                             {URL: url, Listen: anyPort},
		"acknowledgement wait":                 {URL: url, AckWait: -1},
		"neither a user's JWT":                 {URL: url, Access: Access{CredentialsFile: text}},
		"credentials: the file cannot be read": {URL: url, Access: Access{CredentialsFile: "secret"}},
		"or key: the file cannot be read":      {URL: url, Access: Access{CertFile: text, KeyFile: "secret"}},
		"has no PEM certificate":               {URL: url, Access: Access{CAFile: text}},
		"go together":                          {URL: url, Access: Access{CertFile: text}},
		"secure connection":                    {URL: url, Access: selfSigned(t)},
		"a server needs":                       {Listen: anyPort, Access: Access{CAFile: selfSigned(t).CAFile}},
	} {
		_, err := Connect(t.Context(), options)
		if expectError(t, err, want); strings.Contains(fmt.Sprint(err), "secret") {
			t.Errorf("%v shows the secret", err)
		}
	}
}
