#ifdef GL_ES
precision highp float;
#endif

uniform float u_time;
uniform vec2 u_resolution;
uniform float zoom; // = 1.1 [0.5, 8]

#define STEPS 96

vec2 square(vec2 z) { return vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y); }

void main() {
    vec2 z = (2.0 * gl_FragCoord.xy - u_resolution) / u_resolution.y / zoom;
    vec2 c = vec2(-0.775, 0.17) + 0.025 * vec2(sin(0.3 * u_time), cos(0.23 * u_time));

    float steps = 0.0;
    for (int i = 0; i < STEPS; i++) {
        if (dot(z, z) > 256.0) break;
        z = square(z) + c;
        steps += 1.0;
    }

    // How far past the edge the last step went smooths the bands away.
    steps += 3.0 - log2(log2(max(dot(z, z), 256.0)));
    float t = clamp(steps / float(STEPS), 0.0, 1.0);
    vec3 color = 0.5 + 0.5 * cos(3.4 + 7.0 * sqrt(t) + vec3(0.0, 0.6, 1.1) - 2.0);
    gl_FragColor = vec4(color * smoothstep(0.0, 0.2, t) + vec3(0.01, 0.02, 0.07), 1.0);
}
