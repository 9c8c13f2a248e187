package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"text/tabwriter"

	"github.com/spf13/pflag"

	"github.com/selenite/selenite/compiler/internal/passes"
)

func printHelp(out io.Writer, name string, flags *pflag.FlagSet) {
	fmt.Fprintf(out, "Usage: selenite %s\n\n%s\n\nFlags:\n%s", commands[name].usage, commands[name].summary, flags.FlagUsagesWrapped(110))
	if name != "" {
		return
	}
	fmt.Fprintln(out, "\nOther commands, each with its own --help:")
	for _, other := range slices.Sorted(maps.Keys(commands))[1:] {
		fmt.Fprintln(out, "  selenite", commands[other].usage)
	}
	fmt.Fprintln(out, "\nExit codes: 0 success, 1 the shader is at fault, 2 wrong usage, 3 the compiler is at fault.")
}

func printPasses(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	section := func(title string, list []passes.Info) {
		fmt.Fprintln(table, title)
		for _, info := range list {
			fmt.Fprintf(table, "  %s\t%s\n", info.Name, info.Description)
		}
	}
	section("Passes, for --enable and --disable:", passes.List())
	section("\nTarget switches, for --enable and --disable:", passes.Switches())
	section("\nTargets, for --target:", passes.Targets())
	return table.Flush()
}
