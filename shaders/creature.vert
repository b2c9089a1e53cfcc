// A part of a creature is one cell of a lattice of its own, in which the cut has its own integer normal and level.
// Its eight hyperfaces are cut as the world's are.
#include "section.glsl"
#if LIT
#include "daylight.glsl"
#endif

uniform sampler2D uParts;
out vec3 vPosition;
flat out vec4 vColour;

vec4 partTexel(int i) { return texelFetch(uParts, inArray(i), 0); }

void main() {
#if LIT
	passDaylight();
#endif
	int face = uFirst + gl_InstanceID * BATCH + (gl_VertexID >> 3), first = 6 * (face >> 3);
	// Each edge and the corner are in the cut, with the normal and the level last.
	mat4 edges = mat4(partTexel(first), partTexel(first + 1), partTexel(first + 2), partTexel(first + 3));
	vec4 origin = partTexel(first + 4);
	ivec4 normal = ivec4(transpose(edges)[3]), low = -ivec4(axisOf(face)) * (face >> 2 & 1);
	Corner corner = cornerOf(low, ivec4(1), face & 7, normal, int(origin.w), gl_VertexID & 7);
	vPosition = origin.xyz + (edges * (corner.start + corner.axes * alongBox(corner, vec3(0.0)))).xyz;
	vColour = partTexel(first + 5);
#if FROM_SUN
	gl_Position = fromSun(vPosition, uStep);
#else
	gl_Position = uViewProjection * vec4(vPosition, 1.0);
#endif
	if (!corner.met) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}
