// Prepares for the effects that are worked out at half size. It keeps the depths that they search, in an eighth of the memory. It
// also sorts the texels by a depth of its own, since a depth test is the one way to make a software renderer skip pixels.
#include "halfsize.glsl"
#include "lamps.glsl"

uniform sampler2D uSurface;
out float oDepth;

void main() {
	vec2 uv = ownPixel(), surface = texelAt(uSurface, uv).xy;
	bool isLamplit = SMOOTH == 0 && lampSlot(inPages(pointAt(uv, surface.x), frontOf(int(surface.y)))) >= 0;
	oDepth = orSky(surface.x);
	gl_FragDepth = surface.x <= 0.0 ? 1.0 : isLamplit ? 0.0 : 0.75;
}
