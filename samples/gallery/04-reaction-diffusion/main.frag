// The chemistry is in Common. This lights it as if it had height.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float height = at(fragCoord).y;
    float slope = at(fragCoord + vec2(1.0, -1.0)).y - height;
    vec3 color = mix(vec3(0.03, 0.1, 0.18), vec3(0.1, 0.5, 0.55), smoothstep(0.0, 0.18, height));
    color = mix(color, vec3(1.0, 0.56, 0.46), smoothstep(0.16, 0.28, height));
    fragColor = vec4(color + 2.0 * slope, 1.0);
}
