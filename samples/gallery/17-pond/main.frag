precision highp float;

uniform float u_time;
uniform vec2 u_resolution;
uniform vec2 u_mouse;
uniform sampler2D u_buffer0;

varying vec2 v_texcoord;

// x is the water's height, and y its speed.
vec2 water(float x, float y) { return texture2D(u_buffer0, v_texcoord + vec2(x, y) / u_resolution).xy; }

void main() {
#ifdef BUFFER_0
    vec2 here = water(0.0, 0.0);
    float around = 0.25 * (water(2.0, 0.0).x + water(-2.0, 0.0).x + water(0.0, 2.0).x + water(0.0, -2.0).x);
    float speed = 0.992 * (here.y + 0.7 * (around - here.x));

    vec2 drop = u_resolution * fract(0.5 + floor(3.0 * u_time) * vec2(0.7549, 0.5698));
    float push = sin(18.85 * u_time) * (1.0 - smoothstep(0.0, 9.0, distance(gl_FragCoord.xy, drop)));
    push += sin(25.0 * u_time) * (1.0 - smoothstep(0.0, 7.0, distance(gl_FragCoord.xy, u_mouse)));
    gl_FragColor = vec4(0.998 * (here.x + speed) + 0.5 * push, speed, 0.0, 1.0);
#else
    vec2 slope = vec2(water(1.0, 0.0).x - water(-1.0, 0.0).x, water(0.0, 1.0).x - water(0.0, -1.0).x);
    vec2 tile = 7.0 * (gl_FragCoord.xy + 70.0 * slope) / u_resolution.y;
    vec2 edge = abs(fract(tile) - 0.5);
    float shade = 0.5 + 0.5 * sin(dot(floor(tile), vec2(2.1, 3.7)));
    vec3 color = mix(vec3(0.03, 0.4, 0.55), vec3(0.1, 0.58, 0.66), shade);
    color = mix(color, vec3(0.55, 0.8, 0.8), smoothstep(0.44, 0.48, max(edge.x, edge.y)));
    gl_FragColor = vec4(color + 1.5 * dot(slope, vec2(0.6, -0.8)), 1.0);
#endif
}
