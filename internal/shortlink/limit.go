package shortlink

import (
	"net"
	"net/http"
	"sync"
	"time"
)

const window = time.Minute

// LimitByAddress returns a Limiter, for one process, that allows each remote address WritesPerMinute.
func LimitByAddress() Limiter {
	var (
		lock    sync.Mutex
		started time.Time
		writes  map[string]int
	)
	return func(r *http.Request) (bool, error) {
		host, _, err := net.SplitHostPort(r.RemoteAddr)
		if err != nil {
			return false, err
		}
		lock.Lock()
		defer lock.Unlock()
		if time.Since(started) >= window {
			started, writes = time.Now(), map[string]int{}
		}
		writes[host]++
		return writes[host] <= WritesPerMinute, nil
	}
}
