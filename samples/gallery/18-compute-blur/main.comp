#version 450
// One direction of a Gaussian blur. Each workgroup reads its
// stretch of a row once, into memory that its threads share.
const int width = 64;
const int radius = 4;

layout(local_size_x = width) in;
layout(binding = 0, rgba8) uniform readonly image2D source;
layout(binding = 1, rgba8) uniform writeonly image2D blurred;

const float weights[radius + 1] = float[](70.0, 56.0, 28.0, 8.0, 1.0);

shared vec4 row[width + 2 * radius];

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 size = imageSize(source);
    int lane = int(gl_LocalInvocationID.x);

    for (int i = lane; i < row.length(); i += width) {
        int x = clamp(pixel.x - lane + i - radius, 0, size.x - 1);
        row[i] = imageLoad(source, ivec2(x, pixel.y));
    }
    barrier();

    vec4 sum = vec4(0.0);
    for (int i = -radius; i <= radius; i++) {
        sum += weights[abs(i)] * row[lane + radius + i];
    }
    if (all(lessThan(pixel, size))) imageStore(blurred, pixel, sum / 256.0);
}
