#version 450
// env: vulkan
layout(vertices = 3) out;               // want: OutputVertices 3
layout(location = 0) in vec3 normal[];
layout(location = 0) out vec3 bent[];
layout(location = 1) patch out float mean; // want: OpDecorate %mean Patch
void main() {
    bent[gl_InvocationID] = normal[gl_InvocationID];
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    barrier();                          // want: OpControlBarrier %uint_2 %uint_4 %uint_0
    mean = bent[0].x + bent[1].x;
    gl_TessLevelOuter[0] = mean;
}
// never: OpCapability ClipDistance
// glsl: gl_out[gl_InvocationID].gl_Position =
// glsl: barrier();
