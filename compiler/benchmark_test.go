package compiler_test

import (
	"testing"

	"github.com/selenite/selenite/compiler"
	"github.com/selenite/selenite/compiler/internal/testkit"
)

// BenchmarkCompile is for profiling. npm run bench measures the same shaders beside other compilers.
func BenchmarkCompile(b *testing.B) {
	for _, shader := range testkit.Shaders(b, "scripts/bench/*.frag") {
		b.Run(shader.Name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := compiler.Compile(compiler.Options{Source: shader.Text}).Err; err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
