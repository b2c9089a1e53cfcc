// The far sides of the box that holds a body's section, which show even when the eye is in the box.
#include "convex.glsl"
#if LIT
#include "daylight.glsl"
#endif

uniform int uFirst, uStep;
out vec3 vPosition;

vec4 convexTexel(int which) { return texelFetch(uConvexes, inArray(CONVEX_TEXELS * (uFirst + gl_VertexID / 36) + which), 0); }

void main() {
#if LIT
	passDaylight();
#endif
	vec4 centre = convexTexel(0), halves = convexTexel(1), colour = convexTexel(6);
	vCentre = centre.xyz;
	vOrigin = convexTexel(2);
	vAxisX = convexTexel(3);
	vAxisY = convexTexel(4);
	vAxisZ = convexTexel(5);
	vBounds = ivec3(centre.w, halves.w, convexTexel(7).x);
	vColour = colour;

	int side = gl_VertexID % 36 / 6, corner = gl_VertexID % 6;
	// Two triangles go round a square: clockwise as it is seen from outside.
	corner = corner < 3 ? corner : (corner - 1) & 3;
	float facing = side < 3 ? 1.0 : -1.0;
	vec3 onSide = vec3(facing, facing * float((corner & 2) - 1), float((corner + 1 & 2) - 1));
	vec3 onBox = side % 3 == 0 ? onSide : side % 3 == 1 ? onSide.zxy : onSide.yzx;
	vPosition = vCentre + onBox * (halves.xyz + 0.01);
#if FROM_SUN
	gl_Position = fromSun(vPosition, uStep);
#else
	gl_Position = uViewProjection * vec4(vPosition, 1.0);
#endif
}
