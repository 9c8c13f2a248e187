//go:build js && wasm

package ui

import (
	"strings"
	"syscall/js"
)

// Storage is one of the browser's two stores of text. Where it is blocked, it reads as empty.
type Storage string

// The stores: one for the site, and one for this browser tab.
const (
	Local   Storage = "localStorage"
	Session Storage = "sessionStorage"
)

// open goes through Reflect because the property itself throws when storage is blocked, and Go
// catches only what calls throw.
func (s Storage) open() js.Value {
	return js.Global().Get("Reflect").Call("get", js.Global(), string(s))
}

// Get returns a value, or nothing.
func (s Storage) Get(key string) (value string) {
	Try(func() {
		if item := s.open().Call("getItem", key); !item.IsNull() {
			value = item.String()
		}
	})
	return value
}

// Set stores a value, unless the store is full or blocked.
func (s Storage) Set(key, value string) error {
	return Try(func() { s.open().Call("setItem", key, value) })
}

// Remove forgets a value.
func (s Storage) Remove(key string) { Try(func() { s.open().Call("removeItem", key) }) }

// Keys returns the keys that begin with a prefix.
func (s Storage) Keys(prefix string) (keys []string) {
	Try(func() {
		for _, key := range FromObject[[]string](js.Global().Get("Object").Call("keys", s.open())) {
			if strings.HasPrefix(key, prefix) {
				keys = append(keys, key)
			}
		}
	})
	return keys
}
