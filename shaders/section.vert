#include "section.glsl"
#include "wind.glsl"
#if LIT
#include "daylight.glsl"
#endif

out vec3 vPosition;
flat out int vSurface; // the block, plus 256 times the direction, plus 2048 times the level
#if FAR
flat out int vBlend;
#endif

// growth returns how far to move each pair of the box's sides so that the polygon's edges move by uGrowth pixels.
// Merged boxes meet in T-junctions, which would leak single pixels.
vec3 growth(Corner c, vec3 p) {
	vec3 normal = faceNormal(c.dir);
	p = sightTo(p);
	float distance = length(p), facing = dot(normal, p);
	vec3 slide = normal / (max(abs(facing), distance / 2048.0 + 1e-9) * (facing < 0.0 ? -1.0 : 1.0));
	vec3 grow;
	for (int i = 0; i < 3; i++) {
		vec3 axis = project(c.axes[i]);
		grow[i] = length(axis - slide * dot(axis, p)) / abs(dot(c.axes[i], CELL_SIZE));
	}
	// A buried seam must not grow up through the ground. A wall's first axis is y.
	if (c.seam) grow.x = 0.0;
	// Seen all but edge-on, a hidden polygon must not grow out of the ground.
	return min(grow * (distance * uPixel * uGrowth), 0.25);
}

// growthFromSun is enough to do the same for a shadow map, whose texel is that many cells. Shadows take many more polygons than
// the camera, so this is a bound that costs little.
vec3 growthFromSun(Corner c, float texel) {
	vec3 squares = c.rise * c.rise;
	float all = squares.x + squares.y + squares.z + 1e-9;
	// These are how fast each axis runs across the polygon, and the cosine of the light on it.
	vec3 across = sqrt((squares.yzx + squares.zxy) / all);
	float facing = abs(dot(uLatticeLight, axisOf(c.dir))) * NORMAL_SCALE * inversesqrt(all);
	return across * (texel * uGrowth / max(facing, 0.02));
}

void main() {
	relayUniforms();
#if LIT
	passDaylight();
#endif
#if LINES
	// Two vertices for each edge.
	int corners = 2 * uShift, vertex = gl_VertexID % (2 * corners);
	Corner corner = findCorner(gl_VertexID / (2 * corners), (vertex + 1) / 2 % corners);
	vPosition = place(corner, vec3(0.0));
	// Nearer along the line of sight, so that a line wins against its own polygon.
	gl_Position = uViewProjection * vec4(vPosition - sightTo(vPosition) * 6.0 * uPixel, 1.0);
#else
	Corner corner = findCorner(gl_InstanceID * BATCH + (gl_VertexID >> uShift), gl_VertexID & (1 << uShift) - 1);
#endif

#if WIND
	// The still copy behind it fills any crack, so this one need not grow.
	vPosition = place(corner, vec3(0.0));
	vPosition += sway(vPosition);
	gl_Position = FROM_SUN == 1 ? fromSun(vPosition, uStep) : uViewProjection * vec4(vPosition, 1.0);
#elif FROM_SUN
	vPosition = place(corner, growthFromSun(corner, 2.0 / (uCascades[uStep].w * uShadowSize)));
	gl_Position = fromSun(vPosition, uStep);
#elif !LINES
	vPosition = place(corner, growth(corner, place(corner, vec3(0.0))));
	gl_Position = uViewProjection * vec4(vPosition, 1.0);
	// With the eye in its plane a polygon has no area, but rounding could give it a pixel.
	if (uOrtho == 0.0 && dot(corner.start - EYE_IN_CELL, axisOf(corner.dir)) == 0.0) gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
#endif
#if NEAR
	// The fragment shader gives the depth, so the near plane cuts nothing away.
	gl_Position.z = 0.0;
#elif !FROM_SUN
	// With no perspective, what is far behind the eye is pressed flat rather than cut away.
	if (uOrtho > 0.0) gl_Position.z = max(gl_Position.z, -1.0);
#endif
	vSurface = corner.block + 256 * corner.dir;
#if FAR
	vSurface += 2048 * uStep;
	vBlend = corner.blend;
#endif
}
