#version 300 es

uniform mat4 u_mvp;
uniform float u_time;
uniform float wind; // = 0.28 [0, 0.6]

in vec2 a_texcoord;
out vec2 v_texcoord;
out vec3 v_position;

void main() {
    // The edge at u = 0 is tied down.
    float loose = sqrt(a_texcoord.x);
    float phase = 9.0 * a_texcoord.x - 3.0 * a_texcoord.y - 2.5 * u_time;
    vec3 p = vec3((a_texcoord - 0.5) * vec2(4.0, 2.4), 0.0);
    p.z = wind * loose * (sin(phase) + 0.3 * sin(2.1 * phase + 5.0 * a_texcoord.y));
    p.y += 0.4 * wind * loose * cos(phase);

    v_texcoord = a_texcoord;
    v_position = p;
    gl_Position = u_mvp * vec4(p, 1.0);
}
