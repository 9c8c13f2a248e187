#version 330
float sample_ = 1.0                 // ERROR expected ';' after '1.0'
float goto;                         // ERROR is a reserved word
float if;                           // ERROR is a keyword
struct Broken { float x; float 2; } broken; // ERROR expected a name
patch in float p;                   // ERROR needs GLSL 4.00
x = 1;                              // ERROR must be inside a function
helper() {}                         // ERROR expected a type before 'helper'
void main() {
    float a = (1.0 + ;              // ERROR expected an expression
    a = (float) 1;                  // ERROR write float(x)
    a = sample_ + broken.x + p + helper();
    a = true;                       // ERROR cannot assign bool to float
    else {}                         // ERROR belongs to no if
}
