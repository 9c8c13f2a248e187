#version 450
// Every form of lookup and query.
layout(binding = 0) uniform sampler2D plain;
layout(binding = 1) uniform isampler2DArray layers;
layout(binding = 2) uniform sampler2DShadow depths;
layout(binding = 3) uniform samplerCubeArrayShadow cubes;
layout(binding = 4) uniform usampler2DMS samples;
layout(binding = 5) uniform samplerBuffer texels;
layout(binding = 6) uniform sampler2DRect rectangle;
layout(location = 0) in vec4 p;
layout(location = 1) flat in ivec3 at;
layout(location = 0) out vec4 colour;

void main() {
    const ivec2 corners[4] = ivec2[](ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1));
    vec4 sum = texture(plain, p.xy, 0.5);
    sum += textureProjLodOffset(plain, p, 2.0, ivec2(1, -2));
    sum += textureGradOffset(plain, p.xy, p.zw, p.wz, ivec2(3));
    sum += vec4(texelFetchOffset(layers, at, 1, ivec2(-1)));
    sum += textureGatherOffsets(plain, p.xy, corners, 2);
    sum += textureGatherOffset(depths, p.xy, p.z, at.xy);
    sum += textureProj(depths, p) + texture(cubes, p, 0.25);
    sum += vec4(texelFetch(samples, at.xy, at.z)) + texelFetch(texels, at.x) + texture(rectangle, p.xy);
    colour = sum + vec4(textureQueryLod(plain, p.xy), textureQueryLevels(plain) + textureSamples(samples), textureSize(layers, 0).z);
}
