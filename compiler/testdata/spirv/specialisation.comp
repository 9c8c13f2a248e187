#version 450
// env: vulkan
layout(local_size_x_id = 7, local_size_y = 2) in;       // want: BuiltIn WorkgroupSize
layout(constant_id = 1) const int count = 3;            // want: %count = OpSpecConstant %int 3
layout(constant_id = 2) const bool doubled = true;      // want: %doubled = OpSpecConstantTrue
layout(constant_id = 3) const float gain = 0.5;
layout(constant_id = 4) const uint unused = 9u;         // want: OpDecorate %unused SpecId 4
const int size = doubled ? count * 2 : count;           // want: %size = OpSpecConstantOp %int Select %doubled
layout(push_constant) uniform Push { int at; } push;    // want: OpVariable %\w+ PushConstant
layout(binding = 0) buffer Data { float values[]; };
shared float tile[size];                                // want: OpTypeArray %float %size
void main() {
    tile[gl_LocalInvocationIndex] = gain * gain;        // want: OpFMul %float %gain %gain
    barrier();
    values[push.at] = tile[uint(count) % gl_WorkGroupSize.x];
}
// glsl: local_size_x_id = 7
// glsl: layout(constant_id = 1) const int count = 3;
// glsl: tile[size]
