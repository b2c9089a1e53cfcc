// Two kinds of tiling noise: a broad one and a billowy one.
uniform sampler2D uNoise;

// signedNoise runs from -0.5 to 0.5, and noiseAt from 0 to 1.
vec2 signedNoise(vec2 p) { return textureLod(uNoise, p, 0.0).xy; }
vec2 noiseAt(vec2 p) { return signedNoise(p) + 0.5; }
