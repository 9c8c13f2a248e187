void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = fragCoord / float(cellSize);
    vec4 cell = texelFetch(iChannel0, ivec2(p), 0);
    vec3 color = mix(vec3(0.35, 0.2, 0.8) * cell.y, vec3(0.6, 1.0, 0.85), cell.x);
    float disc = 1.0 - smoothstep(0.35, 0.55, length(fract(p) - 0.5));
    fragColor = vec4(vec3(0.03, 0.03, 0.08) + color * disc, 1.0);
}
