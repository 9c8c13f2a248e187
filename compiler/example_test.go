package compiler_test

import (
	"errors"
	"fmt"
	"strings"

	"github.com/selenite/selenite/compiler"
)

func ExampleCompile() {
	result := compiler.Compile(compiler.Options{
		GLSLVersion: "300es",
		Source: `
			precision mediump float;
			varying vec2 uv;
			float gain() { return 1.0 + 1.0; }
			void main() { gl_FragColor = vec4(uv * gain(), 0.0, 1.0); }`,
	})
	fmt.Print(result.GLSL)
	// Output:
	// #version 300 es
	// precision mediump float;
	//
	// in vec2 uv;
	// out vec4 fragColor;
	//
	// void main() {
	//     fragColor = vec4(uv * 2.0, 0.0, 1.0);
	// }
}

func ExampleCompile_severalOutputs() {
	result := compiler.Compile(compiler.Options{
		Name: "sum.vert",
		Emit: compiler.Top | compiler.Bottom | compiler.SPIRV,
		Source: `#version 330
			in vec4 position;
			vec4 doubled(vec4 p) { return p + p; }
			void main() { gl_Position = doubled(position); }`,
	})
	fmt.Println("functions in Top IR:", strings.Count(result.Top, "define "))
	fmt.Println("functions in Bottom IR:", strings.Count(result.Bottom, "define "))
	fmt.Printf("SPIR-V starts with % x\n", result.SPIRV[:4])
	// Output:
	// functions in Top IR: 2
	// functions in Bottom IR: 1
	// SPIR-V starts with 03 02 23 07
}

func ExampleCompile_diagnostics() {
	result := compiler.Compile(compiler.Options{
		Name:   "wave.frag",
		Source: "precision mediump float;\nuniform vec3 col;\nvoid main() {\n    gl_FragColor.rgb = col * 2;\n}",
	})
	fmt.Println(errors.Is(result.Err, compiler.ErrShader))
	for _, d := range result.Diagnostics {
		fmt.Println(d)
	}
	// Output:
	// true
	// wave.frag:4:28: error: cannot multiply vec3 by int
}
