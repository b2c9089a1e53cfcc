// The light of the hour, from the ambience pass. The vertex shader reads it, so that no pixel has to.
#include "common.glsl"

#if VERTEX
#define DAYLIGHT flat out
#else
#define DAYLIGHT flat in
#endif

DAYLIGHT vec3 vDirect;  // of sun or moon, on a surface that faces it
DAYLIGHT vec3 vAmbient; // of the sky, on level ground
DAYLIGHT vec3 vOnClouds;
DAYLIGHT vec3 vEye;     // the exposure, how open to the sky the eye is, and how far it has turned to night vision

#if VERTEX
uniform sampler2D uAmbience;

void passDaylight() {
	vDirect = texelFetch(uAmbience, ivec2(0, 0), 0).rgb;
	vAmbient = texelFetch(uAmbience, ivec2(1, 0), 0).rgb;
	vOnClouds = texelFetch(uAmbience, ivec2(2, 0), 0).rgb;
	vEye = texelFetch(uAmbience, ivec2(3, 0), 0).rgb;
}
#endif
