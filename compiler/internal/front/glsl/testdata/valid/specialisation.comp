#version 450
layout(local_size_x_id = 7, local_size_y = 2) in;
layout(constant_id = 0) const int count = 4;
layout(constant_id = 1) const bool wide = false;
layout(constant_id = 2) const float gain = 1.5;
const uint padded = uint(wide && count != 3 ? count * 2 : count) + 1u;
const ivec2 pair = ivec2(count, 1).yx << 1;
const vec2 scale = vec2(gain);
layout(set = 1, binding = 0) uniform texture2D picture;
layout(set = 1, binding = 1) uniform sampler nearest;
layout(push_constant) uniform Push { layout(offset = 16) vec2 at; };
layout(binding = 2) buffer Out { vec4 result; };
shared float tile[gl_WorkGroupSize.x][padded];

layout(constant_id = 7) const uint width = 1u;
layout(constant_id = 8) gl_MaxImageUnits;
const ivec2 chosen = wide ? pair : ivec2(gl_MaxImageUnits);
float first(float list[count + 1]) { return list[0]; }

void main() {
    float longer[count + 1], more[chosen.x];
    more[0] = first(longer) + width;
    float local[pair.y];
    local[0] = gain * 2.0 * scale.y;
    tile[0][0] = local[local.length() - 1];
    result = textureLod(sampler2D(picture, nearest), at, tile[0][0]);
}
