package spirv_test

import (
	"encoding/binary"
	"strings"
	"testing"

	"github.com/selenite/selenite/compiler/internal/diag"
	"github.com/selenite/selenite/compiler/internal/front/spirv"
	"github.com/selenite/selenite/compiler/internal/pipeline"
	"github.com/selenite/selenite/compiler/internal/spv"
	"github.com/selenite/selenite/compiler/internal/testkit"
	"github.com/selenite/selenite/compiler/internal/types"
)

func TestLongShadersComeBack(t *testing.T) {
	for _, s := range testkit.LongShaders(t) {
		t.Run(s.Name, func(t *testing.T) {
			s.Text = strings.Replace(s.Text, "300 es", "310 es", 1)
			theirs, ours := fromGlslang(t, s), fromSelenite(t, s)
			testkit.SmallStack(t)
			for _, data := range [][]byte{theirs, ours} {
				if text := translate(t, pipeline.Config{Language: pipeline.SPIRV}, string(data), "glsl"); !strings.Contains(text, "colour =") {
					t.Error("the output was lost")
				}
			}
		})
	}
}

// generated returns a module from templates. They have %x, a float input, and the tests %c and %k on it.
func generated(t *testing.T, decorations, declarations, code string) []byte {
	const input = "%inPtr = OpTypePointer Input %float\n%in = OpVariable %inPtr Input\n%two = OpConstant %uint 2\n"
	const start = "%x = OpLoad %float %in\n%c = OpFOrdLessThan %bool %x %one\n%k = OpConvertFToS %int %x\n"
	if !strings.Contains(code, "%result =") {
		code += "\n%result = OpCopyObject %float %x"
	}
	text := fragment("%float", input+declarations, start+code)
	return assemble(t, testkit.Expand(strings.Replace(text, "OpDecorate", decorations+"\nOpDecorate", 1)))
}

func TestPastALimit(t *testing.T) {
	for name, c := range map[string]struct{ decorations, declarations, code, want string }{
		"nested arrays": {"", "%t0 = OpTypeArray %float %two <%200 %t#j = OpTypeArray %t#i %two%>", "", "nested more than 128 deep"},
		"wide struct":   {"", "%t = OpTypeStruct <%3000 %float%>", "", "a struct may have 2048"},
		"doubling struct": {"<%40 OpMemberDecorate %t#j 0 Offset 0%>", "%t0 = OpTypeStruct <%40 %t#j = OpTypeStruct %t#i %t#i%>", "",
			"65536 with those of its structs"},
		"many layouts": {"<%2000 OpMemberDecorate %u#i 0 Offset 0%>",
			"%t0 = OpTypeStruct %float <%13 %t#j = OpTypeStruct %t#i %t#i%> <%2000 %u#i = OpTypeStruct %t13%>", "", "unfold to more than"},
		"many zeros": {"", "%n = OpConstant %uint 1000000 %t = OpTypeArray %float %n <%1000 %z#i = OpConstantNull %t%>", "", "unfold to more than"},
		"huge variable": {"", "%n = OpConstant %uint 2000000000 %t = OpTypeArray %float %n %p = OpTypePointer Private %t %v = OpVariable %p Private", "",
			"more than 1048576 scalars"},
		"many large variables": {"", "%n = OpConstant %uint 1000000 %t = OpTypeArray %float %n %p = OpTypePointer Function %t", "<%1000 %v#i = OpVariable %p Function%>",
			"unfold to more than"},
		"many variables":    {"", "<%66000 %g#i = OpVariable %ptr Output%>", "", "more than 65535 variables"},
		"many instructions": {"", "", "<%500000 OpNop%>", "more than 500000 instructions"},
		"nested loops": {"", "", `OpBranch %h0 <%20000 %h#i = OpLabel OpBranchConditional %c %h#j %m#i%> %h20000 = OpLabel OpBranch %m20000
			<%20000 %m#j = OpLabel OpBranchConditional %c %h#i %m#i%> %m0 = OpLabel`, "control flow is"},
		"many values through many exits": {"", "", `%v0 = OpCopyObject %float %x OpBranch %h %h = OpLabel <%10000 %v#j = OpFAdd %float %v#i %x%> OpBranch %b0
			<%10000 %b#i = OpLabel OpBranchConditional %c %end %b#j%> %b10000 = OpLabel OpBranch %h
			%end = OpLabel <%10000 OpStore %out %v#j%>`, "control flow is too intricate"},
		"many phis that lack edges": {"", "", `OpBranch %b0 <%20000 %b#i = OpLabel OpBranchConditional %c %end %b#j%> %b20000 = OpLabel OpBranch %end
			%end = OpLabel <%20000 %v#i = OpPhi %float %x %b0%>`, "lacks a value"},
	} {
		t.Run(name, func(t *testing.T) {
			data := generated(t, c.decorations, c.declarations, c.code)
			testkit.SmallStack(t)
			if m, messages := read(data, spirv.Options{}); m != nil || !strings.Contains(messages, c.want) || !strings.Contains(messages, "error: word ") {
				t.Errorf("want %q, got %.300s", c.want, messages)
			}
		})
	}
}

func TestLongChainsCompile(t *testing.T) {
	const spec, useSpec = "OpDecorate %s0 SpecId 0", "%result = OpConvertSToF %float %s5000"
	for name, c := range map[string]struct{ decorations, declarations, code string }{
		"constants":          {spec, "%s0 = OpSpecConstant %int 1 <%5000 %s#j = OpSpecConstantOp %int IAdd %s#i %minus7%>", useSpec},
		"doubling constants": {spec, "%s0 = OpSpecConstant %int 1 <%5000 %s#j = OpSpecConstantOp %int IAdd %s#i %s#i%>", useSpec},
		"jumps": {"", "", `OpBranch %b0 %b0 = OpLabel %v0 = OpFNegate %float %x
			<%20000 OpBranch %b#j %b#j = OpLabel %v#j = OpPhi %float %v#i %b#i%> %result = OpCopyObject %float %v20000`},
		"calls": {"", "%f0 = OpFunction %void None %fn %l = OpLabel OpStore %out %one OpReturn OpFunctionEnd" +
			"<%5000 %f#j = OpFunction %void None %fn %l#i = OpLabel %r#i = OpFunctionCall %void %f#i OpReturn OpFunctionEnd%>", "%r = OpFunctionCall %void %f5000"},
	} {
		t.Run(name, func(t *testing.T) {
			data := generated(t, c.decorations, c.declarations, c.code)
			testkit.SmallStack(t)
			for _, form := range []string{"glsl", "spirv", "top"} {
				translate(t, pipeline.Config{Language: pipeline.SPIRV}, string(data), form)
			}
		})
	}
}

func TestOversizedHeaders(t *testing.T) {
	sound := fromSelenite(t, testkit.Shader{Stage: types.Fragment, Text: "void main() {}"})
	bound := append([]byte{}, sound...)
	binary.LittleEndian.PutUint32(bound[12:], spv.MaxBound+1)
	for want, data := range map[string][]byte{
		"word 3: the id bound 4194304 is above the limit": bound,
		"the module is larger than 8 MB":                  append(sound, make([]byte, diag.MaxSourceBytes)...),
	} {
		if m, messages := read(data, spirv.Options{}); m != nil || !strings.Contains(messages, want) {
			t.Errorf("want %q, got %.300s", want, messages)
		}
	}
}
