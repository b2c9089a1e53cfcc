// Draws the map of the cloud deck.
#include "cloud_cover.glsl"

in vec2 vUV;
out float oThick;

void main() {
	vec2 warped = (vUV - 0.5) / (0.5 + 0.5 * DECK_FINE / DECK_EDGE);
	oThick = thicknessAt(warped * DECK_FINE / max(1.0 - length(warped), 0.1));
}
