#version 450
// env: vulkan
layout(set = 0, binding = 0) uniform texture2D pictures[2];
layout(set = 0, binding = 1) uniform sampler smoothly;
layout(set = 0, binding = 2) uniform samplerShadow compared;
layout(input_attachment_index = 1, binding = 3) uniform subpassInput before; // want: InputAttachmentIndex 1
layout(location = 0) in vec3 p;
layout(location = 1) flat in int which;
layout(location = 0) out vec4 o;
void main() {
    o = texture(sampler2D(pictures[0], smoothly), p.xy) + subpassLoad(before); // want: OpImageRead
    for (int i = 0; i < which; i++) {
        o += textureLod(sampler2D(pictures[0], smoothly), o.xy, 0.0); // want: OpLabel\n(.*\n){0,3}.*OpSampledImage.*\n.*OpImageSampleExplicitLod
    }
    o += texture(sampler2D(pictures[which], smoothly), p.zy); // want: OpCapability SampledImageArrayDynamicIndexing
    o.x += texture(sampler2DShadow(pictures[1], compared), p);
    gl_FragDepth = o.w; // want: DepthReplacing
}
// want: OriginUpperLeft
// glsl: sampler2DShadow(pictures[1], compared)
// glsl: subpassLoad(before)
