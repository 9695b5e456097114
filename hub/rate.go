package hub

import (
	"net"
	"net/http"
	"sync"
	"time"
)

// An Action is a kind of write whose rate is limited.
type Action string

// Links and classes are counted by address. Hand-ins are counted by class, since a classroom shares one address.
const (
	AddLink   Action = "LINKS"
	OpenClass Action = "CLASSES"
	HandIn    Action = "HANDINS"
)

// A Limiter counts an action of an address or a class, and reports whether it may go ahead.
type Limiter func(action Action, who string) bool

// DefaultRates are for [PerMinute].
var DefaultRates = map[Action]int{AddLink: 600, OpenClass: 30, HandIn: 3000}

// PerMinute counts in memory, and starts afresh every minute.
func PerMinute(rates map[Action]int) Limiter {
	var mu sync.Mutex
	var since time.Time
	counts := map[string]int{}
	return func(action Action, who string) bool {
		mu.Lock()
		defer mu.Unlock()
		if time.Since(since) >= time.Minute {
			since = time.Now()
			clear(counts)
		}
		key := string(action) + " " + who
		counts[key]++
		return counts[key] <= rates[action]
	}
}

func (h *hub) allow(action Action, who string) error {
	if h.limiter(action, who) {
		return nil
	}
	return refuse(http.StatusTooManyRequests, "the hub has had too many of these requests; try again in a minute")
}

func addressOf(r *http.Request) string {
	if host, _, err := net.SplitHostPort(r.RemoteAddr); err == nil {
		return host
	}
	return r.RemoteAddr
}
