#version 310 es
#extension GL_OES_shader_image_atomic : enable
// Memory qualifiers, atomics and barriers.
layout(local_size_x = 8, local_size_y = 4) in;
layout(rgba8, binding = 0) readonly uniform highp image2D source;
layout(rgba16f, binding = 1) writeonly restrict uniform mediump image2D destination;
layout(r32i, binding = 2) coherent uniform highp iimage2D lowest;
layout(r32ui, binding = 3) volatile uniform highp uimage3D unused;
layout(binding = 0, offset = 4) uniform atomic_uint visits;
layout(std430, binding = 1) buffer Bins {
    readonly uint limit;
    coherent uint bins[];
};
shared vec4 tile[32];

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    tile[gl_LocalInvocationIndex].xy = imageLoad(source, at).zw;
    memoryBarrierShared();
    barrier();
    uint before = bins[0];
    atomicAdd(bins[gl_LocalInvocationIndex % uint(bins.length())], limit);
    int old = imageAtomicMin(lowest, at, -int(before));
    imageStore(destination, imageSize(destination) - at, tile[31u - gl_LocalInvocationIndex] * float(old) + float(atomicCounterIncrement(visits)));
}
