// A body's section is drawn by following each pixel's ray through the body's own frame, so it is exact however near it is seen.
#include "common.glsl"

#if VERTEX
#define CONVEX flat out
#else
#define CONVEX flat in
#endif

// uConvexes has CONVEX_TEXELS for each, and uBounds two for each bound.
uniform sampler2D uConvexes, uBounds;

CONVEX vec3 vCentre;
CONVEX vec4 vOrigin, vAxisX, vAxisY, vAxisZ;
CONVEX ivec3 vBounds; // the first, how many, and its traits
CONVEX vec4 vColour;  // and a ghost's opacity

#if !VERTEX
// Hit is where a ray enters the section.
struct Hit {
	bool met;
	vec3 p, normal;
	// These are in the body's frame.
	vec4 own, facing;
	int bound;
};

vec4 boundTexel(int bound, int which) { return texelFetch(uBounds, inArray(2 * (vBounds.x + bound) + which), 0); }

// follow takes a unit ray through a point that is near the section.
Hit follow(vec3 through, vec3 way) {
	mat3x4 axes = mat3x4(vAxisX, vAxisY, vAxisZ);
	vec4 from = vOrigin + axes * (through - vCentre), along = axes * way, facing = vec4(0.0);
	bool isRound = (vBounds.z & ROUND_BODY) != 0;
	float enter = -1e9, leave = 1e9;
	int entered = 0;
	for (int i = 0; i < vBounds.y; i++) {
		vec4 bound = boundTexel(i, 0);
		float limit = boundTexel(i, 1).x;
		// A ray that runs along a bound is taken to cross it very far away.
		float rate = dot(bound, along), crossing = (limit - dot(bound, from)) / (rate < 0.0 ? min(rate, -1e-7) : max(rate, 1e-7));
		vec2 within = rate < 0.0 ? vec2(crossing, 1e9) : vec2(-1e9, crossing);
		if (isRound) {
			float speed = max(dot(bound * along, along), 1e-14), nearest = -dot(bound * from, along) / speed;
			vec4 miss = bound * (from + nearest * along);
			float room = limit * limit - dot(miss, miss);
			within = room < 0.0 ? vec2(1e9, -1e9) : nearest + vec2(-1.0, 1.0) * sqrt(max(room, 0.0) / speed);
			bound *= (from + within.x * along) / limit;
		}
		if (within.x > enter) {
			enter = within.x;
			facing = bound;
			entered = i;
		}
		leave = min(leave, within.y);
	}
	return Hit(enter < leave && enter > -1e6, through + enter * way, unit(facing * axes), from + enter * along, facing, entered);
}

// seenAt follows the pixel's line of sight, from about the depth of a point on it. What is behind the eye is not met.
Hit seenAt(vec3 near) {
	vec3 through = pointAt(gl_FragCoord.xy * uSize.zw, depthOf(near));
	Hit hit = follow(through, unit(sightTo(through)));
	hit.met = hit.met && depthOf(hit.p) > 1e-3;
	return hit;
}

// depthInBuffer returns what the depth buffer holds for a point, which is 0 before the near plane.
float depthInBuffer(vec3 p) {
	vec4 clip = uViewProjection * vec4(p, 1.0);
	return saturate(0.5 + 0.5 * clip.z / max(clip.w, 1e-6));
}

// toEdge returns how far a hit is from the nearest other bound, within the cut.
float toEdge(Hit hit) {
	mat3x4 axes = mat3x4(vAxisX, vAxisY, vAxisZ);
	float least = 1e9;
	for (int i = 0; i < vBounds.y; i++) {
		vec4 bound = boundTexel(i, 0);
		if ((vBounds.z & ROUND_BODY) != 0) bound *= hit.own * inversesqrt(max(dot(bound * hit.own, hit.own), 1e-12));
		vec3 across = bound * axes;
		across -= hit.normal * dot(across, hit.normal);
		if (i != hit.bound) least = min(least, (boundTexel(i, 1).x - dot(bound, hit.own)) / max(length(across), 1e-4));
	}
	return least;
}
#endif
