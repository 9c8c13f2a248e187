package builtins

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/selenite/selenite/compiler/internal/ir"
	"github.com/selenite/selenite/compiler/internal/testkit"
	"github.com/selenite/selenite/compiler/internal/types"
)

// target reads "300es frag", with any extensions and "vulkan" after it.
func target(description string) *Target {
	fields := strings.Fields(description)
	version, _ := types.ParseVersion(fields[0])
	stage, _ := types.StageNamed(fields[1])
	t := NewTarget(version, stage, types.OpenGL)
	for _, name := range fields[2:] {
		if e, ok := ExtensionNamed("GL_" + name); ok {
			t.Enable(e)
		} else {
			t.Env = types.Vulkan
		}
	}
	return t
}

func typeList(names string) (list []*types.Type) {
	for _, name := range strings.Fields(names) {
		list = append(list, TypeNamed(name))
	}
	return list
}

func operandTypes(f *Function) (operands []*types.Type) {
	for _, p := range f.Params {
		if p.Marks&Out == 0 {
			operands = append(operands, p.Type)
		}
	}
	if f.Reversed {
		slices.Reverse(operands)
	}
	return operands
}

func TestEveryRowIsWellTypedIR(t *testing.T) {
	for i := range functionRows {
		f := new(functionRows[i].instantiate(make([]Param, len(parameterList{}))))
		if f.Op == ir.OpConst || f.Op == ir.OpFixedTransform {
			continue
		}
		v := &ir.Value{Op: f.Op, Imm: f.Imm, Type: f.Result}
		for j, operand := range operandTypes(f) {
			if f.Op.Is(ir.Lanewise) && operand.IsScalar() {
				operand = f.Result.WithScalar(operand.Scalar)
			}
			if j == 0 && f.Op.Is(ir.TakesPointer) {
				operand = types.PointerTo(operand, types.Input)
			}
			v.Args = append(v.Args, &ir.Value{Op: ir.OpConst, Type: operand})
		}
		if got := ir.InferType(v); got != f.Result && (got == nil || len(v.Args) == len(f.Params)) {
			t.Errorf("%s is %s of type %v", f, f.Op, got)
		}
	}
}

func TestNoTargetHasOneSignatureTwice(t *testing.T) {
	for _, name := range functionNames {
		seen := map[string]*Function{}
		for _, f := range Overloads(name.name) {
			key := fmt.Sprint(operandTypes(f), f.Reversed)
			if seen[key] != nil && f.Name != "barrier" {
				t.Errorf("%s is defined twice", f)
			}
			seen[key] = f
		}
	}
}

// TestGlslangHasWhatWeOffer uses every available overload and variable of a target in one shader.
func TestGlslangHasWhatWeOffer(t *testing.T) {
	for _, description := range []string{
		"100 vert", "100 frag OES_standard_derivatives EXT_shader_texture_lod EXT_frag_depth EXT_shadow_samplers OES_texture_3D OES_EGL_image_external",
		"300es vert", "300es frag", "310es comp", "320es frag", "320es tese EXT_tessellation_point_size", "110 vert ARB_shader_texture_lod", "120 frag ARB_shader_texture_lod ARB_texture_rectangle",
		"130 frag", "150 geom", "330 vert ARB_shading_language_packing", "400 tesc", "450compatibility frag", "460 comp",
		"450 frag vulkan EXT_samplerless_texture_functions ARB_gpu_shader_int64 ARB_shader_ballot",
	} {
		t.Run(description, func(t *testing.T) {
			to := target(description)
			testkit.ValidateGLSL(t, useEverything(to), to.Stage, to.Env)
		})
	}
}

