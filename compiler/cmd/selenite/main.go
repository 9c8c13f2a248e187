// Selenite compiles a shader to Top IR, Bottom IR, GLSL or SPIR-V. Run selenite --help, or see docs/cli.md.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/pflag"

	"github.com/selenite/selenite/internal/collector"
)

// The exit codes.
const (
	exitShader   = 1
	exitUsage    = 2
	exitInternal = 3
)

// console is the process's standard streams.
type console struct {
	in       io.Reader
	out, err io.Writer
}

// command is a way to run the program. Each registers itself from its own file.
type command struct {
	// usage follows the program's name in the help, and summary says what the command does.
	usage, summary string
	// setup declares the flags, and returns what to do with the arguments that are left.
	setup func(flags *pflag.FlagSet, std console) func(args []string) error
}

// commands are by name; that of the compiler itself is empty.
var commands = map[string]command{}

// failure is an error with an exit code. Any other error counts as wrong usage.
type failure struct {
	code int
	// cause is nil when the diagnostics have been printed already.
	cause error
}

func (f failure) Error() string { return fmt.Sprint(f.cause) }

func main() {
	collector.Tune()
	os.Exit(run(os.Args[1:], console{os.Stdin, os.Stdout, os.Stderr}))
}

func run(args []string, std console) int {
	name := ""
	if len(args) > 0 && args[0] != "" && commands[args[0]].setup != nil {
		name, args = args[0], args[1:]
	}
	flags := pflag.NewFlagSet("selenite", pflag.ContinueOnError)
	flags.SortFlags = false
	action := commands[name].setup(flags, std)
	help := flags.BoolP("help", "h", false, "print this help")
	err := flags.Parse(args)
	switch {
	case err == nil && *help:
		printHelp(std.out, name, flags)
	case err == nil:
		err = action(flags.Args())
	}
	return exitCode(err, std)
}

func exitCode(err error, std console) int {
	if err == nil {
		return 0
	}
	failed := failure{exitUsage, err}
	errors.As(err, &failed)
	if failed.cause != nil {
		fmt.Fprintln(std.err, "selenite:", failed.cause)
	}
	return failed.code
}
