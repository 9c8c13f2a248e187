// Package collector sets Go's garbage collector up for a program that does nothing but compile.
package collector

import "runtime/debug"

// Tune trades memory for time, since a compilation keeps little and in wasm the collector has no
// thread of its own. The soft limit stops a hostile shader's large heap from being multiplied too.
func Tune() {
	debug.SetGCPercent(800)
	debug.SetMemoryLimit(256 << 20)
}
