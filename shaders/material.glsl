// Solid textures. A hyperface is 3D, so its pattern is too, and the cut shows a section of it.
#include "palette.glsl"
#include "wind.glsl"

uniform sampler3D uPatterns;

struct Material {
	vec3 albedo;
	float glow, gloss, leafy;
};

// along drops a hyperface's own axis. A wall keeps y in the middle, so that fibres stand upright.
vec3 along(vec4 v, int axis) { return axis == 0 ? v.wyz : axis == 1 ? v.xwz : axis == 2 ? v.xyw : v.xyz; }

// patternsAt returns each of the four at a place in texels. They repeat.
vec4 patternsAt(vec3 texels) { return textureLod(uPatterns, texels / float(PATTERN_SIZE), 0.0); }

// Rock and foliage have a finer grain too where a pixel spans less than this.
const float FINE_BLUR = 0.03;

// courses returns the tone of the brick or the board at a place in a hyperface, about 0, and how much of the pixel is the joint.
vec2 courses(int kind, vec3 inCell, vec3 span, ivec4 cell) {
	vec3 count = kind == MASONRY ? vec3(2.0, 4.0, 2.0) : vec3(1.0, 4.0, 1.0), width = (kind == MASONRY ? 0.02 : 0.009) * count;
	// Each course is shifted, and no joint lies in the middle of a cell, where a flat cut often does.
	float row = floor(inCell.y * count.y);
	vec3 at = inCell * count + (0.27 + 0.5 * mod(row, 2.0)) * vec3(1.0, 0.0, 1.0), pixel = span * count;
	// An axis that does not vary across the face has no joints.
	vec3 toJoint = min(fract(at), 1.0 - fract(at)), cover = clamp((width - toJoint) / (pixel + 1e-6) + 0.5, 0.0, 1.0) * step(1e-5, pixel);
	cover = mix(cover, 2.0 * width, clamp(3.0 * pixel - 0.5, 0.0, 1.0));
	ivec3 piece = ivec3(mod(floor(at), count));
	return vec2(random(ivec4(piece + 8 * cell.xyz, cell.w)) - 0.5, max(cover.x, max(cover.y, cover.z)));
}

// materialAt describes the surface at p, an offset from the eye with that normal.
Material materialAt(vec3 p, vec3 normal, int block, int dir) {
	int axis = dir & 3;
	Block b = blockNumbered(block);
	vec4 lattice = uEyeInCell + lift(p);
#if SWAYING
	lattice -= lift(sway(p)) * float(b.leafy);
#endif
	// Half a cell into the block, where rounding cannot pick its neighbour.
	ivec4 cell = uAnchor + ivec4(floor(lattice + axisOf(dir) * (dir < 4 ? -0.5 : 0.5)));
	vec3 inCell = along(fract(lattice), axis);

	// How many cells a pixel spans along each of the three axes: detail fades before it could shimmer.
	vec3 sight = sightTo(p);
	float distance = length(sight);
	vec4 slide = (uOrtho > 0.0 ? uLatticeView[2] : lift(p)) * (1.0 / min(dot(sight, normal), -0.02 * distance));
	vec4 across = uLatticeView[0] - slide * (dot(uRight.xyz, normal) * uRight.w);
	vec4 down = uLatticeView[1] - slide * (dot(uUp.xyz, normal) * uUp.w);
	vec3 span = sqrt(along(across * across + down * down, axis)) * (dot(sight, uForward.xyz) * uPixel);
	float blur = max(span.x, max(span.y, span.z));

	// Each cell shows a piece of the patterns by lot, so they can be small enough for a processor's cache and still not repeat.
	float lot = random(cell & PERIOD - 1);
	const float SIZE = float(PATTERN_SIZE);
	vec3 texels = floor(fract(lot * vec3(SIZE, SIZE * SIZE, SIZE * SIZE * SIZE)) * SIZE) + inCell * float(PATTERN_SCALE);
	float sharp = 1.0 - ramp(0.05, 0.2, blur);
	vec4 patterns = patternsAt(texels);

	float soil = 0.0;
	if (dir != 1) {
		float fringe = 0.19 + (floor(patterns.z * 4.0) - 1.5) * 0.125 * sharp;
		soil = axis == 1 ? 1.0 : mix(saturate((fringe - inCell.y) / (span.y + 1e-5) + 0.5), 0.08, ramp(0.03, 0.16, span.y));
	}
	vec3 dark = mix(b.dark, b.darkBeneath, soil), light = mix(b.light, b.lightBeneath, soil);

	// Each cell has a tone of its own, which shows its section's shape when the pattern is too fine to see.
	float tone = (lot - 0.5) * (1.0 - ramp(0.4, 1.5, blur));
	int kind = b.pattern;
	float pattern = dot(patterns, axisOf(kind)), joint = 0.0;
	if ((kind == ROCK || kind == FOLIAGE) && blur < FINE_BLUR) {
		float fine = dot(patternsAt(3.0 * texels), axisOf(kind));
		pattern = mix(pattern, 0.6 * pattern + 0.7 * fine - 0.15, ramp(FINE_BLUR, 0.4 * FINE_BLUR, blur));
	}
	if (COURSES == 1 && kind >= MASONRY) {
		vec2 laid = courses(kind, inCell, span, cell & PERIOD - 1);
		pattern = 0.5 + 0.45 * (pattern - 0.5) + 0.6 * laid.x;
		joint = laid.y;
		tone *= 0.3;
	}
	vec3 colour = mix(dark, light, 0.5 + (pattern - 0.5) * sharp + tone * 0.32);
	colour = mix(colour, kind == MASONRY ? vec3(0.72, 0.7, 0.65) : 0.55 * dark, joint);

	// Seams along the cells' edges. An axis that does not vary across the face has none.
	vec3 pixels = (min(inCell, 1.0 - inCell) + 1e-4) / (span + 1e-7);
	float width = 0.018 / (distance * uPixel);
	float seam = saturate(max(width, 0.5) + 0.5 - min(pixels.x, min(pixels.y, pixels.z))) * min(2.0 * width, 1.0);
	colour *= 1.0 - 0.13 * seam * (1.0 - ramp(0.1, 0.4, blur));

	return Material(colour * colour, float(b.glows), b.gloss, float(b.leafy));
}
