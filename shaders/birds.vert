// Flocks in a V. A bird is five quads: each wing in two parts, and the body.
#include "medium.glsl"
#include "particles.glsl"

// Corners, ahead and aside.
const vec2 SHAPES[12] = vec2[](
	vec2(-0.2, 0.0), vec2(0.22, 0.0), vec2(0.32, 0.5), vec2(-0.08, 0.5),
	vec2(-0.08, 0.5), vec2(0.32, 0.5), vec2(0.12, 0.9), vec2(-0.22, 1.15),
	vec2(-0.55, 0.0), vec2(0.05, -0.13), vec2(0.62, 0.0), vec2(0.05, 0.13));

void main() {
	passDaylight();
	int part = quadNumber() % 5, bird = quadNumber() / 5 % FLOCK, flock = quadNumber() / (5 * FLOCK);
	vec4 a = dice(flock, 11), b = dice(flock, 12), own = dice(quadNumber() / 5, 13);
	vec3 heading = normalize(b.xyz - 0.5), velocity = 6.0 * heading;
	vec3 at = nearEye(a.xyz * 256.0 + vec3(drift(velocity.x, 256.0), drift(velocity.y, 256.0), drift(velocity.z, 256.0)), 256.0);
	// A flock that flies across the cut would seem to hover, so it dwindles instead.
	vec2 ahead = inCut(heading);
	float size = 1.15 * at.z * ramp(0.35, 0.6, length(ahead)) * (1.0 - uNight) * (1.0 - ramp(0.4, 0.7, uRain + uSnow));
	ahead = normalize(ahead + 1e-6);
	vec3 forward = vec3(ahead.x, 0.0, ahead.y), right = vec3(-ahead.y, 0.0, ahead.x);

	float rank = float((bird + 1) / 2), sway = sin(beat(0.1 + 0.1 * own.x, own.y));
	vec3 leader = vec3(at.x, uFloor + 36.0 + 34.0 * a.w + 0.5 * sway, at.y);
	vec3 p = leader - forward * (2.4 * rank + own.z) + right * (1.9 * rank + 0.4 * sway) * (bird % 2 == 0 ? 1.0 : -1.0);
	float flap = beat(1.7 + 0.4 * b.w, 0.12 * rank + 0.2 * own.w), effort = ramp(-0.7, 0.0, sin(beat(0.11, b.w + 0.02 * rank)));
	vec2 shape = SHAPES[part / 2 * 4 + (gl_VertexID & 3)];
	float inner = min(shape.y, 0.5) * (0.25 + 0.7 * effort * sin(flap));
	float outer = max(shape.y - 0.5, 0.0) * (0.8 * effort * sin(flap - 0.9) - 0.1);
	float lift = part == 4 ? -abs(shape.y) : inner + outer;
	vColour = seen((vAmbient + 0.3 * vDirect) * 0.035, p, 1.0);
	vec3 offset = forward * shape.x + right * shape.y * (part % 2 == 0 ? 1.0 : -1.0) + vec3(0.0, lift, 0.0);
	emit(p + offset * size, size > 0.0 && float(bird) < 5.0 + b.w * float(FLOCK));
}
