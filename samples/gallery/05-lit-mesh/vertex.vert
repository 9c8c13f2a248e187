#version 300 es

uniform mat4 u_model, u_view, u_projection;
uniform float u_time;
uniform float ripple; // = 0.09 [0, 0.3]

in vec3 a_position;
in vec3 a_normal;
in vec3 a_tangent;

out vec3 v_position;
out vec3 v_normal;

vec3 displace(vec3 p) {
    vec3 wave = sin(5.0 * p + u_time);
    return p * (1.35 + 3.0 * ripple * wave.x * wave.y * wave.z);
}

void main() {
    // The new normal comes from two neighbours, displaced alike.
    vec3 p = displace(a_position);
    vec3 along = displace(a_position + 0.01 * a_tangent) - p;
    vec3 across = displace(a_position + 0.01 * cross(a_normal, a_tangent)) - p;
    v_normal = mat3(u_model) * normalize(cross(along, across));
    v_position = (u_model * vec4(p, 1.0)).xyz;
    gl_Position = u_projection * u_view * vec4(v_position, 1.0);
}
