#version 450
void nothing;                       // ERROR cannot be void
vec5 five;                          // ERROR unknown type 'vec5'
float zero[0];                      // ERROR must be from 1
float half_[0.5];                   // ERROR must be an integer
int count = 2;
float varies[count];                // ERROR must be a constant expression
float huge[2000000000];             // ERROR too large
float inner[2][];                   // ERROR needs a size
count wrong;                        // ERROR is not a type
struct A { int a; float a; };       // ERROR already a member 'a'
struct B { struct C { int c; } c; }; // ERROR cannot be defined inside
struct D { flat int d; };           // ERROR cannot be 'flat'
struct E { int e = 1; };            // ERROR cannot have an initialiser
struct F { int f[]; };              // ERROR needs a size
sampler2D loose;                    // ERROR must be a uniform
vec2 short_ = {1};                  // ERROR needs 2 values
float scalar = {1};                 // ERROR cannot be initialised with a list
int ragged[][] = {{1, 2}, {3}};     // ERROR needs 2 values
float few[2] = float[](1);          // ERROR cannot initialise float[2] with float[1]
uniform int late = count;           // ERROR must be a constant expression
in float given = 1;                 // ERROR cannot have an initialiser
float grows[];
void main() {
    grows[3] = 1;
    grows[count];                   // ERROR needs a size before a variable
    grows.length();                 // ERROR needs a size before its length
    grows == few;                   // ERROR cannot be used whole
}
float grows[3];                     // ERROR element 3 was already used
