// One triangle that covers the target: on the far plane, or with AT_FOG, just short of all that the fog fades.
#include "frame"
#if LIT
#include "daylight.glsl"
#endif

out vec2 vUV;

void main() {
	relayUniforms();
#if LIT
	passDaylight();
#endif
	vUV = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
	gl_Position = vec4(vUV * 2.0 - 1.0, AT_FOG == 1 ? uFogDepth : 1.0, 1.0);
}
