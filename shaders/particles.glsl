// A particle is a function of its number and the clock. It has a place in the lattice, which repeats in a cube of x, z
// and w about the eye, and it is drawn where the cut passes nearest. So it stays put as the eye walks, and only slides
// as the cut turns. What moves comes back to where it began in one period of the clock.
#include "cover.glsl"
#include "daylight.glsl"

uniform int uFirst;
out vec4 vColour;

// Four vertices make a quad.
int quadNumber() { return uFirst + gl_InstanceID * BATCH + (gl_VertexID >> 2); }
vec2 quadCorner() { return vec2((gl_VertexID + 1 & 2) - 1, (gl_VertexID & 2) - 1); }

// beat returns the phase of something that goes round about that many times a second, in radians.
float beat(float rate, float offset) { return 2.0 * PI * fract(round(rate * float(PERIOD)) * (uClock / float(PERIOD)) + offset); }

// drift returns how far something has gone at about that speed, in a space that repeats after side.
float drift(float speed, float side) { return side * fract(round(speed * float(PERIOD) / side) * (uClock / float(PERIOD))); }

vec2 inCut(vec3 level) { return (vec4(level.x, 0.0, level.yz) * uWorldAxes).xz; }

// nearEye returns the cut's x and z for a place, and a weight that fades to 0 before the place wraps.
vec3 nearEye(vec3 place, float side) {
	vec3 offset = mod(place - uEye.xzw + side / 2.0, side) - side / 2.0;
	return vec3(inCut(offset), ramp(0.5, 0.38, length(offset) / side));
}

// above returns the first repeat of a height that is above a floor. Both results are from the eye.
float above(float floor, float height, float side) { return floor + mod(height - uEye.y - floor, side); }

vec2 onMap(vec2 at) { return (at - uCoverMap.xy) * uCoverMap.z * 0.5 + 0.5; }

// skyline returns the height of the highest solid floor about there, and of the highest of any kind.
vec2 skyline(vec2 at) { return heightsAt(uHeights, onMap(at)) - 2.0 * HIGH; }

// topBlock returns what the sky sees there.
int topBlock(vec2 at) { return int(texelFetch(uHeights, ivec2(onMap(at) * float(COVER_SIZE)), 0).z); }

// emit places the vertex, or drops the whole quad.
void emit(vec3 p, bool shown) { gl_Position = shown ? uViewProjection * vec4(p, 1.0) : vec4(2.0, 2.0, 2.0, 1.0); }

// speck returns a corner of a disc that faces the eye. None is under a pixel or so across, or it would flicker; one
// that is spread is to be dimmed by share.
vec3 speck(vec3 p, float radius, out float share) {
	float drawn = max(radius, 1.3 * pixelAt(p));
	share = radius * radius / (drawn * drawn);
	return p + mat2x3(cameraRight(), cameraUp()) * quadCorner() * drawn;
}
