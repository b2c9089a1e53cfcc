// Where the cut meets a box: the twin of slice.Cut.Section, one corner at a time.
#include "common.glsl"

uniform usampler2D uPolygons;
uniform isampler2D uSlots;
uniform int uFirst; // the draw's first polygon
uniform int uShift; // a polygon takes 1 << uShift vertex numbers: 2 for a wall, 3 for a floor
uniform int uStep;  // the cascade, or the level of the far view

// These describe the lattice of the draw's polygons.
#if FAR
#define NORMAL uFarNormal[uStep]
#define LEVEL uFarLevel[uStep].x
#define EYE_IN_CELL uFarEye[uStep]
#define CELL_SIZE uFarSize[uStep]
#else
#define NORMAL uNormal
#define LEVEL uLevel
#define EYE_IN_CELL uEyeInCell
#define CELL_SIZE vec4(1.0)
#endif

// Corner is one corner of a section. Its vectors run along the box's own three axes, mirrored so that the normal
// rises along each.
struct Corner {
	int block, dir;
	int blend; // in the far view, its share of the pixels
	bool seam;
	bool met;
	mat3x4 axes;
	vec4 start;    // the box's lowest corner along the normal, from the eye's cell
	vec3 size, rise;
	float level;   // how far along the normal the cut lies ahead of the start
	mat3 before;   // before[i][j] is 1 if the path takes axis j before axis i
	vec3 left;     // the same where the path turns onto each axis
};

// pathOrder gives each axis its place in the k-th path from the low corner to the high: abc, acb, cab, cba, bca, bac.
ivec3 pathOrder(int k) {
	return ivec3(0x690, 0x69, 0x906) >> (2 * k) & 3;
}

// cornerOf cuts a box that lies between some cells and those after them along dir's axis. The cut is
// normal . p = level + 1/2.
Corner cornerOf(ivec4 low, ivec4 size, int dir, ivec4 normal, int level, int k) {
	int axis = dir & 3;
	// The box's axes: y first for a wall, and always an even rearrangement of those that follow its own.
	ivec3 own = axis + ivec3(1, 2, 3) & 3;
	own = axis == 2 ? own.zxy : axis == 3 ? own.yzx : own;
	ivec4 a = ivec4(equal(AXES, own.xxxx)), b = ivec4(equal(AXES, own.yyyy)), c = ivec4(equal(AXES, own.zzzz));
	ivec4 mirrored = ivec4(lessThan(normal, ivec4(0))) & (a | b | c);
	ivec4 start = low + (size & -mirrored) + (1 - (a | b | c));

	// Products may wrap far from the eye, but the sum is small, and so comes out right.
	uvec4 terms = uvec4(normal) * uvec4(start);
	level -= int(terms.x + terms.y + terms.z + terms.w);

	bool flip = (dir >= 4) != ((axis + mirrored.x + mirrored.y + mirrored.z + mirrored.w & 1) == 0);
	// Along y the normal does not rise in a level cut, so two of a wall's six paths add nothing.
	if (uShift == 2) k += k >> 1;
	ivec3 order = pathOrder(flip ? (k == 0 ? 1 : k == 1 ? 0 : 7 - k) : k);

	Corner corner;
	corner.dir = dir;
	vec4 sense = vec4(1 - 2 * mirrored);
	corner.axes = mat3x4(vec4(a) * sense, vec4(b) * sense, vec4(c) * sense);
	corner.start = vec4(start);
	corner.size = vec4(size) * mat3x4(a, b, c);
	corner.rise = vec4(normal) * corner.axes;
	ivec3 span = ivec3(corner.rise) * ivec3(corner.size);
	corner.level = float(level) + 0.5;
	corner.met = level >= 0 && level < span.x + span.y + span.z;
	for (int i = 0; i < 3; i++) {
		ivec3 earlier = ivec3(lessThan(order, ivec3(order[i])));
		ivec3 passed = span & -earlier;
		corner.before[i] = vec3(earlier);
		corner.left[i] = float(level - passed.x - passed.y - passed.z) + 0.5;
	}
	return corner;
}

// findCorner cuts one of the draw's polygons.
Corner findCorner(int polygon, int k) {
	uvec2 word = textureLod(uPolygons, placeInArray(uFirst + polygon, textureSize(uPolygons, 0)), 0.0).xy;
	const uvec4 shifts = uvec4(0, 9, 3, 6), masks = uvec4(7, 63, 7, 7);
	ivec4 low = ivec4(uvec4(word.x) >> shifts & masks), high = ivec4(uvec4(word.x >> 15) >> shifts & masks) + 1;
	int dir = int(word.x >> 30 | (word.y & 1u) << 2);
	ivec4 brick = textureLod(uSlots, placeInArray(int(word.y >> (SLOT_SHIFT - 32)), textureSize(uSlots, 0)), 0.0);
	int farBits = FAR == 1 ? brick.x & (1 << FAR_BITS) - 1 : 0;
	brick.x >>= FAR * FAR_BITS;
	Corner corner = cornerOf(brick + low, high - low, dir, NORMAL, LEVEL, k);
	corner.blend = farBits & (1 << 2 * BLEND_BITS) - 1;
	corner.seam = farBits >> FAR_BITS - 1 == 1;
	corner.block = int(word.y >> 1 & 255u);
	return corner;
}

// alongBox returns the corner along the box's axes, with the box grown by some cells along each.
// Ungrown, boxes of any size agree on a corner that they share: the same integer is divided by the same normal.
vec3 alongBox(Corner c, vec3 grow) {
	vec3 gain = c.rise * grow;
	vec3 left = c.left + ((gain.x + gain.y + gain.z - gain) - 2.0 * (gain * c.before));
	return clamp(left / max(c.rise, 1e-9), -grow, c.size + grow);
}

// place returns the same in the cut, from the eye.
vec3 place(Corner c, vec3 grow) { return project(((c.start - EYE_IN_CELL) + c.axes * alongBox(c, grow)) * CELL_SIZE); }
