uniform float warp;     // = 1.6 [0, 4]
uniform vec3 deepColor; // = vec3(0.03, 0.16, 0.3)
uniform vec3 veinColor; // = vec3(1.0, 0.76, 0.4)

vec2 corner(vec2 cell) { return texture(iChannel0, (cell + 0.5) / iChannelResolution[0].xy).xy; }

vec2 noise(vec2 p) {
    vec2 cell = floor(p);
    vec2 f = smoothstep(0.0, 1.0, p - cell);
    return mix(mix(corner(cell), corner(cell + vec2(1, 0)), f.x),
               mix(corner(cell + vec2(0, 1)), corner(cell + 1.0), f.x), f.y);
}

vec2 layers(vec2 p) {
    vec2 sum = vec2(0.0);
    float weight = 0.6;
    for (int i = 0; i < 3; i++) {
        sum += weight * noise(p);
        p = mat2(1.6, 1.2, -1.2, 1.6) * p;
        weight *= 0.4;
    }
    return sum;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = 7.0 + 2.6 * fragCoord / iResolution.y;
    float depth = layers(p + warp * layers(p + 0.04 * iTime)).x;
    float band = 0.5 + 0.5 * sin(46.0 * depth + 3.0 * sin(19.0 * depth));
    vec3 color = mix(deepColor, vec3(0.45, 0.85, 0.85), smoothstep(0.1, 0.7, depth) * (0.35 + 0.65 * band));
    color = mix(color, veinColor, 1.0 - smoothstep(0.004, 0.014, abs(depth - 0.5)));
    fragColor = vec4(color, 1.0);
}
