package pipeline

// Version is the compiler's, which links record. package.json has the same.
const Version = "0.1.0"
