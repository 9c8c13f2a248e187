package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg"
	"math"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/selenite/selenite/compiler/internal/interp"
	"github.com/selenite/selenite/compiler/internal/types"
	"github.com/selenite/selenite/internal/project"
)

// runInputs are the flags that say what a shader reads.
type runInputs struct {
	flags            *pflag.FlagSet
	size             []int
	time             float64
	values, textures []string
	// sizes holds the size of each texture, by its sampler.
	sizes map[string][]float64
}

func (r *runInputs) declare(flags *pflag.FlagSet) {
	r.flags, r.sizes = flags, map[string][]float64{}
	flags.IntSliceVar(&r.size, "size", []int{256, 256}, "the picture's `WIDTH,HEIGHT`")
	flags.Float64Var(&r.time, "time", 0, "the `seconds` that the host's time uniform holds (default: a link's, else 0)")
	flags.StringArrayVar(&r.values, "set", nil, "set an input, uniform or buffer variable, as `NAME=1,2,3`")
	flags.StringArrayVar(&r.textures, "texture", nil, "give a sampler a PNG or JPEG picture, as `NAME=FILE`")
}

// give sets a shader's inputs as the preview's first frame would, and then as the flags say.
func (r *runInputs) give(m *interp.Machine, doc *project.Document, stage types.Stage) error {
	if doc.Time != nil && !r.flags.Changed("time") {
		r.time = *doc.Time
	}
	if err := r.bindTextures(m, doc); err != nil {
		return err
	}
	convention, hints := doc.Plan().Convention, project.Hints(doc.Tabs[project.Common]+"\n"+doc.Source)
	for _, leaf := range append(m.Leaves(types.Uniform), m.Leaves(types.PushConstant)...) {
		name, index, _ := strings.Cut(leaf.Path[strings.LastIndexByte(leaf.Path, '.')+1:], "[")
		if hint := hints[name]; hint.Default != nil && leaf.Type.IsNumeric() {
			element, _ := strconv.Atoi(strings.TrimSuffix(index, "]"))
			m.Set(leaf.Path, hint.Value(leaf.Type.Scalars()/leaf.Type.Rows(), leaf.Type.Rows(), element)...)
		}
		m.Set(leaf.Path, doc.Uniforms[leaf.Path]...)
		m.Set(leaf.Path, r.feed(convention.Feed(leaf.Path, leaf.Type.Kind == types.Matrix))...)
	}
	set, err := r.setValues(m)
	for _, leaf := range m.Leaves(types.Input) {
		if stage == types.Fragment && !set[leaf.Path] && leaf.Type.Scalar == types.Float && !strings.HasPrefix(leaf.Path, "gl_") {
			m.Vary(leaf.Path, r.varying(leaf.Path))
		}
	}
	return err
}

func (r *runInputs) feed(feed project.Feed) []float64 {
	width, height := float64(r.size[0]), float64(r.size[1])
	const frameRate, sampleRate, transitionSeconds = 60, 44100, 2
	return map[string][]float64{
		"time": {r.time}, "delta": {1.0 / frameRate}, "frameRate": {frameRate}, "sampleRate": {sampleRate},
		"resolution": {width, height, 1}, "ratio": {width / height}, "surfaceSize": {width / height, 1},
		"progress": {min(r.time/transitionSeconds, 1)}, "size": r.sizes[feed.Of],
	}[feed.Kind]
}

// varying runs from 0 to 1 across the picture, except for GLSL Sandbox's input, which is centred.
func (r *runInputs) varying(name string) interp.Varying {
	width, height := float64(r.size[0]), float64(r.size[1])
	if name == "surfacePosition" {
		return func(x, y float64) [4]float64 { return [4]float64{(x - width/2) / height, y/height - 0.5} }
	}
	return func(x, y float64) [4]float64 { return [4]float64{x / width, y / height, 0, 1} }
}

func (r *runInputs) setValues(m *interp.Machine) (set map[string]bool, err error) {
	set = map[string]bool{}
	for _, value := range r.values {
		name, list, _ := strings.Cut(value, "=")
		var numbers []float64
		for text := range strings.SplitSeq(strings.NewReplacer("true", "1", "false", "0").Replace(list), ",") {
			number, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
			if err != nil {
				return nil, fmt.Errorf("--set %s: %q is not a number", name, text)
			}
			numbers = append(numbers, number)
		}
		if set[name] = m.Set(name, numbers...); !set[name] {
			return nil, fmt.Errorf("--set %s: the shader has no such numeric variable", name)
		}
		if t := m.Type(name); !t.IsRuntimeArray() && len(numbers) > t.Scalars() {
			return nil, fmt.Errorf("--set %s: a %v cannot hold %d numbers", name, t, len(numbers))
		}
	}
	return set, nil
}

func (r *runInputs) bindTextures(m *interp.Machine, doc *project.Document) error {
	for name, channel := range doc.Channels[project.Main] {
		if channel.Source == project.SourceImage && m.Type(name) != nil {
			if err := r.bind(m, name, channel, doc.Images[channel.Image].Data); err != nil {
				return fmt.Errorf("the picture of %s: %w", name, err)
			}
		}
	}
	for _, texture := range r.textures {
		name, path, _ := strings.Cut(texture, "=")
		file, err := os.ReadFile(path)
		if err == nil {
			err = r.bind(m, name, project.NewChannel(project.SourceImage), file)
		}
		if err != nil {
			return fmt.Errorf("--texture %s: %w", name, err)
		}
	}
	return nil
}

func (r *runInputs) bind(m *interp.Machine, name string, channel project.Channel, file []byte) error {
	picture, _, err := image.Decode(bytes.NewReader(file))
	if err != nil {
		return err
	}
	bounds := picture.Bounds()
	texture := interp.NewTexture(bounds.Dx(), bounds.Dy(), 1, func(x, y, _ int) interp.Texel {
		if channel.Flip {
			y = bounds.Dy() - 1 - y
		}
		c := color.NRGBAModel.Convert(picture.At(bounds.Min.X+x, bounds.Min.Y+y)).(color.NRGBA)
		const full = math.MaxUint8
		return interp.FloatTexel([4]float64{float64(c.R) / full, float64(c.G) / full, float64(c.B) / full, float64(c.A) / full})
	})
	texture.AddMipmaps(false)
	texture.Sampler = interp.SamplerNamed(channel.Filter, channel.Wrap)
	if !m.Bind(name, texture) {
		return errors.New("the shader has no such sampler")
	}
	r.sizes[name] = []float64{float64(bounds.Dx()), float64(bounds.Dy()), 1}
	return nil
}
