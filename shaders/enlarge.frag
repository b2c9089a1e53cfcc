// Filters a picture to the target's size. llvmpipe has a quick path for a shader that does no more than this.
uniform sampler2D uSource;
in vec2 vUV;
out vec4 oColour;

void main() {
	oColour = texture(uSource, vUV);
}
