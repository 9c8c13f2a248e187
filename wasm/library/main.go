//go:build js && wasm

// Library is the compiler behind the npm package's compile function, whose other half is web/package.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"syscall/js"

	"github.com/selenite/selenite/compiler"
	"github.com/selenite/selenite/internal/collector"
)

// request is CompileOptions. JSON ignores case, so its names reach those of compiler.Options.
type request struct {
	compiler.Options
	Outputs  []string
	Includes map[string]string
}

var outputs = map[string]compiler.Output{
	"glsl": compiler.GLSL, "top": compiler.Top, "bottom": compiler.Bottom, "spirv": compiler.SPIRV,
	"spirvText": compiler.SPIRVText, "reflection": compiler.Reflection,
}

func main() {
	collector.Tune()
	js.Global().Call("seleniteStarted", js.FuncOf(func(_ js.Value, args []js.Value) any {
		source := make([]byte, args[0].Length())
		js.CopyBytesToGo(source, args[0])
		options, err := readOptions(string(source), args[1].String())
		if err != nil {
			return map[string]any{"failure": err.Error()}
		}
		return reply(compiler.Compile(options))
	}))
	select {}
}

func readOptions(source, text string) (compiler.Options, error) {
	var r request
	if err := json.Unmarshal([]byte(text), &r); err != nil {
		return r.Options, fmt.Errorf("%w: %w", compiler.ErrOptions, err)
	}
	r.Source = source
	for _, name := range r.Outputs {
		if outputs[name] == 0 {
			return r.Options, fmt.Errorf("%w: unknown output %q", compiler.ErrOptions, name)
		}
		r.Emit |= outputs[name]
	}
	r.Include = func(name, from string) (string, string, error) {
		for _, candidate := range []string{path.Join(path.Dir(from), name), name} {
			if text, found := r.Includes[candidate]; found {
				return candidate, text, nil
			}
		}
		return "", "", errors.New("it is not among the includes")
	}
	return r.Options, nil
}

func reply(result compiler.Result) map[string]any {
	if result.Err != nil && !errors.Is(result.Err, compiler.ErrShader) {
		return map[string]any{"failure": result.Err.Error()}
	}
	spirv := js.Global().Get("Uint8Array").New(len(result.SPIRV))
	js.CopyBytesToJS(spirv, result.SPIRV)
	diagnostics := make([]any, len(result.Diagnostics))
	for i, d := range result.Diagnostics {
		diagnostics[i] = map[string]any{"severity": d.Severity, "file": d.File, "line": d.Line, "column": d.Column, "message": d.Message, "text": d.Text}
	}
	return map[string]any{
		"ok": result.Err == nil, "glsl": result.GLSL, "top": result.Top, "bottom": result.Bottom, "spirv": spirv,
		"spirvText": result.SPIRVText, "reflection": result.Reflection, "diagnostics": diagnostics,
	}
}
