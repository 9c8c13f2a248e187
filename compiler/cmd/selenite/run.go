package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/interp"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/compiler/internal/types"
)

func init() {
	commands["run"] = command{
		usage: "run [flags] FILE",
		summary: "Interprets a shader. It prints the outputs of a pixel or a vertex, or the buffers after a dispatch;\n" +
			"with -o it draws a fragment shader's whole picture as a PNG.",
		setup: setupRun,
	}
}

const maxPictureSide = 1 << 13

type runFlags struct {
	shader        *shaderFlags
	inputs        runInputs
	level, path   string
	pixel, groups []int
	maxSteps      int
}

func setupRun(flags *pflag.FlagSet, std console) func([]string) error {
	var r runFlags
	flags.IntSliceVar(&r.pixel, "pixel", nil, "the pixel to print, as the `X,Y` of gl_FragCoord (default: the middle)")
	flags.StringVarP(&r.path, "output", "o", "", "draw the picture, and write it to `PATH` as a PNG")
	r.inputs.declare(flags)
	flags.IntSliceVar(&r.groups, "groups", []int{1}, "the workgroups to dispatch, as `X,Y,Z`")
	flags.StringVar(&r.level, "ir", "bottom", "the `level` of IR to run: top or bottom")
	flags.IntVar(&r.maxSteps, "max-steps", interp.DefaultMaxSteps, "stop an invocation after `N` instructions")
	r.shader = newShaderFlags(flags, std)
	return func(args []string) error {
		if err := r.validate(args); err != nil {
			return err
		}
		output, err := r.run(args[0])
		if err != nil {
			return err
		}
		return writeOutput(std, r.path, output)
	}
}

func (r *runFlags) validate(args []string) error {
	within := func(numbers []int, low, high int) bool {
		return len(numbers) == 0 || slices.Min(numbers) >= low && slices.Max(numbers) <= high
	}
	switch size := r.inputs.size; {
	case len(args) != 1:
		return errors.New("name one shader; see selenite run --help")
	case r.level != "top" && r.level != "bottom":
		return fmt.Errorf("unknown level %q; choose from top or bottom", r.level)
	case len(size) != 2 || !within(size, 1, maxPictureSide):
		return fmt.Errorf("--size takes a width and a height from 1 to %d, such as 640,360", maxPictureSide)
	case len(r.pixel) != 0 && len(r.pixel) != 2 || !within(r.pixel, 0, maxPictureSide):
		return errors.New("--pixel takes an x and a y, such as 10,20")
	case len(r.groups) > 3 || !within(r.groups, 1, math.MaxUint16):
		return errors.New("--groups takes up to three counts, such as 8,8")
	}
	return nil
}

func (r *runFlags) run(argument string) (string, error) {
	doc, name, err := r.shader.load(argument)
	if err != nil {
		return "", err
	}
	c, err := r.shader.startDocument(doc, name)
	if err != nil {
		return "", err
	}
	module := c.Top
	if r.level == "bottom" {
		var report pipeline.Report
		module, report = c.Bottom(c.Output())
		if err := r.shader.report(c, report); err != nil {
			return "", err
		}
	}
	m, err := interp.New(module)
	if err != nil {
		return "", r.blame(c, module, err)
	}
	m.MaxSteps = r.maxSteps
	if err := r.inputs.give(m, doc, module.Stage); err != nil {
		return "", err
	}
	if r.path != "" && module.Stage != types.Fragment {
		return "", errors.New("only a fragment shader has a picture to write")
	}
	output, err := r.execute(m, module)
	return output, r.blame(c, module, err)
}

// blame reports why a shader could not be run, at the place where it stopped.
func (r *runFlags) blame(c *pipeline.Compilation, module *ir.Module, err error) error {
	if err == nil {
		return nil
	}
	d := &diag.Diagnostic{Message: err.Error()}
	if stop, located := errors.AsType[*interp.Stop](err); located {
		d.Span = module.Location(stop.At.Loc).Span
	}
	return r.shader.report(c, pipeline.Report{Diagnostics: []*diag.Diagnostic{d}})
}

func (r *runFlags) execute(m *interp.Machine, module *ir.Module) (string, error) {
	var in *interp.Invocation
	var err error
	switch width, height := r.inputs.size[0], r.inputs.size[1]; {
	case r.path != "":
		return drawPNG(m, width, height, module.Env == types.Vulkan || module.Modes.OriginUpperLeft)
	case module.Stage == types.Fragment:
		at := append(r.pixel, width/2, height/2)
		in, err = m.Pixel(at[0], at[1])
	case module.Stage == types.Compute:
		groups := append(r.groups, 1, 1)
		in, err = m.Dispatch(groups[0], groups[1], groups[2])
	default:
		in, err = m.Run()
	}
	return describeResults(m, in), err
}

func describeResults(m *interp.Machine, in *interp.Invocation) string {
	if in.Discarded {
		return "discarded\n"
	}
	var out strings.Builder
	for _, output := range in.Outputs() {
		fmt.Fprintf(&out, "%s = %v\n", output.Name, output.Value)
	}
	for _, leaf := range m.Leaves(types.Buffer) {
		fmt.Fprintf(&out, "%s = %v\n", leaf.Path, in.Get(leaf.Path))
	}
	return out.String()
}

// drawPNG leaves discarded pixels transparent, and as the preview does, makes all others opaque.
func drawPNG(m *interp.Machine, width, height int, topDown bool) (string, error) {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	err := m.Draw(interp.Rect{Width: width, Height: height}, func(x, y int, in *interp.Invocation) {
		if !in.Discarded {
			if !topDown {
				y = height - 1 - y
			}
			lanes := in.Color()
			picture.SetNRGBA(x, y, color.NRGBA{toByte(lanes[0]), toByte(lanes[1]), toByte(lanes[2]), math.MaxUint8})
		}
	})
	if err != nil {
		return "", err
	}
	var file bytes.Buffer
	err = png.Encode(&file, picture)
	return file.String(), err
}

func toByte(x float64) uint8 {
	if x > 0 {
		return uint8(math.Round(min(x, 1) * math.MaxUint8))
	}
	return 0
}
