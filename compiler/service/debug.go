//go:build !lean

package service

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/selenite/selenite/compiler/internal/assist/debug"
	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/interp"
	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/passes"
	"github.com/selenite/selenite/internal/protocol"
)

func init() {
	handle(protocol.Probe, (*Service).probe)
	handle(protocol.Debug, (*Service).debug)
}

const (
	noFragmentShader = "There is no fragment shader to look into."
	// maxDebuggedSteps ends an endless loop well before the page gives up on the Worker.
	maxDebuggedSteps = 3_000_000
)

func (s *Service) probe(request *protocol.ProbeRequest) (*protocol.Probed, error) {
	d, problem, err := s.drawing(&request.Subject)
	if d == nil {
		return &protocol.Probed{Problem: problem}, err
	}
	sh := d.fragment()
	if sh == nil {
		return &protocol.Probed{Problem: noFragmentShader}, nil
	}
	reply := &protocol.Probed{Selector: debug.InputSelector, Lanes: 1}
	var probe *ir.Module
	switch request.Draws {
	case protocol.ProbeInputs:
		probe, reply.Inputs = debug.Inputs(sh.Top)
	case protocol.ProbeHeat:
		probe = debug.Heat(sh.Top)
	default:
		painting, found := debug.Paint(sh.Top, sh.spanOf(request.Expression))
		if !found {
			return &protocol.Probed{Problem: "Select an expression whose value is a number, a vector or a matrix."}, nil
		}
		probe, reply.Text, reply.Lanes = painting.Module, sh.excerpt(painting.Span), painting.Type.Rows()
	}
	reply.Pass = d.variant(func(each *shader) *webGLShader {
		if each != sh {
			return each.preview
		}
		return sh.regenerate(probe, func(*passes.Options) {})
	})
	if reply.Pass == nil {
		reply.Problem = "WebGL2 cannot run this shader with a probe in it."
	}
	return reply, nil
}

// spanOf is the inverse of locate.
func (sh *shader) spanOf(place protocol.Range) diag.Span {
	for i, part := range sh.unit.Parts {
		if o := sh.partOffsets(i); part.Tab == place.Tab && part.Tab != "" {
			return sh.Sources.Files[i].Span(o.toBytes(place.From), o.toBytes(place.To))
		}
	}
	return diag.Span{}
}

// pixelKey is all that a trace depends on.
type pixelKey struct {
	shader *shader
	level  string
	frame  int
}

// debuggedPixel is the trace that is being stepped through.
type debuggedPixel struct {
	pixelKey
	*debug.Trace
	// listed holds the line of each instruction in the listing of the IR.
	listed map[*ir.Value]int
	// arguments are the variables that only carry a value into a call.
	arguments map[*ir.Value]bool
}

func (s *Service) debug(request *protocol.DebugRequest) (*protocol.DebugView, error) {
	d, problem, err := s.drawing(&request.Subject)
	switch {
	case d == nil:
		return &protocol.DebugView{Problem: problem}, err
	case d.fragment() == nil:
		return &protocol.DebugView{Problem: noFragmentShader}, nil
	case request.Frame.Uncovered:
		return &protocol.DebugView{Problem: "The mesh does not cover this pixel."}, nil
	}
	p, _ := s.pixel.(*debuggedPixel)
	if key := (pixelKey{d.fragment(), request.Level, request.Frame.ID}); p == nil || p.pixelKey != key {
		if p, problem = record(key, &request.Frame); p == nil {
			return &protocol.DebugView{Problem: problem}, nil
		}
		s.pixel = p
	}
	return p.view(p.move(request), request.Tab), nil
}

func record(key pixelKey, frame *protocol.Frame) (p *debuggedPixel, problem string) {
	sh, module := key.shader, key.shader.Top
	if key.level == "bottom" {
		bottom, report := sh.Bottom(sh.Output())
		module = bottom
		if report.Failed() {
			return nil, "There is no Bottom IR for these options."
		}
	}
	m, err := interp.New(module)
	if err != nil {
		return nil, "This pixel cannot be run: " + err.Error() + "."
	}
	m.MaxSteps = maxDebuggedSteps
	giveFrame(m, frame)
	trace := debug.Record(module, m, frame.Fragment[0], frame.Fragment[1], sh.lineKey)
	return &debuggedPixel{pixelKey: key, Trace: trace, listed: sh.listedLines(module), arguments: argumentsIn(module)}, ""
}

func (sh *shader) listedLines(module *ir.Module) map[*ir.Value]int {
	lines := map[*ir.Value]int{}
	listing, _ := sh.LLVM(module)
	for _, mark := range listing.Marks {
		lines[mark.Value] = int(mark.Line)
	}
	return lines
}

func argumentsIn(module *ir.Module) map[*ir.Value]bool {
	arguments := map[*ir.Value]bool{}
	for _, f := range module.Funcs {
		f.Body.Walk(func(v *ir.Value) {
			for _, arg := range v.Args {
				if v.Op == ir.OpCall && arg.Op == ir.OpVar {
					arguments[arg] = true
				}
			}
		})
	}
	return arguments
}

// lineKey numbers a line by where it starts, which tells the lines of different tabs apart.
func (sh *shader) lineKey(span diag.Span) int {
	if sh.locate(span).Tab == "" {
		return 0
	}
	at := sh.Sources.Position(span.Start)
	return int(at.File.LineSpan(at.PhysicalLine).Start)
}

func (p *debuggedPixel) move(request *protocol.DebugRequest) int {
	position := min(max(request.Position, 0), len(p.Events)-1)
	switch request.Move {
	case "":
		return position
	case protocol.GoToFirst:
		return p.First()
	case protocol.GoToLast:
		return p.Last()
	case protocol.GoToNonFinite:
		return max(p.FirstNonFinite, 0)
	}
	return p.Step(position, request.Direction, debug.Stride(request.Move))
}

func giveFrame(m *interp.Machine, frame *protocol.Frame) {
	pixel := frame.Fragment
	for name, value := range frame.Uniforms {
		if t := m.Type(name); t != nil && t.IsNumeric() {
			m.Set(name, upperLeft(value, t.Rows())...)
		}
	}
	for name, input := range frame.Inputs {
		m.Vary(name, func(x, y float64) (lanes [4]float64) {
			for i := range lanes {
				lanes[i] = input[0][i] + (x-0.5-float64(pixel[0]))*input[1][i] + (y-0.5-float64(pixel[1]))*input[2][i]
			}
			return lanes
		})
	}
	giveTextures(m, frame)
}

func giveTextures(m *interp.Machine, frame *protocol.Frame) {
	texels := frame.Texels
	for _, t := range frame.Textures {
		texture := interp.NewTexture(t.Size[0], t.Size[1], t.Size[2], func(_, _, _ int) (texel interp.Texel) {
			for lane := range texel {
				if t.Floats {
					texel[lane], texels = binary.LittleEndian.Uint32(texels), texels[4:]
				} else {
					texel[lane], texels = math.Float32bits(float32(texels[0])/math.MaxUint8), texels[1:]
				}
			}
			return texel
		})
		texture.Sampler = interp.SamplerNamed(t.Filter, t.Wrap)
		if texture.Filter == interp.Mipmap {
			texture.AddMipmaps(t.Volume)
		}
		m.Bind(t.Name, texture)
	}
}

// upperLeft cuts the 4 by 4 matrices of the preview's feeds down to a uniform's rows.
func upperLeft(value []float64, rows int) (cut []float64) {
	if len(value) != 16 {
		return value
	}
	for column := range slices.Chunk(value, 4) {
		cut = append(cut, column[:rows]...)
	}
	return cut
}
