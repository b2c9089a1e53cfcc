// A line of a figure is a rectangle with room for its round ends and its smoothing.
#include "common.glsl"

uniform sampler2D uLines;
uniform int uFirst, uStep; // the panel's first line, and its number
flat out vec4 vEnds; // in pixels of the picture
flat out vec2 vDepths; // their inverses, if there is perspective
flat out vec4 vColour;
flat out vec3 vStyle; // its width, the opacity that it keeps where it is hidden, and 1 if it is dashed there

vec4 lineTexel(int i) { return texelFetch(uLines, inArray(i), 0); }

void main() {
	int first = LINE_TEXELS * (uFirst + gl_VertexID / 6), corner = gl_VertexID % 6;
	vec4 from = lineTexel(first), to = lineTexel(first + 1);
	vColour = lineTexel(first + 2);
	vStyle = vec3(from.w, abs(to.w), float(to.w < 0.0));

	vec4 a = uViewProjection * vec4(from.xyz, 1.0), b = uViewProjection * vec4(to.xyz, 1.0);
	float nearest = uOrtho > 0.0 ? 0.0 : uNear;
	bool shows = max(a.w, b.w) > nearest;
	if (!shows) a = b = vec4(1.0);
	else if (a.w < nearest) a = mix(a, b, (nearest - a.w) / (b.w - a.w));
	else if (b.w < nearest) b = mix(b, a, (nearest - b.w) / (a.w - b.w));
	vDepths = uOrtho > 0.0 ? vec2(depthOf(from.xyz), depthOf(to.xyz)) : 1.0 / vec2(a.w, b.w);

	vec2 size = vec2(floor(1.0 / (uPicture.x * uPanelCount) + 0.01), 1.0 / uPicture.y);
	vec2 start = (a.xy / a.w * 0.5 + 0.5) * size, end = (b.xy / b.w * 0.5 + 0.5) * size;
	vEnds = vec4(start, end) + vec4(size.x, 0.0, size.x, 0.0) * float(uStep);
	vec2 along = (distance(start, end) > 1e-3 ? normalize(end - start) : vec2(1.0, 0.0)) * (0.5 * from.w + 1.0);
	corner = corner < 3 ? corner : corner - 2;
	vec2 at = (corner < 2 ? start - along : end + along) + vec2(-along.y, along.x) * float(2 * (corner & 1) - 1);
	gl_Position = shows ? vec4(2.0 * at / size - 1.0, 0.0, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
