#version 300 es
precision highp float;

layout(std140) uniform Material {
    vec3 color;      // = vec3(0.55, 0.5, 0.62)
    float shininess; // = 60.0 [2, 200]
} material;

uniform vec3 lightColor[2]; // = 1.0, 0.62, 0.36, 0.15, 0.45, 1.0
uniform vec3 cameraPosition;

const vec3 lightDirection[2] = vec3[](vec3(-0.6, 0.64, 0.48), vec3(0.8, -0.36, 0.48));

in vec3 v_position;
in vec3 v_normal;
out vec4 fragColor;

void main() {
    vec3 normal = normalize(v_normal);
    vec3 toEye = normalize(cameraPosition - v_position);
    vec3 color = vec3(0.01, 0.01, 0.03);
    for (int i = 0; i < 2; i++) {
        float diffuse = max(dot(normal, lightDirection[i]), 0.0);
        float facing = max(dot(normal, normalize(lightDirection[i] + toEye)), 0.0);
        color += lightColor[i] * diffuse * (material.color + pow(facing, material.shininess));
    }
    fragColor = vec4(pow(color, vec3(0.4545)), 1.0);
}
