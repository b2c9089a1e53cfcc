// A corner of a true section's triangle, in one of the picture's panels.
#include "common.glsl"
#if LIT
#include "daylight.glsl"
#include "palette.glsl"
#endif

layout(location = 0) in vec4 aPlace; // from the subject's centre, and then the block
layout(location = 1) in vec4 aNormal;
uniform int uStep; // the panel
// Later passes compare their depths with those of the first.
invariant gl_Position;
// It is lit where it stands in the first panel, which is where the shadows are.
out vec3 vPosition, vNormal;
flat out vec4 vColour; // and how glossy it is, or below 0 if it glows

void main() {
	vPosition = uPanels[0].xyz + aPlace.xyz;
	vNormal = aNormal.xyz;
	vColour = vec4(0.0);
#if LIT
	passDaylight();
	Block block = blockNumbered(int(aPlace.w));
	vec3 root = 0.5 * (block.dark + block.light);
	vColour = vec4(root * root, block.glows ? -1.0 : block.gloss);
#endif
#if FROM_SUN
	gl_Position = fromSun(vPosition, 0);
#else
	vec4 panel = uStep == 0 ? uPanels[0] : uPanels[1];
	gl_Position = uViewProjection * vec4(panel.xyz + panel.w * aPlace.xyz, 1.0);
#endif
}
