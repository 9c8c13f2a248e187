#version 300 es
precision highp float;
struct Ray { vec3 origin; };
uniform sampler2D tex;
uniform float time;
in vec2 uv;
const float pi = 3.14;

void main() {
    vec3 colour; int i; uint n; mat2 m; Ray ray; float list[2]; bool b;
    colour * 2;             // ERROR write 2.0
    i + time;               // ERROR write float(...)
    n - 1;                  // ERROR write 1u
    colour + uv;            // ERROR cannot add vec3 and vec2
    m * colour;             // ERROR cannot multiply mat2 by vec3
    time % 2.0;             // ERROR write mod(x, y)
    time ^ 2.0;             // ERROR write pow(x, y)
    i << ivec2(1);          // ERROR cannot shift int by ivec2
    uv < uv;                // ERROR lessThan
    b + b;                  // ERROR cannot add bool and bool
    i && b;                 // ERROR needs two bools
    !bvec2(b);              // ERROR write not(x)
    ~time;                  // ERROR '~' does not apply to float
    tex == tex;             // ERROR '==' does not apply to sampler2D
    ray == list;            // ERROR cannot compare Ray with float[2]
    i ? 1 : 2;              // ERROR compare it with zero
    b ? 1.0 : 0;            // ERROR write 0.0
    color;                  // ERROR did you mean 'colour'?
    (missing + 1.0).x * 2;  // ERROR unknown name 'missing'
    ray.orign;              // ERROR did you mean 'origin'?
    uv.z;                   // ERROR vec2 has no component 'z'
    uv.xg;                  // ERROR cannot mix
    uv.xxxxx;               // ERROR at most four
    time.x;                 // ERROR a swizzle of a scalar is not available
    list[2];                // ERROR index 2 is outside float[2]
    m[-1];                  // ERROR index -1 is outside mat2
    list[time];             // ERROR write int(...)
    time[0];                // ERROR float cannot be indexed
    list.length;            // ERROR needs its parentheses
    list.size();            // ERROR no method 'size'
    Ray;                    // ERROR is a type
    sin;                    // ERROR is a function
    1f;                     // ERROR write 1.0
    4294967296;             // ERROR does not fit in 32 bits
    1.0lf;                  // ERROR the suffix 'lf' is not available

    time = 1.0;             // ERROR cannot assign to a uniform
    uv.x++;                 // ERROR cannot assign to an input
    pi *= 2.0;              // ERROR cannot assign to a constant
    colour.xx = uv;         // ERROR repeats a component
    +i = 1;                 // ERROR the result of an expression
    (i, i) = 1;             // ERROR the result of an expression
    colour = vec4(1);       // ERROR such as .xyz
    colour = 0.0;           // ERROR write vec3(...)
    colour.x *= colour;     // ERROR gives vec3 here

    vec3(uv);               // ERROR needs 3 components, and is given 2
    vec2(uv, 1);            // ERROR too many arguments
    mat2(m, 1);             // ERROR must be the only argument
    float(ray);             // ERROR cannot be made from Ray
    vec2();                 // ERROR needs arguments
    Ray(uv);                // ERROR is vec2, and must be vec3
    float[3](1.0, 2.0);     // ERROR needs 3 arguments
    sampler2D(tex);         // ERROR has no constructor

    pow(time, 2);           // ERROR write 2.0
    smothstep(0., 1., .5);  // ERROR did you mean 'smoothstep'?
    textureGather(tex, uv); // ERROR needs GLSL ES 3.10
    mix(1, 2, b);           // ERROR GL_EXT_shader_integer_mix
    time(1.0);              // ERROR is not a function here
    modf(time, pi);         // ERROR cannot assign to a constant
    textureOffset(tex, uv, ivec2(i)); // ERROR must be a constant expression
    textureOffset(tex, uv, ivec2(8)); // ERROR from -8 to 7
}
