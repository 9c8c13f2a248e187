precision mediump float;
struct S { float x; };
uniform float x;
int step(int a, int b, int c) { return a; }
float hides(float S) {
    float S = S + step(0.5, x);
    return S;
}
void main() {
    float x = x;
    S S = S(x), T = S;
    for (int i = 0; i < 2; i++) { { int i = step(i, 1, 2); } }
    while (bool going = x < 1.0) x += 1.0;
    if (x > 0.0) float hides = hides(x); else float hides = 2.0;
    gl_FragColor = vec4(T.x);
}
