#version 460
#extension GL_ARB_shader_texture_image_samples : enable
#extension GL_ARB_fragment_shader_interlock : require
layout(early_fragment_tests, pixel_interlock_ordered) in;
layout(binding = 3) uniform sampler2D picture;
uniform usampler2DArray layers;
uniform isampler2DMS samples;
uniform sampler2DShadow depth;
uniform samplerCubeArrayShadow cubes;
uniform samplerBuffer table;
uniform sampler3D unused;
layout(r32ui) coherent uniform uimage2DMS counts;
layout(rgb10_a2ui) writeonly uniform uimage2D packed10;
layout(rgba8) readonly restrict uniform imageCube sky;
uniform struct Material { sampler2D map; float scale; } material;
noperspective centroid in vec4 p;
flat in ivec3 at;
out vec4 colour;

vec4 look(sampler2D from) { return texture(from, p.xy) + texture(from, p.zw, 1.0); }

void main() {
    vec4 c = look(picture) + look(material.map) + textureProj(picture, p) + textureLod(picture, p.xy, p.z);
    c += textureOffset(picture, p.xy, ivec2(1, -1)) + textureGrad(picture, p.xy, p.zw, p.wz) + textureProjGradOffset(picture, p.xyz, p.zw, p.wz, ivec2(2));
    c += texelFetch(table, at.x) + texelFetchOffset(picture, at.xy, 1, ivec2(1)) + vec4(texelFetch(samples, at.xy, at.z)) + vec4(texture(layers, p.xyz));
    c += textureGather(picture, p.xy, 2) + textureGatherOffset(depth, p.xy, p.z, at.xy);
    c += textureGatherOffsets(picture, p.xy, ivec2[](ivec2(0), ivec2(1), ivec2(2), ivec2(3)));
    c.x += texture(depth, p.xyz) + texture(cubes, p, material.scale) + textureQueryLod(picture, p.xy).y;
    c.xy += vec2(textureSize(picture, 0) + textureSize(samples) + imageSize(sky) + textureQueryLevels(picture) + textureSamples(samples) + imageSamples(counts));
    beginInvocationInterlockARB();
    uint before = imageAtomicAdd(counts, at.xy, at.z, 1u) + imageAtomicMax(counts, at.xy, 0, 2u) + imageAtomicCompSwap(counts, at.xy, 0, 1u, 2u);
    imageStore(counts, at.xy, at.z, uvec4(1u));
    imageStore(packed10, at.xy, imageLoad(counts, at.xy, 1) + before);
    endInvocationInterlockARB();
    if (c.w < 0.0) discard;
    colour = c + imageLoad(sky, at);
}
