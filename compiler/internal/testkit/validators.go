// Package testkit serves tests: it finds the project's shaders and puts output before independent
// validators. A validator that is not installed fails the test.
package testkit

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/selenite/selenite/compiler/internal/types"
)

// ValidateGLSL fails the test unless glslang accepts the text.
func ValidateGLSL(t testing.TB, text string, stage types.Stage, env types.Env) {
	t.Helper()
	mode := []string{"-l"}
	if env == types.Vulkan {
		mode = []string{"-V", "-o", os.DevNull}
	}
	Tool(t, "glslangValidator", append(mode, File(t, "shader."+stage.Extension(), []byte(text)))...)
}

// ValidateSPIRV fails the test unless spirv-val accepts the binary.
func ValidateSPIRV(t testing.TB, binary []byte, env types.Env) {
	t.Helper()
	target := "opengl4.5"
	if env == types.Vulkan {
		target = "vulkan1.1"
	}
	Tool(t, "spirv-val", "--target-env", target, File(t, "shader.spv", binary))
}

// ValidateLLVM fails the test unless LLVM 14's assembler accepts the text.
func ValidateLLVM(t testing.TB, text string) {
	t.Helper()
	Tool(t, "llvm-as-14", "-o", os.DevNull, File(t, "shader.ll", []byte(text)))
}

// File writes a file that lasts as long as the test, and returns its path.
func File(t testing.TB, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// Tool runs a program and returns what it prints. It fails the test unless the program succeeds.
func Tool(t testing.TB, name string, args ...string) string {
	t.Helper()
	output, err := exec.Command(name, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v (npm test installs the validators)\n%s", name, err, output)
	}
	return string(output)
}
