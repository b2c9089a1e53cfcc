package glsl

import (
	"fmt"
	"reflect"
	"strings"
)

// Mesa's software renderer reads each number of a uniform block anew for every pixel, in some twenty instructions, which
// comes to a third of a large shader. A flat input costs it two. So with [Relay] the vertex shader hands some uniforms
// on, and the fragment shader reads the copies under the same names. The linker drops those that it does not read.

// relayed are the uniforms that large fragment shaders read most. That driver takes 128 numbers, the shaders' own included.
var relayed = []string{
	"Axes", "WorldAxes", "Anchor", "EyeInCell", "Eye", "Forward", "Right", "Up", "Size", "Picture", "Sun", "LightAxes", "Cascades",
	"CoverMap", "Light", "Pixel", "Fog", "Clock", "ShadowSize", "ShadowScale", "CloudScale", "WindScale",
	"Overcast", "Floor", "Deck", "Ortho", "Behind", "Radius", "Rain", "Snow", "LatticeView", "Medium", "BloomScale",
}

// declareRelay returns what follows the block. Vertex shaders call its relayUniforms whether or not there is a relay.
func declareRelay(isVertex, on bool) string {
	var outputs, copies, inputs strings.Builder
	for _, name := range relayed {
		if !on {
			break
		}
		field, _ := reflect.TypeFor[Uniforms]().FieldByName(name)
		kind := glslType(field.Type)
		fmt.Fprintf(&outputs, "flat out %s r%s;\n", kind, name)
		fmt.Fprintf(&copies, "\tr%s = u%[1]s;\n", name)
		fmt.Fprintf(&inputs, "flat in %s r%s;\n#define u%[2]s r%[2]s\n", kind, name)
	}
	if isVertex {
		return outputs.String() + "void relayUniforms() {\n" + copies.String() + "}\n"
	}
	return inputs.String()
}
