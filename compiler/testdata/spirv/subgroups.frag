#version 450
#extension GL_ARB_gpu_shader_int64 : require
#extension GL_ARB_shader_ballot : require
#extension GL_ARB_shader_group_vote : require
#extension GL_ARB_shader_clock : require
// env: vulkan
layout(location = 0) in vec2 p;
layout(location = 0) out vec4 o;
void main() {
    uint64_t voters = ballotARB(p.x > 0.5) & gl_SubGroupLtMaskARB; // want: OpExtension "SPV_KHR_shader_ballot"
    o = vec4(unpackUint2x32(voters + clockARB()), readInvocationARB(p.y, 1u), anyInvocationARB(p.y < 0.0));
    o.xy += dFdxFine(p) + interpolateAtOffset(p, vec2(0.25)); // want: OpDPdxFine
    switch (int(o.x)) {
    case 0: o.y += 1.0;
    default: o.z += o.y;
    case 2: o.w += o.z; break;
    case 3: discard;
    }
}
// glsl: gl_SubGroupLtMaskARB
// glsl: interpolateAtOffset(p,
