uniform float blend; // = 0.35 [0.01, 1]

float smoothMin(float a, float b) {
    float h = max(blend - abs(a - b), 0.0) / blend;
    return min(a, b) - h * h * blend * 0.25;
}

float shape(vec3 p) {
    p.y -= 1.0;
    float pearl = length(p - vec3(0.0, 0.75 * sin(iTime), 0.0)) - 0.45;
    p.xy *= mat2(0.95, 0.31, -0.31, 0.95);
    float ring = length(vec2(length(p.xz) - 0.9, p.y)) - 0.2;
    return smoothMin(pearl, ring);
}

float scene(vec3 p) { return min(shape(p), p.y + 0.25); }

vec3 normalAt(vec3 p) {
    vec2 e = vec2(0.002, 0.0);
    return normalize(vec3(scene(p + e.xyy), scene(p + e.yxy), scene(p + e.yyx)) - scene(p));
}

float shadow(vec3 p, vec3 sun) {
    float light = 1.0, t = 0.05;
    for (int i = 0; i < 20 && t < 4.0; i++) {
        float d = shape(p + sun * t);
        light = min(light, 6.0 * d / t);
        t += clamp(d, 0.04, 0.3);
    }
    return smoothstep(0.0, 1.0, light);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
    float angle = 0.2 * iTime - 6.0 * iMouse.x / iResolution.x;
    vec3 origin = vec3(4.2 * sin(angle), 2.8, 4.2 * cos(angle));
    vec3 forward = normalize(vec3(0.0, 0.7, 0.0) - origin);
    vec3 right = normalize(cross(forward, vec3(0.0, 1.0, 0.0)));
    vec3 ray = normalize(p.x * right + p.y * cross(right, forward) + 2.8 * forward);

    float t = 2.0;
    for (int i = 0; i < 64; i++) {
        float d = scene(origin + ray * t);
        if (d < 0.002 || t > 30.0) break;
        t += d;
    }

    vec3 hit = origin + ray * t;
    vec3 normal = normalAt(hit);
    vec3 sun = normalize(vec3(-0.5, 0.9, 0.35));
    bool ground = hit.y < -0.23;
    vec3 albedo = ground ? vec3(0.2, 0.42, 0.46) : mix(vec3(1.0, 0.75, 0.6), vec3(0.9, 0.2, 0.12), smoothstep(0.4, 0.8, length(hit.xz)));
    float direct = max(dot(normal, sun), 0.0) * shadow(hit, sun);
    vec3 color = albedo * (direct * vec3(1.0, 0.9, 0.75) + vec3(0.16, 0.22, 0.32) * (0.7 + 0.3 * normal.y));
    if (!ground) color += direct * pow(max(dot(reflect(ray, normal), sun), 0.0), 40.0);
    color = mix(color, vec3(0.04, 0.11, 0.17), smoothstep(5.0, 12.0, t));
    fragColor = vec4(pow(color, vec3(0.4545)), 1.0);
}
