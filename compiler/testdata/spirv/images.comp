#version 450
// env: opengl
layout(local_size_x = 4, local_size_y = 2) in;                // want: LocalSize 4 2 1
layout(binding = 1, rgba8) readonly uniform image2D source;   // want: OpDecorate %source NonWritable
layout(r11f_g11f_b10f) writeonly restrict uniform image2DArray sink; // want: OpTypeImage %float 2D 0 1 0 2 R11fG11fB10f
writeonly uniform uimage1D formatless;                        // want: OpCapability StorageImageWriteWithoutFormat
layout(r32i) coherent uniform iimage2D signedTally;           // want: OpDecorate %signedTally Coherent
layout(r32ui) uniform uimage3D unsignedTally;
layout(binding = 0, offset = 4) uniform atomic_uint counter;  // want: OpDecorate %counter Offset 4
layout(std430) buffer Totals { uint first; int all[]; };      // want: OpDecorate %_runtimearr_int ArrayStride 4
shared uint seen;
// want: OpDecorate %sink Binding 0
// want: OpDecorate %formatless Binding 2
void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    imageStore(sink, ivec3(at, 1), imageLoad(source, imageSize(source) - at));
    imageStore(formatless, at.x, uvec4(all.length()));        // want: OpArrayLength %uint %\w+ 1
    all[0] = imageAtomicMin(signedTally, at, -1);             // want: OpAtomicSMin
    first = imageAtomicMax(unsignedTally, at.xyx, 7u);        // want: OpAtomicUMax
    atomicCompSwap(seen, 5u, 9u);                             // want: OpAtomicCompareExchange .* %uint_9 %uint_5$
    atomicAdd(first, atomicCounterDecrement(counter));        // want: OpAtomicIDecrement.*\n.*OpISub %uint %\w+ %uint_1$
    barrier();             // want: OpControlBarrier %uint_2 %uint_2 %uint_264
    memoryBarrier();       // want: OpMemoryBarrier %uint_1 %uint_3400
    all[1] = 1;
    memoryBarrierImage();  // want: OpMemoryBarrier %uint_1 %uint_2056
    all[2] = 2;
    memoryBarrierBuffer(); // want: OpMemoryBarrier %uint_1 %uint_72
    all[3] = 3;
    groupMemoryBarrier();  // want: OpMemoryBarrier %uint_2 %uint_3400
}
// glsl: r11f_g11f_b10f
// glsl: imageAtomicMin(signedTally,
// glsl: atomicCompSwap(seen, 5u, 9u)
// glsl: memoryBarrierImage();
// glsl: groupMemoryBarrier();
