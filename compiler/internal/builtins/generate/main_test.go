package main

import (
	"bytes"
	"os"
	"testing"
)

func TestTablesAreCurrent(t *testing.T) {
	want, err := generate("../definitions")
	if err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile("../tables_generated.go"); err != nil || !bytes.Equal(got, want) {
		t.Errorf("tables_generated.go does not match the definitions (%v); run go generate", err)
	}
}
