void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    fragColor = react(fragCoord);
    if (iFrame == 0) {
        vec2 p = fragCoord / 13.0;
        float spots = sin(p.x + 2.0 * sin(p.y * 0.7)) * sin(p.y + 2.0 * sin(p.x * 0.6));
        fragColor = spots > 0.75 ? vec4(0.5, 0.3, 0.0, 1.0) : vec4(1.0, 0.0, 0.0, 1.0);
    }
    if (iMouse.z > 0.0 && distance(fragCoord, iMouse.xy) < 8.0) fragColor.y = 0.6;
}
