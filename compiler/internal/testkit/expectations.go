package testkit

import (
	"strings"

	"github.com/selenite/selenite/compiler/internal/types"
)

// Remarks returns what follows "// key: " on each of the shader's lines that has it.
func (s Shader) Remarks(key string) (found []string) {
	for line := range strings.Lines(s.Text) {
		if _, remark, has := strings.Cut(line, "// "+key+": "); has {
			found = append(found, strings.TrimSpace(remark))
		}
	}
	return found
}

// Env returns the environment that the shader names in an "env" remark, or else OpenGL.
func (s Shader) Env() types.Env {
	for _, name := range s.Remarks("env") {
		if env, known := types.EnvNamed(name); known {
			return env
		}
	}
	return types.OpenGL
}
