// The fragment shader's half of splat.vert.
flat in vec4 vAtOrigin, vAcross, vUp;

// coveredDepth returns the polygon's depth in the map at the texel in hand, or discards that if the polygon misses it.
float coveredDepth() {
	vec4 at = vAtOrigin + vAcross * gl_FragCoord.x + vUp * gl_FragCoord.y;
	if (max(abs(at.x), max(abs(at.y), abs(at.z))) > 1.0) discard;
	return at.w;
}
