// What every shader may need.
#include "frame"

const float PI = 3.14159265;
// This turns by the golden angle.
const mat2 GOLDEN_TURN = mat2(-0.7374, 0.6755, -0.6755, -0.7374);
const ivec4 AXES = ivec4(0, 1, 2, 3);

float saturate(float x) { return clamp(x, 0.0, 1.0); }
float square(float x) { return x * x; }
float cube(float x) { return x * x * x; }
float luminance(vec3 c) { return dot(c, vec3(0.2126, 0.7152, 0.0722)); }

// brightness is about that of a colour of the screen.
float brightness(vec3 c) { return dot(c, vec3(0.3, 0.55, 0.15)); }

// ramp goes smoothly from 0 to 1 between two edges. GLSL's own is undefined if the first is the greater.
float ramp(float from, float to, float x) {
	float t = saturate((x - from) / (to - from));
	return t * t * (3.0 - 2.0 * t);
}

// unit is normalize for a vector that may be zero, which it leaves so. GLSL's own is then undefined.
vec3 unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-30)); }

// swing is about the sine of each number of turns, in two parabolas: a software renderer pays dearly for the real one.
vec3 swing(vec3 turns) {
	vec3 t = 1.0 - 2.0 * fract(turns);
	return 4.0 * t * (1.0 - abs(t));
}

// decay is exp(-x) to within 0.003, for an x that is not negative, in a third of a software renderer's work.
float decay(float x) { return square(square(1.0 / (1.0 + x * (0.245 + 0.0406 * x)))); }
vec3 decay(vec3 x) { return vec3(decay(x.x), decay(x.y), decay(x.z)); }

// lift returns an offset in the cut as one in the lattice, and project undoes that.
vec4 lift(vec3 v) { return uAxes * v; }
vec3 project(vec4 v) { return v * uAxes; }

// inWorld is lift for the world's own lattice, which cubes are not drawn in.
vec4 inWorld(vec3 v) { return uWorldAxes * v; }

// inLightSpace turns the cut so that the light is along z.
vec3 inLightSpace(vec3 v) { return v * mat3(uLightAxes[0].xyz, uLightAxes[1].xyz, uLight.xyz); }

// perDepth returns a cascade's width over its range of depths, which has room for a tall wall beside its ball.
float perDepth(vec4 cascade) { return 1.0 / (2.0 + 96.0 * cascade.w); }

// inCube returns a point of light space from -1 to 1 across a cascade, and through its depths.
vec3 inCube(vec3 q, vec4 cascade) { return (q - cascade.xyz) * cascade.w * vec3(1.0, 1.0, -perDepth(cascade)); }

// fromSun places a point in a cascade. What is nearer the sun than all its depths is pressed flat, and still casts.
vec4 fromSun(vec3 p, int cascade) {
	vec3 at = inCube(inLightSpace(p), uCascades[cascade]);
	return vec4(at.xy, max(at.z, -1.0), 1.0);
}

// texelAt reads a texture that is not filtered, at a place from 0 to 1 each way. Past an edge it reads the edge. It is for
// the busiest shaders: a software renderer's texelFetch costs twice as much, since it looks the level up for each pixel.
vec4 texelAt(sampler2D map, vec2 uv) { return textureLod(map, uv, 0.0); }

// inArray returns the texel of an element of an array that a texture holds.
ivec2 inArray(int i) { return ivec2(i & (1 << ARRAY_SHIFT) - 1, i >> ARRAY_SHIFT); }

// placeInArray is inArray from 0 to 1 each way, for the reason that texelAt gives.
vec2 placeInArray(int i, ivec2 size) { return (vec2(inArray(i)) + 0.5) / vec2(1 << ARRAY_SHIFT, size.y); }

// cornerOfSquare returns one of the six corners of a unit square's two triangles.
vec2 cornerOfSquare(int number) {
	// These have a bit for each: whether it is on the right, and whether at the top.
	return vec2(ivec2(0x32, 0x2c) >> number & 1);
}

vec3 cameraRight() { return uRight.xyz * uRight.w; }
vec3 cameraUp() { return uUp.xyz * uUp.w; }

// These take apart what the geometry pass notes of a surface.
int blockOf(int surface) { return surface & 255; }
int directionOf(int surface) { return surface >> 8 & 7; }
int levelOf(int surface) { return surface >> 11; }

vec4 axisOf(int dir) { return vec4(equal(AXES, ivec4(dir & 3))); }

