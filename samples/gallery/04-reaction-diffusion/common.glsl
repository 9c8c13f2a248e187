// x is the food, and y what feeds on it.
uniform float feed; // = 0.042 [0.01, 0.08]
uniform float kill; // = 0.061 [0.045, 0.07]

vec2 at(vec2 pixel) { return texture(iChannel0, pixel / iResolution.xy).xy; }

vec4 react(vec2 pixel) {
    vec2 here = at(pixel);
    // Four filtered samples between the pixels cover all nine of them.
    vec2 d = vec2(0.6, -0.6);
    vec2 spread = 0.25 * (at(pixel + d.xx) + at(pixel + d.xy) + at(pixel + d.yx) + at(pixel + d.yy)) - here;
    float eaten = here.x * here.y * here.y;
    vec2 change = vec2(1.0, 0.5) * spread + vec2(feed * (1.0 - here.x) - eaten, eaten - (feed + kill) * here.y);
    return vec4(clamp(here + 1.25 * change, 0.0, 1.0), 0.0, 1.0);
}
