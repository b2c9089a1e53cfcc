// Something small, which was lit at its corners.
in vec4 vColour;
out vec4 oColour;

void main() { oColour = vColour; }
