package report

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"
)

// staleAfter bounds the work that any number of browsers can cause.
const staleAfter = time.Second

// Live returns a read-only handler for a page that renews itself in the
// browser. It calls load only on demand, one call at a time.
func Live(load func(context.Context) (Page, error)) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /{$}", &live{load: load})
	return mux
}

type live struct {
	load func(context.Context) (Page, error)

	mu     sync.Mutex
	html   []byte
	loaded time.Time
}

func (l *live) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// Another name for this address means a foreign site that rebinds its DNS.
	if !isLoopback(r.Host) {
		http.Error(w, "this page is served to localhost only", http.StatusForbidden)
		return
	}
	html, err := l.current(context.WithoutCancel(r.Context()))
	if err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return
	}
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("ETag", fmt.Sprintf(`"%x"`, sha256.Sum256(html)))
	http.ServeContent(w, r, "report.html", time.Time{}, bytes.NewReader(html))
}

func (l *live) current(ctx context.Context) ([]byte, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if time.Since(l.loaded) < staleAfter {
		return l.html, nil
	}
	page, err := l.load(ctx)
	if err != nil {
		return nil, err
	}
	html, err := page.render(true)
	if err == nil {
		l.html, l.loaded = html, time.Now()
	}
	return html, err
}

func isLoopback(hostPort string) bool {
	host, _, err := net.SplitHostPort(hostPort)
	if err != nil {
		host = hostPort
	}
	return host == "localhost" || net.ParseIP(host).IsLoopback()
}
