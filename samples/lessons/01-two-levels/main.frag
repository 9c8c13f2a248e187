#version 300 es
precision highp float;

uniform vec2 u_resolution;
out vec4 color;

void main() {
    vec2 uv = gl_FragCoord.xy;
    uv /= u_resolution;
    vec3 sky = vec3(uv, 0.8);
    float unused = sin(uv.x);
    color = vec4(sky.bgr, 1.0);
}
