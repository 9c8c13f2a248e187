precision highp float;

uniform float u_time;
uniform vec2 u_resolution;
uniform vec2 u_mouse;
uniform float cells; // = 5.0 [2, 16]

vec2 scatter(vec2 cell) {
    vec2 p = fract(cell * vec2(0.3719, 0.5813) + cell.yx * 0.2371);
    return fract(p.yx * (17.0 + 23.0 * p));
}

void main() {
    vec2 p = gl_FragCoord.xy / u_resolution.y * cells;
    float nearest = 9.0, second = 9.0;
    vec2 pane = vec2(0.0);
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            vec2 cell = floor(p) + vec2(x, y);
            vec2 seed = scatter(cell);
            float d = distance(p, cell + 0.5 + 0.38 * sin(0.4 * u_time + 6.2832 * seed));
            second = min(second, max(d, nearest));
            if (d < nearest) {
                nearest = d;
                pane = seed;
            }
        }
    }

    vec3 glass = 0.55 + 0.45 * cos(5.0 * pane.x + vec3(0.2, 1.5, 2.9));
    vec2 lamp = u_mouse == vec2(0.0) ? 0.5 * u_resolution : u_mouse;
    float light = 1.25 - 0.7 * distance(gl_FragCoord.xy, lamp) / u_resolution.y;
    float gap = second - nearest;
    glass *= light * (0.65 + 0.5 * sqrt(gap));
    gl_FragColor = vec4(mix(vec3(0.04), glass, smoothstep(0.04, 0.07, gap)), 1.0);
}