// faceNormal returns a direction's outward unit normal in the cut. That of the cut's own normal is zero.
vec3 faceNormal(int dir) {
	mat4x3 axes = transpose(uAxes);
	vec3 axis = (dir & 2) == 0 ? ((dir & 1) == 0 ? axes[0] : axes[1]) : ((dir & 1) == 0 ? axes[2] : axes[3]);
	return axis * (inversesqrt(max(dot(axis, axis), 1e-30)) * (dir < 4 ? 1.0 : -1.0));
}

// packNormal is what the geometry pass notes of a true section: eight bits each way across an unfolded octahedron, above 0.
int packNormal(vec3 n) {
	n /= max(abs(n.x) + abs(n.y) + abs(n.z), 1e-30);
	vec2 unfolded = n.z >= 0.0 ? n.xy : (1.0 - abs(n.yx)) * (2.0 * step(0.0, n.xy) - 1.0);
	ivec2 steps = ivec2(round(unfolded * 127.0)) + 128;
	return steps.x << 8 | steps.y;
}

vec3 unpackNormal(int steps) {
	vec3 n = vec3(vec2(ivec2(steps >> 8, steps & 255) - 128) / 127.0, 0.0);
	n.z = 1.0 - abs(n.x) - abs(n.y);
	n.xy -= saturate(-n.z) * (2.0 * step(0.0, n.xy) - 1.0);
	return unit(n);
}

// normalOf returns that of a surface which the geometry pass has noted. A body's is packed too, and negated.
vec3 normalOf(int surface) {
	return SMOOTH == 1 || BODIES == 1 && surface < 0 ? unpackNormal(abs(surface)) : faceNormal(directionOf(surface));
}

// pointAt returns what is seen at a depth, at a place of the picture from 0 to 1 each way.
vec3 pointAt(vec2 uv, float depth) {
#if SMOOTH
	uv.x = fract(uv.x * uPanelCount);
#endif
	uv = 2.0 * uv - 1.0 + uPicture.zw;
	return uForward.xyz * (depth - uBehind) + (uv.x * uRight.xyz + uv.y * uUp.xyz) * (uOrtho > 0.0 ? 1.0 : depth);
}

// skyRay returns the direction of the sky at a place of the picture. The sky always has perspective.
vec3 skyRay(vec2 uv) {
	uv = 2.0 * uv - 1.0 + uPicture.zw;
	return normalize(uForward.xyz + (uv.x * uRight.xyz + uv.y * uUp.xyz) * (uOrtho > 0.0 ? 0.7 * uUp.w : 1.0));
}

// sightTo returns the line of sight that ends at p. It is as long as a pixel there is wide, over uPixel.
vec3 sightTo(vec3 p) { return uOrtho > 0.0 ? uForward.xyz : p; }

// alongGround returns how far p is from the eye, without its height in the lattice. The fog goes by that.
float alongGround(vec3 p) { return length(lift(p).xzw); }

float depthOf(vec3 p) { return dot(p, uForward.xyz) + uBehind; }

// nearDepth returns the depth buffer's value for a gl_FragCoord.w, or 0 before the near plane. It errs on the far side,
// so that a polygon that is drawn a second time only fills what the near plane cut from it.
float nearDepth(float inverse) { return saturate(1.000001 - uNear * inverse); }

// dither returns a number from 0 to 1 that is spread evenly over every 4 by 4 pixels.
float dither(ivec2 pixel) {
	int a = pixel.x ^ pixel.y;
	return (float((a & 1) << 3 | (pixel.y & 1) << 2 | a & 2 | (pixel.y & 2) >> 1) + 0.5) / 16.0;
}

uint hash(uint h) {
	h = (h ^ h >> 16) * 0x7feb352du;
	h = (h ^ h >> 15) * 0x846ca68bu;
	return h ^ h >> 16;
}

// random returns a number from 0 to 1 for a cell.
float random(ivec4 c) {
	uvec4 h = uvec4(c) * uvec4(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du, 0x27d4eb2fu);
	return float(hash(h.x + h.y + h.z + h.w) >> 8) / 16777216.0;
}

// dice returns four numbers from 0 to 1 for one of some things in this world.
vec4 dice(int number, int salt) {
	uint h = hash(uint(number) * 0x9e3779b1u + hash(uint(uSeed) * 64u + uint(salt))), g = hash(h);
	return vec4(uvec4(h, h >> 16, g, g >> 16) & 0xffffu) / 65536.0;
}

// pixelAt returns a pixel's size at p.
float pixelAt(vec3 p) { return uPixel * length(sightTo(p)); }

// forwardPhase is Henyey and Greenstein's share of light that is scattered through an angle with that cosine.
float forwardPhase(float cosine, float g) {
	float d = 1.0 + g * g - 2.0 * g * cosine;
	return (1.0 - g * g) / (4.0 * PI * d * sqrt(d));
}
