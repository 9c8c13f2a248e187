package main

import (
	"io"
	"os"

	"github.com/selenite/selenite/compiler/internal/diag"
)

// readSource reads only as much as shows that a source is over the limit, which the compiler then reports.
func readSource(from io.Reader) (string, error) {
	text, err := io.ReadAll(io.LimitReader(from, diag.MaxSourceBytes+1))
	return string(text), err
}

func readSourceFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return readSource(file)
}

// readProjectFile reads it whole, since its pictures may be larger than any source.
func readProjectFile(path string) (string, error) {
	text, err := os.ReadFile(path)
	return string(text), err
}

// writeOutput writes to a path, or without one to standard output.
func writeOutput(std console, path, content string) error {
	if path == "" || path == "-" {
		_, err := io.WriteString(std.out, content)
		return err
	}
	return os.WriteFile(path, []byte(content), 0o666)
}
