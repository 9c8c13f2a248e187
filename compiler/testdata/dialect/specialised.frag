#version 450
layout(constant_id = 3) const int count = 4;
layout(constant_id = 7) const uint mask = 255u;
const int doubled = count * 2;
layout(push_constant) uniform Push { vec4 tint; } push;
layout(set = 1, binding = 2) uniform texture2D pages[count];
layout(set = 1, binding = 3) uniform sampler filtering;
layout(input_attachment_index = 1, binding = 0) uniform usubpassInput previous;
layout(location = 2, component = 1) in vec2 uv;
layout(location = 0) out vec4 colour;

void main() {
    float weights[doubled];
    for (int i = 0; i < doubled; i++) weights[i] = uv.x * float(i);
    colour = push.tint * weights[count] + texture(sampler2D(pages[1], filtering), uv) + vec4(subpassLoad(previous) & mask);
}
