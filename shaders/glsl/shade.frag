#include "air.glsl"
#include "material.glsl"

uniform sampler2D uSurface;
in vec2 vUV;
out vec3 oColour;

void main() {
	vec2 surface = texelFetch(uSurface, ivec2(gl_FragCoord.xy), 0).xy;
	int block = int(surface.y) & 255, dir = int(surface.y) >> 8;
	vec3 p = viewRay(vUV) * surface.x, normal = faceNormal(dir);
	Material m = materialAt(p, normal, block, dir);
	vec3 light = vec3(1.0, 0.92, 0.78) * saturate(dot(normal, uSun.xyz)) + vec3(0.3, 0.36, 0.46) * (0.8 + 0.3 * normal.y);
	oColour = throughAir(m.albedo * (light + m.glow), p);
}
