uniform float sunHeight; // = 0.16 [0.02, 0.8]

float height(vec2 p) {
    p.x += 0.9 * sin(0.6 * p.y) + 0.3 * sin(1.3 * p.y + 0.4 * p.x);
    float crest = 1.0 - sqrt(pow(abs(sin(0.6 * p.x + 0.25 * p.y)), 2.0) + 0.004);
    return crest * (0.7 + 0.3 * sin(0.35 * p.y + 0.3 * p.x));
}

vec3 sky(vec3 ray, vec3 sun) {
    float toward = max(dot(ray, sun), 0.0);
    vec3 color = mix(vec3(0.95, 0.55, 0.32), vec3(0.1, 0.2, 0.42), sqrt(clamp(2.2 * ray.y, 0.0, 1.0)));
    return color + vec3(1.0, 0.7, 0.35) * (0.35 * pow(toward, 24.0) + smoothstep(0.9992, 0.9995, toward));
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
    vec3 origin = vec3(0.0, 2.3, 0.5 * iTime);
    vec3 ray = normalize(vec3(p.x, p.y - 0.35, 2.0));
    vec3 sun = normalize(vec3(0.45, sunHeight, 1.0));

    float t = 1.0;
    for (int i = 0; i < 70 && t < 45.0; i++) {
        vec3 at = origin + ray * t;
        float above = at.y - height(at.xz);
        if (above < 0.002 * t) break;
        t += 1.3 * above;
    }

    vec3 color = sky(ray, sun);
    if (t < 45.0) {
        vec2 at = origin.xz + ray.xz * t;
        vec2 e = vec2(0.02, 0.0);
        vec3 normal = normalize(vec3(height(at) - height(at + e), e.x, height(at) - height(at + e.yx)));
        float lit = smoothstep(0.0, 0.45, dot(normal, sun));
        vec3 sand = vec3(0.09, 0.05, 0.09) * normal.y + vec3(0.85, 0.33, 0.1) * lit;
        color = mix(sand, color, smoothstep(3.0, 45.0, t));
    }
    fragColor = vec4(pow(color, vec3(0.55)), 1.0);
}
