#version 450
void a(float x);
int a(float x);                     // ERROR to return void
void a(out float x) {}              // ERROR other qualifiers
void b() {}
void b() {}                         // ERROR already defined
float b;                            // ERROR already declared
void c(void x);                     // ERROR cannot be void
void d(float x[]);                  // ERROR needs a size
void e(const out float x);          // ERROR cannot go with 'const'
void f(uniform float x);            // ERROR a parameter cannot be 'uniform'
void g(out sampler2D s);            // ERROR cannot be an output
sampler2D h();                      // ERROR cannot return sampler2D
const int i();                      // ERROR result cannot be 'const'
void j(const int n) { n++; }        // ERROR the constant 'n'
void k(volatile int n);             // WARNING means nothing
void ping();
void pong() { ping(); }             // ERROR recursive
void ping() { pong(); }
void missing();
void either(float x, int y) {}
void either(int x, float y) {}
void reads(image2D image) {}
layout(rgba8) readonly uniform image2D image;
int main(int x);                    // ERROR main must take no parameters
void main() {
    missing();                      // ERROR never defined
    either(1, 1);                   // ERROR ambiguous
    either(1);                      // ERROR there is void either(float x, int y)
    reads(image);                   // ERROR memory qualifiers that the parameter lacks
    dFdx(1.0);                      // ERROR fragment
}
