package reflection_test

import (
	"encoding/json"
	"testing"

	"github.com/selenite/selenite/compiler/internal/back/reflection"
	"github.com/selenite/selenite/compiler/internal/pipeline"
)

func describe(t *testing.T, stage, source string) reflection.Reflection {
	t.Helper()
	c, err := pipeline.Start(pipeline.Config{Stage: stage, Parts: []pipeline.Part{{Name: "shader", Text: "#version 450\n" + source}}})
	if err != nil || c.Failed() {
		t.Fatal(err, c.Report)
	}
	return reflection.Of(c.Top, nil)
}

func wantJSON(t *testing.T, value any, want string) {
	t.Helper()
	if got, err := json.Marshal(value); err != nil || string(got) != want {
		t.Errorf("got %s (%v)\nwant %s", got, err, want)
	}
}

func TestOneStructHasALayoutForEachMajorness(t *testing.T) {
	block := describe(t, "frag", `struct Frame { float weight; mat2x3 axes[2]; };
layout(std140, row_major) uniform Scene { Frame byRows; layout(column_major) Frame byColumns[2][3]; } scene;
void main() {}`).UniformBlocks[0]
	byRows, byColumns := block.Members[0], block.Members[1]
	wantJSON(t, byRows.Members[1], `{"name":"axes","type":"mat2x3","scalar":"float","columns":2,"rows":3,"array":[2],`+
		`"offset":16,"size":96,"arrayStrides":[48],"matrixStride":16,"rowMajor":true}`)
	wantJSON(t, []any{byColumns.Offset, byColumns.ArrayStrides, byColumns.Members[1].ArrayStrides, byColumns.Members[1].RowMajor, block.Size, block.StaticUse},
		`[112,[240,80],[32],false,592,false]`)
}

func TestDeclarationsAreSortedByKind(t *testing.T) {
	r := describe(t, "frag", `layout(location = 2) flat in int id;
layout(location = 0, index = 1) out vec4 second;
uniform vec2 gain = vec2(0.1, 1.0 / 0.0);
layout(binding = 3) uniform sampler2D layers[2];
layout(r32f, binding = 1) readonly uniform image2D heights;
layout(binding = 0, offset = 8) uniform atomic_uint visits;
buffer Data { float values[]; };
void main() { second = vec4(id); }`)
	wantJSON(t, r.Inputs, `[{"name":"id","type":"int","scalar":"int","columns":1,"rows":1,"qualifiers":["flat"],"location":2,"staticUse":true}]`)
	wantJSON(t, r.Samplers, `[{"name":"layers","type":"sampler2D","array":[2],"binding":3,"staticUse":false}]`)
	wantJSON(t, []any{r.Outputs[0].Index, r.Uniforms[0].Default, r.Images[0].Format, r.Images[0].Qualifiers, r.Counters[0].Offset},
		`[1,[0.1,null],"r32f",["readonly"],8]`)
	values := r.BufferBlocks[0].Members[0]
	wantJSON(t, []any{r.BufferBlocks[0].Packing, values.Array, values.ArrayStrides}, `["std430",[0],[4]]`)
}

func TestVulkanHasEverySlot(t *testing.T) {
	r := describe(t, "comp", `layout(local_size_x = 8, local_size_y_id = 1) in;
layout(constant_id = 7) const float gain = 2.5;
layout(push_constant) uniform Push { vec3 origin; };
layout(set = 1, binding = 0) uniform texture2D first;
layout(set = 1) uniform texture2D second;
void main() {}`)
	wantJSON(t, []any{r.Env, r.LocalSize, r.LocalSizeIDs, r.PushConstants[0].Size, r.Samplers[1].Set, r.Samplers[1].Binding}, `["vulkan",[8,1,1],[null,1,null],16,1,1]`)
	wantJSON(t, r.SpecConstants[len(r.SpecConstants)-1], `{"name":"gain","id":7,"type":"float","default":2.5}`)
}
