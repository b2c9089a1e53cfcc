// Places a polygon in a map as one square point, of which splat.glsl keeps the texels that the polygon covers. Where those are
// few, that costs much less than six corners and four triangles.
#include "section.glsl"
#if FROM_ABOVE
#include "palette.glsl"

flat out int vBlock;
#endif

// These give a texel's place in the box, from -1 to 1 along each of its axes, and then its depth in the map.
flat out vec4 vAtOrigin, vAcross, vUp;

// Chart takes the cut to a map's texels and depths.
struct Chart {
	mat3 steps;
	vec3 eye;
	// The map is a square of some texels, and one of some that lie side by side.
	float side, place, count;
};

Chart chartFor(int block) {
#if FROM_ABOVE
	const float PER_CELL = 1.0 / COVER_TEXEL, SIDE = float(COVER_SIZE);
	mat3 steps = mat3(PER_CELL, 0, 0, 0, 0, 1, 0, PER_CELL, 0);
	return Chart(steps, vec3(0.5 * SIDE - PER_CELL * uCoverMap.xy, 0.0), SIDE, float(blockNumbered(block).leafy), 2.0);
#else
	vec4 cascade = uCascades[CASCADES - 1];
	vec3 halves = 0.5 * vec3(uShadowSize, uShadowSize, 1.0), perCell = halves * inCube(vec3(1.0), vec4(0.0, 0.0, 0.0, cascade.w));
	mat3 steps = transpose(mat3(perCell.x * uLightAxes[0].xyz, perCell.y * uLightAxes[1].xyz, perCell.z * uLight.xyz));
	return Chart(steps, halves * (inCube(vec3(0.0), cascade) + 1.0), uShadowSize, float(CASCADES - 1), float(CASCADES));
#endif
}

// onPath returns where the cut crosses the path that takes a box's axes in their order.
vec3 onPath(float level, vec3 rise, vec3 size) {
	vec3 span = rise * size;
	return clamp((level - vec3(0.0, span.x, span.x + span.y)) / max(rise, 1e-9), vec3(0.0), size);
}

// boundsOf returns the least and the greatest of a section's corners, in texels from its box's start.
vec4 boundsOf(Corner c, mat3x2 axes) {
	vec2 corners[6] = vec2[](
		axes * onPath(c.level, c.rise.xyz, c.size.xyz).xyz, axes * onPath(c.level, c.rise.xzy, c.size.xzy).xzy,
		axes * onPath(c.level, c.rise.yxz, c.size.yxz).yxz, axes * onPath(c.level, c.rise.yzx, c.size.yzx).zxy,
		axes * onPath(c.level, c.rise.zxy, c.size.zxy).yzx, axes * onPath(c.level, c.rise.zyx, c.size.zyx).zyx);
	vec4 bounds = corners[0].xyxy;
	for (int i = 1; i < 6; i++) bounds = vec4(min(bounds.xy, corners[i]), max(bounds.zw, corners[i]));
	return bounds;
}

void main() {
	Corner c = findCorner(gl_VertexID, 0);
	Chart chart = chartFor(c.block);
	vec3 start = chart.eye + chart.steps * project(c.start - uEyeInCell);
	mat3 axes = chart.steps * (transpose(uAxes) * c.axes);

	// The point holds each texel whose middle is within the bounds, and stays inside its map.
	vec4 bounds = start.xyxy + boundsOf(c, mat3x2(axes));
	vec2 low = ceil(bounds.xy - 0.5 - uGrowth), size = floor(bounds.zw + 0.5 + uGrowth) - low;
	gl_PointSize = clamp(max(size.x, size.y), 1.0, chart.side);
	vec2 shift = vec2(chart.place * chart.side, 0.0);
	vec2 middle = shift + clamp(low, 0.0, chart.side - gl_PointSize) + 0.5 * gl_PointSize;
	gl_Position = vec4(2.0 * middle / (chart.side * vec2(chart.count, 1.0)) - 1.0, 0.0, 1.0);

	// A texel and the cut make three equations for a place in the box.
	mat3 rows = transpose(axes);
	vec3 rise = c.rise / NORMAL_SCALE, across = cross(rows[1], rise);
	float area = dot(rows[0], across), perArea = area / (area * area + 1e-12);
	across *= perArea;
	vec3 up = cross(rise, rows[0]) * perArea, level = cross(rows[0], rows[1]) * (perArea * c.level / NORMAL_SCALE);
	vec3 origin = level - mat2x3(across, up) * (start.xy + shift);
	// The last term is for a cut that lies in a side of the box.
	vec3 perHalf = 1.0 / (0.5 * c.size + uGrowth * (abs(across) + abs(up)) + 1e-5);
	vAtOrigin = vec4((origin - 0.5 * c.size) * perHalf, start.z + dot(rows[2], origin));
	vAcross = vec4(across * perHalf, dot(rows[2], across));
	vUp = vec4(up * perHalf, dot(rows[2], up));
#if FROM_ABOVE
	vBlock = c.block;
#endif
}
