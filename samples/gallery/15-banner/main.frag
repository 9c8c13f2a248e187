#version 300 es
precision highp float;

uniform vec3 clothColor; // = vec3(0.26, 0.28, 0.85)

in vec2 v_texcoord;
in vec3 v_position;
out vec4 fragColor;

float inside(float d) { return clamp(0.5 - d / fwidth(d), 0.0, 1.0); }

void main() {
    vec2 p = (v_texcoord - 0.5) * vec2(4.0, 2.4);
    float moon = max(length(p) - 0.7, 0.6 - length(p - vec2(0.28, 0.14)));
    float border = 1.0 - abs(p.y);
    vec3 color = mix(clothColor, vec3(1.0, 0.93, 0.75), inside(min(moon, abs(border) - 0.04)));

    vec3 normal = normalize(cross(dFdx(v_position), dFdy(v_position)));
    fragColor = vec4(color * (0.35 + 0.75 * max(dot(normal, vec3(-0.6, 0.3, 0.74)), 0.0)), 1.0);
}
