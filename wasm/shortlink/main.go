//go:build js && wasm

// Shortlink is the link service as a Cloudflare Worker. wrangler.jsonc declares its bindings.
package main

import (
	"io/fs"
	"net/http"
	"strings"
	"syscall/js"

	"github.com/syumai/workers"
	"github.com/syumai/workers/cloudflare"

	"github.com/selenite/selenite/internal/shortlink"
)

func main() {
	namespace, err := cloudflare.NewKVNamespace("LINKS")
	if err != nil {
		panic(err)
	}
	workers.Serve(shortlink.Handler(kvStore{namespace}, mayWrite))
}

type kvStore struct{ namespace *cloudflare.KVNamespace }

func (s kvStore) Get(id string) (string, error) {
	fragment, err := s.namespace.GetString(id, nil)
	if fragment == js.Null().String() {
		return "", fs.ErrNotExist
	}
	return fragment, err
}

func (s kvStore) Put(id, fragment string) error {
	err := s.namespace.PutString(id, fragment, nil)
	// KV refuses a second write to a key within a second. The first wrote this same link.
	if err != nil && strings.Contains(err.Error(), "429") {
		return nil
	}
	return err
}

// mayWrite asks Cloudflare's rate limiter, since this program starts afresh for every request.
func mayWrite(r *http.Request) (bool, error) {
	type answer struct {
		allowed bool
		err     error
	}
	answers := make(chan answer, 1)
	settle := func(read func(js.Value) answer) js.Func {
		return js.FuncOf(func(_ js.Value, args []js.Value) any {
			answers <- read(args[0])
			return nil
		})
	}
	cloudflare.GetBinding("WRITES").Call("limit", map[string]any{"key": r.Header.Get("CF-Connecting-IP")}).Call("then",
		settle(func(outcome js.Value) answer { return answer{allowed: outcome.Get("success").Bool()} }),
		settle(func(reason js.Value) answer { return answer{err: js.Error{Value: reason}} }))
	got := <-answers
	return got.allowed, got.err
}
