#version 450
// Sets, push constants, specialisation and separate samplers.
layout(constant_id = 3) const int taps = 4;
layout(constant_id = 4) const bool isTinted = true;
const int width = 2 * taps + 1;
layout(set = 1, binding = 0) uniform texture2D picture;
layout(set = 1, binding = 1) uniform sampler smoothly;
layout(push_constant) uniform Blur {
    vec2 direction;
    float weights[3];
    layout(offset = 32) vec4 tint;
} blur;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;

void main() {
    vec4 row[width];
    for (int i = 0; i < width; i++) row[i] = texture(sampler2D(picture, smoothly), uv + blur.direction * float(i - taps));
    colour = row[int(uv.x)] * blur.weights[int(uv.y)];
    if (isTinted) colour *= blur.tint;
}
