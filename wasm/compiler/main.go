//go:build js && wasm

// Command compiler is the whole service, for a Worker. The page's own binary is built with the tag
// "lean", which leaves out what a first picture does not need, and fetches this one when it must.
package main

import "github.com/selenite/selenite/wasm/playground/worker"

func main() {
	worker.Serve()
	select {}
}
