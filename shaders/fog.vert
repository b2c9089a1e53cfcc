// Some tiles that cover the target, just short of all that the fog fades.
#include "daylight.glsl"

out vec2 vUV;

void main() {
	relayUniforms();
	passDaylight();
	int tile = gl_VertexID / 6;
	vUV = (vec2(tile % FOG_COLUMNS, tile / FOG_COLUMNS) + cornerOfSquare(gl_VertexID % 6)) / vec2(FOG_COLUMNS, FOG_ROWS);
	// Between the corners this errs on the near side.
	float inverseDepth = length(pointAt(vUV, 1.0)) / (FOG_START * max(uFog, 1e-3));
	// A true section may be translucent at any depth.
	gl_Position = vec4(vUV * 2.0 - 1.0, uOrtho > 0.0 || SMOOTH == 1 ? -1.0 : max(1.0 - 1e-5 - 2.0 * uNear * inverseDepth, -1.0), 1.0);
}
