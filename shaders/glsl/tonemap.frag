uniform sampler2D uScene;
in vec2 vUV;
out vec4 oColour;

void main() {
	oColour = vec4(pow(texelFetch(uScene, ivec2(gl_FragCoord.xy), 0).rgb, vec3(1.0 / 2.2)), 1.0);
}
