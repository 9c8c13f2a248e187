#version 300 es
// Edit anything: the IR, the output and the picture
// follow. Hold Alt and drag a number to change it.
precision highp float;

uniform float u_time;
uniform vec2 u_resolution;
uniform float phase;    // = 0.62 [-1, 1]
uniform vec3 glowColor; // = vec3(1.0, 0.56, 0.42)
out vec4 fragColor;

float ridge(float x) {
    return sin(x) * 0.5 + sin(x * 2.3 + 1.0) * 0.25
         + abs(sin(x * 3.9)) * 0.14;
}

vec3 sky(vec2 p) {
    vec3 night = vec3(0.03, 0.05, 0.17);
    float dusk = exp(-3.4 * (p.y + 0.2));
    vec3 color = mix(night, glowColor, min(dusk, 1.0));

    // The moon is a sphere, lit from one side.
    vec2 q = (p - vec2(0.22, 0.24)) / 0.13;
    float r = length(q);
    vec3 normal = vec3(q, sqrt(max(1.0 - r * r, 0.0)));
    float a = phase * 3.14159;
    float lit = dot(normal, vec3(sin(a), -0.2, cos(a)));
    lit = 0.7 * smoothstep(-0.05, 0.5, lit) + 0.03;
    color += lit * (1.0 - smoothstep(0.97, 1.0, r));
    return color + vec3(0.05, 0.07, 0.14) / max(r, 1.0);
}

void main() {
    vec2 p = gl_FragCoord.xy - 0.5 * u_resolution;
    p /= u_resolution.y;
    vec3 color = sky(p);

    // Five ranges of hills, each nearer and darker.
    for (int i = 0; i < 5; i++) {
        float near = float(i) / 4.0;
        float x = p.x * (7.0 - 4.0 * near) + near * 19.0;
        x += u_time * (0.03 + 0.2 * near);
        float depth = 0.07 * ridge(x) - 0.3 * near - 0.08 - p.y;
        vec3 hill = mix(glowColor * vec3(0.5, 0.52, 1.0),
                        vec3(0.02, 0.03, 0.1), sqrt(near));
        hill += glowColor * depth * (1.0 - near);
        color = mix(color, hill, smoothstep(0.0, 0.004, depth));
    }
    fragColor = vec4(color, 1.0);
}
