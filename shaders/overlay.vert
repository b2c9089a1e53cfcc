#include "frame"

layout(location = 0) in vec4 aPlace; // pixels from the top left, and texels of the atlas
layout(location = 1) in vec4 aColour;
out vec2 vTexel;
out vec4 vColour;

void main() {
	vTexel = aPlace.zw;
	vColour = aColour;
	gl_Position = vec4((aPlace.xy * uPicture.xy * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