func useEverything(t *Target) string {
	var head, body strings.Builder
	fmt.Fprintf(&head, "#version %s\n", t.Version)
	for e := range AllExtensions() {
		if t.Has(e) {
			fmt.Fprintf(&head, "#extension %s : require\n", e)
		}
	}
	head.WriteString([]string{types.TessControl: "layout(vertices=3) out;", types.TessEvaluation: "layout(quads) in;",
		types.Geometry: "layout(points) in; layout(points, max_vertices=1) out;", types.Compute: "layout(local_size_x=1) in;"}[t.Stage] + "\n")
	if t.Version.IsES() {
		head.WriteString("precision highp float;\n")
	}
	declared := map[string]bool{}
	for name, kind := range t.Names() {
		// A shader may use only one of gl_FragColor and gl_FragData, or of the two ways to clip.
		if kind >= VariableKind && name != "gl_FragData" && name != "gl_ClipVertex" {
			fmt.Fprintf(&body, "%s;\n", name)
		}
		for _, f := range t.Overloads(name) {
			var args []string
			for _, p := range f.Params {
				arg, declaration := argumentFor(p, t, len(declared))
				args = append(args, arg)
				if !declared[arg] {
					declared[arg] = true
					head.WriteString(declaration)
				}
			}
			fmt.Fprintf(&body, "%s(%s);\n", name, strings.Join(args, ", "))
		}
	}
	return head.String() + "void main() {\n" + body.String() + "}\n"
}

func argumentFor(p Param, t *Target, binding int) (arg, declaration string) {
	name, r := fmt.Sprintf("a%d%s", p.Marks&(Memory|Interpolant), p.Type), p.Type.Resource
	switch {
	case p.Type.Kind == types.Array:
		return "ivec2[4](ivec2(0), ivec2(0), ivec2(0), ivec2(0))", ""
	case p.Marks&Constant != 0:
		return p.Type.String() + "(0)", ""
	case p.Marks&Memory != 0:
		return name, fmt.Sprintf("layout(binding=0) buffer B%s { %s %[1]s; };\n", name, p.Type)
	case p.Marks&Interpolant != 0:
		return name, fmt.Sprintf("layout(location=%d) in %s %s;\n", p.Type.Scalars(), p.Type, name)
	case p.Type.Kind != types.Opaque:
		return name, fmt.Sprintf("%s %s;\n", p.Type, name)
	}
	switch {
	case r.Class == types.Image:
		declaration = fmt.Sprintf("layout(binding=0, r32%s) ", map[types.Kind]string{types.Float: "f", types.Int: "i", types.Uint: "ui"}[r.Texel])
	case r.Class == types.Subpass:
		declaration = fmt.Sprintf("layout(binding=0, input_attachment_index=%d) ", binding)
	case r.Class == types.Counter || t.Env == types.Vulkan:
		declaration = "layout(binding=0) "
	}
	declaration += "uniform "
	if t.Version.IsES() {
		declaration += "highp "
	}
	return name, fmt.Sprintf("%s%s %s;\n", declaration, p.Type, name)
}

func TestWhatEnables(t *testing.T) {
	for _, c := range [][3]string{
		{"100 frag", "dFdx", "GLSL ES 3.00, or #extension GL_OES_standard_derivatives"},
		{"450 vert", "dFdx", "a fragment shader"},
		{"450 comp", "dFdx", "a fragment shader, or #extension GL_NV_compute_shader_derivatives"},
		{"330 vert", "ftransform", "the compatibility profile, or #extension GL_ARB_compatibility"},
		{"300es frag", "gl_FragColor", "GLSL ES 1.00"},
		{"300es frag", "double", "desktop GLSL 4.00"},
		{"450 vert vulkan", "gl_VertexID", "OpenGL rather than Vulkan"},
		{"450 frag", "sin", ""},
		{"450 frag", "nothing", ""},
	} {
		if got := target(c[0]).WhatEnables(c[1]); got != c[2] {
			t.Errorf("%s in %s needs %q, want %q", c[1], c[0], got, c[2])
		}
	}
}

func TestWords(t *testing.T) {
	for _, c := range []struct {
		target, word string
		class        Class
		taken        bool
	}{
		{"100 frag", "uint", Free, false}, {"300es frag", "uint", TypeName, true},
		{"100 frag", "switch", Reserved, true}, {"300es frag", "varying", Reserved, true},
		{"100 frag", "texture", Free, false}, {"300es frag", "texture", Free, true},
		{"330 frag", "sample", Free, true}, {"330 frag ARB_gpu_shader5", "sample", Keyword, true},
		{"450 frag", "texture3DArray", Free, false}, {"450 frag vulkan", "texture2D", TypeName, true},
	} {
		if to := target(c.target); to.Word(c.word) != c.class || to.IsTaken(c.word) != c.taken {
			t.Errorf("%s in %s has class %d and taken = %v", c.word, c.target, to.Word(c.word), to.IsTaken(c.word))
		}
	}
}

