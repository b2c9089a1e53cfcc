// One triangle that covers the target: on the far plane, or with LAMPS, behind only the texels that classify.frag finds lamplit.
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
	gl_Position = vec4(vUV * 2.0 - 1.0, LAMPS == 1 ? 0.0 : 1.0, 1.0);
}
