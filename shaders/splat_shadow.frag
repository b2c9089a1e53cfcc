// What is nearer the sun than all of a cascade's depths is pressed flat, and still casts.
#include "splat.glsl"

void main() { gl_FragDepth = max(coveredDepth(), 0.0); }
