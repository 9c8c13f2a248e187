package service

import (
	"cmp"
	"maps"
	"slices"

	"github.com/selenite/selenite/compiler/internal/back/reflection"
	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/compiler/internal/types"
	"github.com/selenite/selenite/internal/project"
	"github.com/selenite/selenite/internal/protocol"
)

func init() { handle(protocol.Compile, (*Service).build) }

// webGLShader is a shader as the preview runs it.
type webGLShader struct {
	text string
	reflection.Reflection
	// unavailable says why WebGL2 cannot run the shader.
	unavailable string
	// hazard says why it had better not.
	hazard string
}

// builder gathers the reply to one Compile request.
type builder struct {
	protocol.Build
	program *project.Program
	plan    *project.Plan
	// controlled holds the names of Controls: passes that declare the same uniform share its control.
	controlled map[string]bool
	// sampled holds the pass and name of each of Samplers.
	sampled map[[2]string]bool
}

func (s *Service) build(program *project.Program) (*protocol.Build, error) {
	plan := program.Plan()
	b := &builder{program: program, plan: plan}
	b.Detected, b.Convention = plan.Detected, plan.Convention
	maps.DeleteFunc(s.shaders, func(key shaderKey, _ *shader) bool { return plan.Unit(project.Tab(key.name)).Name != key.name })
	var shaders []*shader
	for i := range plan.Units {
		sh, err := s.shader(program, &plan.Units[i])
		if err != nil {
			return &protocol.Build{Diagnostics: optionsDiagnostics(err)}, nil
		}
		if sh.Fault != nil {
			return nil, sh.Fault
		}
		b.Diagnostics = append(b.Diagnostics, sh.diagnostics(sh.Report)...)
		b.addHostChannels(sh.unit.Source())
		shaders = append(shaders, sh)
	}
	if main := plan.Unit(project.Main).Source(); main.Language == pipeline.SPIRV {
		if sh, err := s.shader(program, main); err == nil {
			b.Disassembly = sh.disassembly.Text
		}
	}
	if slices.ContainsFunc(b.Diagnostics, protocol.Diagnostic.IsError) {
		return &b.Build, nil
	}
	for _, sh := range shaders {
		if err := sh.regenerateForWebGL(); err != nil {
			return nil, err
		}
		b.Unavailable, b.Hazard = cmp.Or(b.Unavailable, sh.preview.unavailable), cmp.Or(b.Hazard, sh.preview.hazard)
	}
	if b.Unavailable == "" {
		b.addPasses(shaders)
	}
	return &b.Build, nil
}

func (sh *shader) regenerateForWebGL() error {
	if sh.preview != nil {
		return nil
	}
	if stage := sh.Top.Stage; stage != types.Vertex && stage != types.Fragment {
		sh.preview = &webGLShader{unavailable: "WebGL2 has no " + stage.String() + " shaders, so there is no picture. The other panes show what the compiler made of this one."}
		return nil
	}
	output, report := sh.GLSL(pipeline.WebGL2)
	if report.Fault != nil {
		return report.Fault
	}
	if report.Failed() {
		diagnostics := sh.diagnostics(report)
		first := diagnostics[slices.IndexFunc(diagnostics, protocol.Diagnostic.IsError)]
		sh.preview = &webGLShader{unavailable: "WebGL2 runs GLSL ES 3.00, and this shader does not fit in that: " + first.Message + "."}
		return nil
	}
	bottom, _ := sh.Bottom(pipeline.WebGL2)
	sh.preview = &webGLShader{text: output.Text, Reflection: reflection.Of(bottom, output.Renamed)}
	if sh.Top.Stage == types.Fragment && !drawsColor(sh.preview.Outputs) {
		sh.preview.unavailable = "This shader writes no floating-point colour at location 0, so there is no picture."
	}
	if workOf(bottom) > maxWork {
		sh.preview.hazard = tooMuchWork
	}
	return nil
}

func drawsColor(outputs []reflection.Variable) bool {
	return slices.ContainsFunc(outputs, func(output reflection.Variable) bool {
		return output.Scalar == "float" && output.Name != "gl_FragDepth" && (output.Location == nil || *output.Location == 0)
	})
}

// addPasses pairs each fragment shader with a vertex shader. Only the Main tab gets the program's own.
func (b *builder) addPasses(shaders []*shader) {
	var vertex *shader
	for _, sh := range shaders {
		pass := protocol.Pass{Name: sh.unit.Name}
		isMain := sh.unit.Name == string(project.Main)
		if sh.Top.Stage == types.Vertex {
			vertex = sh
			if !isMain {
				continue
			}
			pass.Fragment = displayFragmentShader(sh.preview.Outputs)
		} else {
			pass.Fragment = sh.preview.text
			b.addUniforms(&pass, sh)
		}
		if isMain && vertex != nil {
			pass.Vertex, pass.Mesh, pass.Attributes = vertex.preview.text, cmp.Or(b.program.Mesh, project.DefaultMesh), attributes(vertex.preview.Inputs)
			b.addUniforms(&pass, vertex)
		} else {
			pass.Vertex = coveringVertexShader(sh.preview.Inputs)
			pass.TopDown = isMain && (sh.Top.Env == types.Vulkan || sh.Top.Modes.OriginUpperLeft)
			pass.Uniforms = append(pass.Uniforms, protocol.Uniform{GLName: surfaceUniform, Feed: project.Feed{Kind: "surfaceSize"}})
		}
		b.Passes = append(b.Passes, pass)
	}
}
