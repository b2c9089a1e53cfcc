// A volume's own values: as a cloud, as the greatest along each ray, or as three slices.
#include "common.glsl"

uniform sampler2D uTexels, uColours;
in vec2 vUV;
out vec4 oColour;

float texelAt(int i) { return texelFetch(uTexels, inArray(i), 0).x; }

bool shows(float texel, vec4 window) {
	float size = window.w > 0.0 ? abs(texel - window.z) : texel;
	return size > window.x && size <= window.y;
}

vec4 colourOf(float texel, vec2 range) {
	return texelFetch(uColours, ivec2(clamp((texel - range.x) * range.y + 0.5, 0.0, 255.0), 0), 0);
}

#if SLICES

vec4 seen() {
	float texel = NOTHING;
	for (int i = 0; i < 3; i++) {
		vec2 at = (vec2(vUV.x, 1.0 - vUV.y) - uFieldPanes[i].xy) * uFieldPanes[i].zw;
		if (uFieldSizes[i].x > 0 && min(at.x, at.y) >= 0.0 && max(at.x, at.y) < 1.0) {
			ivec2 steps = min(ivec2(at * vec2(uFieldSizes[i].xy)), uFieldSizes[i].xy - 1) * uFieldStrides[i].xy;
			texel = texelAt(uFieldSizes[i].w + steps.x + steps.y);
		}
	}
	return shows(texel, uFieldWindow) ? vec4(colourOf(texel, uFieldRange.xy).rgb, 1.0) : vec4(0.0);
}

#else

// A ray has gathered the greatest texel so far, or some light, of which the last part is what still gets through.
float greatest = NOTHING;
vec4 light = vec4(0.0, 0.0, 0.0, 1.0);

// inverseOf leaves no division by zero for a ray along an axis.
vec3 inverseOf(vec3 v) { return (2.0 * step(0.0, v) - 1.0) / max(abs(v), 1e-12); }

// through returns the distances at which a ray enters and leaves a box, whose corners are from its start.
vec2 through(vec3 low, vec3 high, vec3 inverse) {
	vec3 nearer = min(low * inverse, high * inverse), farther = max(low * inverse, high * inverse);
	return vec2(max(nearer.x, max(nearer.y, nearer.z)), min(farther.x, min(farther.y, farther.z)));
}

// march goes through every texel on a ray from a point of the box, for some cells. The point and the way are in texels.
void march(vec3 from, vec3 way, float reach) {
	vec3 inverse = inverseOf(way), ahead = step(0.0, way), onward = 2.0 * ahead - 1.0, last = vec3(uFieldSizes[0].xyz - 1);
	vec3 texel = clamp(floor(from), vec3(0.0), last), toFarSide = ahead - from;
	// The end is found as each step is, so that rounding cannot carry the ray out of the box.
	vec3 ends = (ahead * last + toFarSide) * inverse;
	reach = min(min(reach, ends.x), min(ends.y, ends.z)) - 1e-3;
	ivec3 strides = uFieldStrides[0].xyz, first = ivec3(texel) * strides;
	int place = first.x + first.y + first.z;
	strides *= ivec3(onward);
	vec4 window = uFieldWindow;
	vec2 range = uFieldRange.xy;
	float density = uFieldBox[0].w;
	for (float gone = 0.0; gone < reach && light.a > 0.002;) {
		vec3 sides = (texel + toFarSide) * inverse;
		float next = min(sides.x, min(sides.y, sides.z)), value = texelAt(place);
#if MAXIMUM
		greatest = shows(value, window) && value > greatest ? value : greatest;
#else
		vec4 colour = colourOf(value, range);
		float depth = shows(value, window) ? clamp(next - gone, 0.0, reach - gone) * square(colour.a) * density : 0.0;
		float hidden = light.a * (1.0 - exp2(-min(depth, 30.0)));
		light += vec4(colour.rgb, -1.0) * hidden;
#endif
		bvec3 crosses = lessThanEqual(sides, vec3(next));
		texel += mix(vec3(0.0), onward, crosses);
		place += (crosses.x ? strides.x : 0) + (crosses.y ? strides.y : 0) + (crosses.z ? strides.z : 0);
		gone = next;
	}
}

// follow gathers what is on the ray through a place of the picture, from 0 to 1 each way.
void follow(vec2 uv) {
	vec2 at = 2.0 * uv - 1.0 + uPicture.zw;
	vec3 aside = at.x * uRight.xyz + at.y * uUp.xyz, start = aside * uOrtho, way = normalize(uForward.xyz + aside * (1.0 - uOrtho));
	vec3 low = uFieldBox[0].xyz - start, size = uFieldBox[1].xyz;
	vec2 inside = through(low, low + size * vec3(uFieldSizes[0].xyz), inverseOf(way));
	inside.x = uOrtho > 0.0 ? inside.x : max(inside.x, 0.0);
	vec3 origin = lift(start).xyz;
	vec2 hole = through(uFieldHole[0].xyz - origin, uFieldHole[1].xyz - origin, inverseOf(lift(way).xyz));
	hole = hole.x < hole.y ? hole : inside.yy;
	for (int i = 0; i < 2; i++) {
		vec2 part = i == 0 ? vec2(inside.x, min(inside.y, hole.x)) : vec2(max(inside.x, hole.y + 2e-3), inside.y);
		if (part.x < part.y) march((way * part.x - low) / size, way / size, part.y - part.x);
	}
}

vec4 seen() {
	if (uFieldSizes[0].x == 0) return vec4(0.0);
	int across = MAXIMUM == 1 ? int(uFieldBox[1].w) : 1;
	for (int i = 0; i < across * across; i++) follow(vUV + ((vec2(i % across, i / across) + 0.5) / float(across) - 0.5) * uSize.zw);
#if MAXIMUM
	return greatest > NOTHING ? vec4(colourOf(greatest, uFieldRange.xy).rgb, 1.0) : vec4(0.0);
#else
	return vec4(light.rgb, 1.0 - light.a);
#endif
}

#endif

void main() {
	vec4 colour = seen();
	oColour = colour + uBackground * (1.0 - colour.a);
}
