float early;                        // ERROR write 'precision highp float;'
precision mediump float;
precision highp vec2;               // ERROR float, int or an opaque type
lowp bool b;                        // ERROR cannot have a precision
in vec2 uv;                         // ERROR needs GLSL ES 3.00
attribute vec2 at;                  // ERROR has no 'attribute' variables
varying int id;                     // ERROR needs GLSL ES 3.00
mediump uniform float u;            // ERROR 'uniform' must come before 'mediump'
float copy = u;                     // WARNING should be a constant expression
uniform float gain = 1.0;           // ERROR not available in GLSL ES 1.00
float gl_mine;                      // ERROR 'gl_' are reserved
float a__b;                         // ERROR '__' are reserved
float list[];                       // ERROR needs a size
float sin(float x) { return x; }    // ERROR is a built-in function
void twice();
void twice();                       // ERROR only one prototype
void main() {
    int i; float a[2];
    i % 2;                          // ERROR the operator '%' needs GLSL ES 3.00
    a = a;                          // ERROR '=' on an array needs
    1.0f;                           // ERROR the suffix 'f' needs
    dFdx(u);                        // ERROR #extension GL_OES_standard_derivatives
    uint n;                         // ERROR 'uint' needs GLSL ES 3.00
    gl_FragColor = vec4(1);
    gl_FragData[0] = vec4(1);       // ERROR cannot use both
};                                  // ERROR this ';' ends nothing
