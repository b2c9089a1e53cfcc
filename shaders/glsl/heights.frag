// Blended by maximum: the height of the highest solid floor, and of the highest of any kind; and that one's block.
#include "cover.glsl"

uniform sampler2D uMaterials;
in vec3 vPosition;
flat in int vSurface;
out vec4 oHeights;

void main() {
	float height = clamp(vPosition.y, -HIGH, HIGH) + 2.0 * HIGH;
	bool leafy = texelFetch(uMaterials, ivec2(vSurface & 255, 2), 0).w > 0.5;
	oHeights = vec4(leafy ? 0.0 : height, height, floor(height) * 256.0 + float(vSurface & 255), 0.0);
}