func TestResolve(t *testing.T) {
	for _, c := range [][4]string{
		{"100 frag", "max", "vec2 float", "vec2 max(vec2 x, float y)"},
		{"300es frag", "max", "float int", ""},
		{"120 frag", "max", "float int", "float max(float x, float y)"},
		{"450 frag", "sqrt", "int", "float sqrt(float x)"},
		{"450 frag", "min", "int uint", "uint min(uint x, uint y)"},
		{"450 frag", "frexp", "float float", "float frexp(float x, out int exp)"},
		{"330 vert", "texture", "sampler2D vec2 float", ""},
		{"450 comp", "atomicAdd", "int uint", ""},
	} {
		to, got := target(c[0]), ""
		if f, outcome := Resolve(to.Overloads(c[1]), typeList(c[2]), to); outcome == Found {
			got = f.String()
		}
		if got != c[3] {
			t.Errorf("%s(%s) in %s is %q, want %q", c[1], c[2], c[0], got, c[3])
		}
	}
	crossed := []*Function{{Params: []Param{{Type: types.IntType}, {Type: types.FloatType}}}, {Params: []Param{{Type: types.FloatType}, {Type: types.IntType}}}}
	if _, outcome := Resolve(crossed, typeList("int int"), target("450 frag")); outcome != Ambiguous {
		t.Errorf("crossed conversions give outcome %d", outcome)
	}
}

func TestSpelling(t *testing.T) {
	for description, want := range map[string]string{
		"100 vert": "texture2DLod []", "100 frag": "texture2DLodEXT [GL_EXT_shader_texture_lod]",
		"120 frag": "texture2DLod [GL_ARB_shader_texture_lod]", "330 frag": "textureLod []",
	} {
		s, _ := target(description).SpellFunction(ir.OpSample, uint32(ir.TexLod), nil, typeList("sampler2D vec2 float"))
		if got := fmt.Sprint(s.Name, " ", s.Extensions); got != want {
			t.Errorf("%s spells %s, want %s", description, got, want)
		}
	}
	if s, _ := target("300es frag").SpellFunction(ir.OpSelect, 0, nil, typeList("bvec2 vec2 vec2")); s.Name != "mix" {
		t.Errorf("a selection is spelled %q", s.Name)
	}
	if s, _ := target("100 frag").SpellVariable(types.BuiltinFragDepth, types.Output); s.Name != "gl_FragDepthEXT" || s.Extensions[0] != EXT_frag_depth {
		t.Errorf("depth is spelled %v", s)
	}
	if s, ok := target("100 frag").SpellName("uint"); ok {
		t.Errorf("ES 1.00 spells uint as %v", s)
	}
}

func TestVariables(t *testing.T) {
	in := target("450 geom").Variable("gl_in")
	if block := in.Type.Elem; in.Type.Len != 0 || !block.Block || len(block.Fields) != 4 || block.Fields[3].Builtin != types.BuiltinCullDistance {
		t.Errorf("gl_in has the members %v", block.Fields)
	}
	if offset := target("300es frag").Variable("gl_MinProgramTexelOffset"); offset.Constant.Int(0) != -8 || offset.Precision != types.Medium {
		t.Errorf("gl_MinProgramTexelOffset is %+v", offset)
	}
	if data := target("100 frag").Variable("gl_FragData"); data.Type.Len != Limit("gl_MaxDrawBuffers") {
		t.Errorf("gl_FragData is %s", data.Type)
	}
	if pack := target("310es frag ANDROID_extension_pack_es31a"); !pack.Has(EXT_shader_io_blocks) || pack.Variable("gl_SampleID") == nil {
		t.Error("the extension pack does not enable its members")
	}
}
