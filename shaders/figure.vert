// A corner of a true section's triangle, in one of the picture's panels.
#include "common.glsl"
#if LIT
#include "daylight.glsl"
#endif

layout(location = 0) in vec4 aPlace; // from the subject's centre, and then the block
layout(location = 1) in vec4 aNormal;
uniform sampler2D uMaterials;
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
	int block = int(aPlace.w);
	vec3 root = 0.5 * (texelFetch(uMaterials, ivec2(block, 0), 0).rgb + texelFetch(uMaterials, ivec2(block, 1), 0).rgb);
	vec4 traits = texelFetch(uMaterials, ivec2(block, 2), 0);
	vColour = vec4(root * root, traits.y > 0.0 ? -1.0 : traits.z);
#endif
#if FROM_SUN
	gl_Position = fromSun(vPosition, 0);
#else
	vec4 panel = uStep == 0 ? uPanels[0] : uPanels[1];
	gl_Position = uViewProjection * vec4(panel.xyz + panel.w * aPlace.xyz, 1.0);
#endif
}
