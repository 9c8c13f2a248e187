package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"time"

	"github.com/spf13/pflag"

	"github.com/selenite/selenite/compiler/internal/assist/reduce"
)

func init() {
	commands["reduce"] = command{
		usage: "reduce --test COMMAND -o OUT FILE",
		summary: "Shrinks a shader for as long as COMMAND, given a candidate's path as its last argument, exits with 0.\n" +
			"OUT always holds the smallest shader so far, so the search may be interrupted.",
		setup: setupReduce,
	}
}

// judge asks the user's command about candidates.
type judge struct {
	command string
	timeout time.Duration
	// path is where candidates are put. It has the shader's own name, from which tools take the stage.
	path string
}

func setupReduce(flags *pflag.FlagSet, std console) func([]string) error {
	var j judge
	flags.StringVar(&j.command, "test", "", "the shell `COMMAND` that exits with 0 for a shader worth keeping")
	out := flags.StringP("output", "o", "", "write to `OUT` (default: standard output, at the end)")
	flags.DurationVar(&j.timeout, "timeout", time.Minute, "reject a candidate whose test takes longer than this `time`")
	return func(args []string) error {
		if j.command == "" || len(args) != 1 {
			return errors.New("give --test and one shader; see selenite reduce --help")
		}
		text, err := os.ReadFile(args[0])
		if err != nil {
			return err
		}
		dir, err := os.MkdirTemp("", "selenite-reduce")
		if err != nil {
			return err
		}
		defer os.RemoveAll(dir)
		j.path = filepath.Join(dir, filepath.Base(args[0]))
		interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt)
		defer stop()
		return j.shrink(interrupted, std, string(text), *out)
	}
}

func (j *judge) shrink(ctx context.Context, std console, text, out string) error {
	if err := j.test(ctx, text); err != nil {
		return failure{exitShader, fmt.Errorf("the test must pass on the shader as it is, but: %w", err)}
	}
	r := reduce.Start(text)
	for saved := ""; ; r.Answer(j.test(ctx, r.Candidate) == nil) {
		ended := r.Done || ctx.Err() != nil
		if ended || r.Best != saved && out != "" && out != "-" {
			if err := writeOutput(std, out, r.Best); err != nil {
				return err
			}
		}
		if ended || reduce.Lines(r.Best) != reduce.Lines(saved) {
			fmt.Fprintf(std.err, "%d lines, %d bytes, after %d tests\n", reduce.Lines(r.Best), len(r.Best), r.Tried)
		}
		saved = r.Best
		if ended {
			return nil
		}
	}
}

func (j *judge) test(ctx context.Context, candidate string) error {
	if err := os.WriteFile(j.path, []byte(candidate), 0o600); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, j.timeout)
	defer cancel()
	// The path is an argument of the shell's, so that no character in it is read as syntax.
	shell := []string{"sh", "-c", j.command + ` "$1"`, "sh", j.path}
	if runtime.GOOS == "windows" {
		shell = []string{"cmd", "/c", j.command, j.path}
	}
	return exec.CommandContext(ctx, shell[0], shell[1:]...).Run()
}
