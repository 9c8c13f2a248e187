#version 400
// Outputs are written again after each vertex.
layout(triangles, invocations = 2) in;
layout(triangle_strip, max_vertices = 16) out;
uniform int copies;
in Corner { vec2 uv; } corners[];
out vec2 uv;

void main() {
    for (int i = 0; i < copies; i++) {
        gl_Position = gl_in[i % 3].gl_Position;
        gl_Layer = gl_InvocationID;
        uv = corners[i % 3].uv;
        EmitVertex();
    }
    EndPrimitive();
}
