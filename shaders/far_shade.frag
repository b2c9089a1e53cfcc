// Works out the shadows on the far land: the height that mountains shade up to, and the thickness of the cloud before the sun.
#include "cloud_cover.glsl"
#include "relief.glsl"

uniform sampler2D uRelief;
in vec2 vUV;
out vec2 oShade;

void main() {
	vec2 at = fromRelief(vUV);
	oShade = vec2(0.0, -0.5);
#if SHADOWS
	// The first step is about a texel, so that level ground does not shade itself. The last is where the tallest shadow ends.
	const int STEPS = 12;
	const float TALLEST = 120.0;
	float level = max(length(uLight.xz), 1e-3), rise = max(lift(uLight.xyz).y, 0.05) / level;
	float away = 0.02 * length(at), growth = pow(max(TALLEST / rise / away, 1.0), 1.0 / float(STEPS - 1));
	for (int i = 0; i < STEPS; i++) {
		oShade.x = max(oShade.x, textureLod(uRelief, onRelief(at + uLight.xz * (away / level)), 0.0).x - rise * away);
		away *= growth;
	}
#endif
#if CLOUDS
	oShade.y = thicknessAt(onDeck(vec3(at.x, uFloor, at.y), uLight.xyz));
#endif
}
