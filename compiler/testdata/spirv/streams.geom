#version 450
// env: opengl
layout(triangles, invocations = 2) in;     // want: Invocations 2
layout(points, max_vertices = 4) out;      // want: OutputPoints
layout(location = 0, stream = 1, xfb_buffer = 1, xfb_offset = 16, xfb_stride = 32) out vec4 kept;
// want: OpDecorate %kept XfbBuffer 1\n.* XfbStride 32\n.* Stream 1\n.* Offset 16
void main() {
    kept = gl_in[gl_InvocationID].gl_Position;
    EmitStreamVertex(1);                   // want: OpEmitStreamVertex %int_1
    gl_Layer = gl_PrimitiveIDIn;
    EmitStreamVertex(0);
    EndStreamPrimitive(0);
}
// glsl: gl_Layer = gl_PrimitiveIDIn;
// glsl: xfb_offset = 16
