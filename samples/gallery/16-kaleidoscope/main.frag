uniform int mirrors;  // = 6 [2, 16]
uniform bool spin;    // = true
uniform float spread; // = 0.62 [0.3, 1]

#define TAU 6.2831853

mat2 turn(float angle) { return mat2(cos(angle), sin(angle), -sin(angle), cos(angle)); }

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
    float radius = length(p);
    float wedge = TAU / float(mirrors);
    float angle = atan(p.y, p.x) + (spin ? 0.1 * iTime : 0.0);
    angle = abs(mod(angle, wedge) - 0.5 * wedge);
    p = radius * vec2(cos(angle), sin(angle));

    vec3 color = vec3(0.01, 0.01, 0.04);
    for (int i = 0; i < 4; i++) {
        float level = float(i);
        p = turn(0.7 + 0.06 * iTime) * (abs(p) * 1.35 - spread);
        float line = abs(length(p) - 0.42);
        vec3 tint = 0.55 + 0.45 * cos(1.1 * level + 2.0 * radius + vec3(0.0, 1.2, 2.4));
        color += tint * 0.018 / (line + 0.015);
    }
    fragColor = vec4(1.0 - exp(-1.6 * color * color), 1.0);
}
