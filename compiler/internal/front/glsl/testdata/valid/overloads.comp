#version 450
#extension GL_ARB_gpu_shader_int64 : require
layout(local_size_x = 4) in;
layout(std430) buffer Data { uint count; float rest[]; } data;
layout(r32i) coherent uniform iimage2D image;
shared int tile[gl_WorkGroupSize.x];

bool which(float x) { return true; }
int which(double x) { return 1; }
void give(out int x) { x = 1; }
int bump(int k) { return imageAtomicAdd(image, ivec2(k), 1); }

void main() {
    bool nearest = which(1);
    int exact = which(1.0lf);
    float widened;
    give(widened);
    int64_t big = 1l << 40;
    big += exact;
    vec2 v = mix(vec2(exact++), vec2(exact++), bvec2(nearest));
    v *= mat2(widened);
    tile[gl_LocalInvocationID.x] = data.rest.length() + bump(int(big));
    barrier();
    atomicAdd(data.count, tile[0]);
    data.rest[data.count] = modf(v.x, widened).xx.y;
}
