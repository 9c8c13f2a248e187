//go:build !js

package shortlink

import (
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"
)

// Directory is a Store with a file for each link. A link is there whole or not at all, however a write ends.
type Directory string

// path is in hexadecimal, since ids differ by case and some file systems' names do not.
func (d Directory) path(id string) string {
	return filepath.Join(string(d), hex.EncodeToString([]byte(id))+".link")
}

// Get reads a link.
func (d Directory) Get(id string) (string, error) {
	content, err := os.ReadFile(d.path(id))
	return string(content), err
}

// Put writes a link, making the directory if need be.
func (d Directory) Put(id, fragment string) error {
	if err := os.MkdirAll(string(d), 0o755); err != nil {
		return err
	}
	return atomic.WriteFile(d.path(id), strings.NewReader(fragment))
}
