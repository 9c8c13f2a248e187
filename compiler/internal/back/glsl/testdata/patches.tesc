#version 310 es
#extension GL_EXT_tessellation_shader : enable
// Arrays of vertices, and a barrier between writing and reading them.
layout(vertices = 3) out;
in vec3 normal[];
out vec3 cornerNormal[];
patch out float area;

void main() {
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    cornerNormal[gl_InvocationID] = normal[gl_InvocationID];
    barrier();
    if (gl_InvocationID == 0) {
        area = length(cross(cornerNormal[1], cornerNormal[2]));
        gl_TessLevelInner[0] = 4.0;
    }
}
