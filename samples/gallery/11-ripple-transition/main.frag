uniform float amplitude; // = 0.035 [0, 0.2]
uniform float waves;     // = 42.0 [5, 100]
uniform vec2 centre;     // = vec2(0.5, 0.5)

vec4 transition(vec2 uv) {
    vec2 offset = (uv - centre) * vec2(ratio, 1.0);
    float reach = length(vec2(ratio, 1.0)) * 0.5 + 0.6;
    // How far the front has gone past this point.
    float behind = progress * reach - length(offset);
    float swell = smoothstep(0.0, 0.08, behind) * (1.0 - smoothstep(0.08, 0.6, behind));
    float wave = sin(waves * behind) * swell;
    vec2 bent = uv + amplitude * wave * offset / (length(offset) + 0.01);
    vec4 color = mix(getFromColor(bent), getToColor(bent), smoothstep(0.05, 0.3, behind));
    return vec4(color.rgb + 0.15 * wave, 1.0);
}
