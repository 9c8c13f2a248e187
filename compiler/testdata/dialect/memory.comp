#version 460
#extension GL_ARB_shader_ballot : require
#extension GL_ARB_gpu_shader_int64 : require
#extension GL_ARB_shader_clock : require
layout(local_size_x = 8, local_size_y = 2) in;
struct Bone { mat3x2 pose; };
layout(std140, binding = 1) uniform Skeleton { layout(row_major) Bone rows[2]; Bone columns; layout(offset = 256) bool on; };
layout(std430, row_major) volatile buffer Results { int lowest; readonly mat2 turn; uint items[]; } results[2];
layout(binding = 0, offset = 4) uniform atomic_uint counter;
shared uint total;

void main() {
    uint n = atomicAdd(total, 1u) + atomicMax(total, 2u) + atomicAnd(total, 3u) + atomicCompSwap(results[1].items[0], 1u, 2u);
    n += uint(atomicMin(results[0].lowest, -1) + results[1].items.length());
    n += atomicCounter(counter) + atomicCounterIncrement(counter) + atomicCounterDecrement(counter) + atomicCounterCompSwap(counter, 1u, n);
    barrier();
    memoryBarrier();
    memoryBarrierShared();
    groupMemoryBarrier();
    if (anyInvocation(on) && allInvocations(on) || allInvocationsEqual(on)) n += uint(ballotARB(on) + clockARB()) + clock2x32ARB().x;
    n += readInvocationARB(n, 1u) + readFirstInvocationARB(3u) + uint(readInvocationARB(-1, n));
    results[0].items[gl_LocalInvocationIndex] = n + uint((rows[n].pose * vec3(1.0) * results[0].turn).x + columns.pose[1].y);
}
