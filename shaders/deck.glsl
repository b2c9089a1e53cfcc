// The cloud deck, as a map about the eye that is finest overhead. The sky and the shadows both read it.
#include "common.glsl"

// DECK_EDGE is how far out the deck meets the horizon, and DECK_FINE where its map is half way out, in its heights.
const float DECK_CURVE = 0.16, DECK_EDGE = 1.0 / DECK_CURVE + 0.6, DECK_FINE = 1.4;

// onDeck returns where a ray from p meets the deck, which curves down to the horizon.
vec2 onDeck(vec3 p, vec3 dir) { return p.xz / uDeck + dir.xz * (1.0 - p.y / uDeck) / (max(dir.y, 0.0) + DECK_CURVE); }

vec2 deckTexel(vec2 at) { return 0.5 + at / (length(at) + DECK_FINE) * (0.5 + 0.5 * DECK_FINE / DECK_EDGE); }

uniform sampler2D uCloudMap;

// cloudAt returns how thick the deck is. It is negative in clear sky.
float cloudAt(vec2 at) { return textureLod(uCloudMap, deckTexel(at), 0.0).x; }

// throughCloud returns how much of the direct light gets through a thickness of the deck.
float throughCloud(float thick) { return 1.0 - 0.62 * saturate(4.0 * uCloudScale) * ramp(0.0, 0.09, thick); }

// pastClouds returns how much of the direct light gets through to p.
float pastClouds(vec3 p) {
#if CLOUDS
	return throughCloud(cloudAt(onDeck(p, uLight.xyz)));
#else
	return 1.0;
#endif
}
