#version 300 es
int result(int a) {
    int a;                          // ERROR already declared
    return;                         // ERROR must return int
    return 1.0;                     // ERROR cannot return float
}
int forgets() {}                    // ERROR has no return statement
void main() {
    int i;
    if (i) {}                       // ERROR must be a bool
    while (int j = 1) {}            // ERROR must be a bool
    for (int k;;) { int k; }        // ERROR already declared
    k;                              // ERROR unknown name
    break;                          // ERROR inside a loop or a switch
    discard;                        // ERROR only a fragment shader
    case 1:                         // ERROR directly inside a switch
    switch (1.0) {}                 // ERROR an int or a uint
    switch (i) {
        i++;                        // ERROR must come after a label
    case 1:
    case 0 + 1:                     // ERROR already has a case 1
    case i:                         // ERROR constant integer
    case 2u:                        // ERROR the switch is on int
        continue;                   // ERROR inside a loop
    default:
        if (true) { case 3: ; }     // ERROR directly inside a switch
    default:                        // ERROR already has a default
        break;
    }
    switch (i) { case 1: }          // ERROR needs a statement
    uniform float u;                // ERROR a local variable cannot be 'uniform'
    const int c = i;                // ERROR not a constant expression
    const int d;                    // ERROR needs a value
    const int e = (1, 2);           // ERROR not a constant expression
    void inner();                   // ERROR a prototype inside a function
    return 1;                       // ERROR cannot return a value
}
