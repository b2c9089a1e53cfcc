// A particle that fades from its middle. Its colour is premultiplied, so with no alpha it only adds light.
in vec4 vColour;
in vec2 vCorner;
out vec4 oColour;

void main() {
	float core = max(1.0 - dot(vCorner, vCorner), 0.0);
	oColour = vColour * core * core;
}
