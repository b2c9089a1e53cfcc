// Two triangles that cover the target, which llvmpipe takes for a rectangle.
#include "common.glsl"

out vec2 vUV;

void main() {
	vUV = cornerOfSquare(gl_VertexID);
	gl_Position = vec4(vUV * 2.0 - 1.0, 0.0, 1.0);
}
