package main

import (
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/internal/project"
)

func init() {
	commands["link"] = command{
		usage:   "link [flags] FILE",
		summary: "Prints a playground link that holds the shader and its options. The shader need not compile.",
		setup:   setupLink,
	}
}

func setupLink(flags *pflag.FlagSet, std console) func([]string) error {
	site := flags.String("site", "http://127.0.0.1:8080/", "the playground's `address`")
	shader := newShaderFlags(flags, std)
	return func(args []string) error {
		if len(args) != 1 {
			return errors.New("name one shader; see selenite link --help")
		}
		doc, _, err := shader.load(args[0])
		if err != nil {
			return err
		}
		doc.Compiler = pipeline.Version
		fragment, err := project.EncodeLink(doc)
		if err != nil {
			return err
		}
		_, err = fmt.Fprintln(std.out, *site+"#"+fragment)
		return err
	}
}
