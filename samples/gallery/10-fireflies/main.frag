precision highp float;

uniform float time;
uniform vec2 resolution;
uniform sampler2D backbuffer;
uniform float fade; // = 0.985 [0.8, 1]

varying vec2 surfacePosition;

void main() {
    vec3 color = vec3(0.0);
    for (int i = 0; i < 14; i++) {
        float n = float(i);
        float t = time * (0.5 + 0.04 * n) + 2.4 * n;
        vec2 fly = vec2(0.6 * sin(t) + 0.12 * sin(3.1 * t), 0.3 * sin(1.3 * t + n) + 0.1 * cos(2.7 * t));
        vec2 offset = surfacePosition - fly;
        vec3 tint = 0.6 + 0.4 * cos(0.3 * n + vec3(0.0, 0.9, 2.6));
        color += tint * 0.00022 / (dot(offset, offset) + 0.0001);
    }
    vec3 trail = texture2D(backbuffer, gl_FragCoord.xy / resolution).rgb * fade - 0.002;
    gl_FragColor = vec4(max(color + vec3(0.0, 0.01, 0.04), trail), 1.0);
}
