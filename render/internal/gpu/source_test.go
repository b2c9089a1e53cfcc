package gpu

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const bindings = "github.com/go-gl/gl/v4.1-core/gl"

// namesUsed returns the names of the bindings that each of the package's files uses.
func namesUsed(t *testing.T) map[string][]string {
	names := map[string][]string{}
	paths, _ := filepath.Glob("*.go")
	total := 0
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			selector, ok := node.(*ast.SelectorExpr)
			if !ok {
				continue
			}
			if from, ok := selector.X.(*ast.Ident); ok && from.Name == "gl" {
				names[path] = append(names[path], selector.Sel.Name)
				total++
			}
		}
	}
	if total < 200 {
		t.Fatalf("only %d uses were seen", total)
	}
	return names
}

// Mesa runs a newer function whatever version it claims, so the source is read too.
func TestOnlyFunctionsOfGL41AreCalled(t *testing.T) {
	folder, err := exec.Command("go", "list", "-e", "-f", "{{.Dir}}", bindings).Output()
	if err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(folder)), "package.go"))
	if err != nil {
		t.Fatal(err)
	}
	text, calls := string(data), 0
	for path, names := range namesUsed(t) {
		for _, name := range names {
			if name == strings.ToUpper(name) || !strings.Contains(text, `getProcAddr("gl`+name+`")`) {
				continue
			}
			calls++
			// The bindings insist on the core's functions alone. The one exception is behind its extension.
			if name != "DebugMessageCallback" && !strings.Contains(text, `errors.New("gl`+name+`")`) {
				t.Errorf("%s calls gl%s", path, name)
			}
		}
	}
	if calls < 100 {
		t.Errorf("only %d calls were seen", calls)
	}
}

// webGL2 is functions and constants that WebGL 2 has too, spelt as the bindings spell them. Look a name up in its
// specification before adding it.
const webGL2 = `
	ActiveTexture AttachShader BeginTransformFeedback BindBuffer BindBufferBase BindFramebuffer BindTexture BindVertexArray
	BlendFuncSeparate BlitFramebuffer BufferData CheckFramebufferStatus Clear CompileShader CreateProgram CreateShader
	DeleteBuffers DeleteFramebuffers DeleteProgram DeleteShader DeleteSync DeleteTextures DeleteVertexArrays DepthFunc DepthMask
	DetachShader Disable DrawArraysInstanced DrawBuffers DrawElementsInstanced Enable EnableVertexAttribArray
	EndTransformFeedback FenceSync Finish Flush FramebufferTexture2D GenBuffers GenFramebuffers GenTextures GenVertexArrays
	GetActiveUniform GetBufferSubData GetError GetIntegerv GetProgramInfoLog GetProgramiv GetShaderInfoLog GetShaderiv GetString
	GetUniformBlockIndex GetUniformLocation IsBuffer IsFramebuffer IsProgram IsTexture IsVertexArray LinkProgram PixelStorei
	ReadBuffer ReadPixels ShaderSource TexImage2D TexImage3D TexParameteri TexSubImage2D TexSubImage3D
	TransformFeedbackVaryings Uniform1i UniformBlockBinding UseProgram VertexAttribPointerWithOffset Viewport

	R8 RGBA8 R16F RG16F RGBA16F R32F RG32F RGBA32F R16UI RG32UI RGBA32I DEPTH_COMPONENT16 DEPTH_COMPONENT32F
	RED RG RGBA RED_INTEGER RG_INTEGER RGBA_INTEGER DEPTH_COMPONENT FLOAT INT UNSIGNED_BYTE UNSIGNED_SHORT UNSIGNED_INT

	ACTIVE_UNIFORMS ARRAY_BUFFER BLEND CLAMP_TO_EDGE COLOR_ATTACHMENT0 COLOR_BUFFER_BIT COMPARE_REF_TO_TEXTURE COMPILE_STATUS
	CULL_FACE DEPTH_ATTACHMENT DEPTH_BUFFER_BIT DEPTH_TEST DITHER ELEMENT_ARRAY_BUFFER FRAGMENT_SHADER FRAMEBUFFER
	FRAMEBUFFER_COMPLETE GREATER INTERLEAVED_ATTRIBS INT_SAMPLER_2D INVALID_INDEX LEQUAL LESS LINEAR LINES LINK_STATUS
	MAX_TEXTURE_SIZE NEAREST NONE NO_ERROR ONE ONE_MINUS_DST_ALPHA ONE_MINUS_SRC_ALPHA OUT_OF_MEMORY PACK_ALIGNMENT POINTS
	RASTERIZER_DISCARD READ_FRAMEBUFFER RENDERER REPEAT SAMPLER_2D SAMPLER_2D_SHADOW SAMPLER_3D SRC_ALPHA STATIC_DRAW
	STREAM_DRAW STREAM_READ TEXTURE0 TEXTURE_2D TEXTURE_3D TEXTURE_COMPARE_MODE TEXTURE_MAG_FILTER TEXTURE_MIN_FILTER
	TEXTURE_WRAP_R TEXTURE_WRAP_S TEXTURE_WRAP_T TRANSFORM_FEEDBACK_BUFFER TRIANGLES UNIFORM_BUFFER UNPACK_ALIGNMENT
	UNSIGNED_INT_SAMPLER_2D VERSION VERTEX_SHADER SYNC_GPU_COMMANDS_COMPLETE`

// drawsNothing is the bindings' own helpers, what checks the driver's version and hears its messages, and a hint on how to store texels.
const drawsNothing = `
	BGRA FALSE GoStr InitWithProcAddrFunc Str Strs
	EXTENSIONS GetStringi MAJOR_VERSION MINOR_VERSION NUM_EXTENSIONS
	DebugMessageCallback DEBUG_OUTPUT DEBUG_OUTPUT_SYNCHRONOUS DEBUG_SEVERITY_NOTIFICATION DEBUG_TYPE_ERROR`

// alwaysOn is what WebGL 2 has no switch for.
const alwaysOn = " PROGRAM_POINT_SIZE"

func TestOnlyWhatWebGL2HasIsUsed(t *testing.T) {
	allowed := strings.Fields(webGL2 + drawsNothing + alwaysOn)
	for path, names := range namesUsed(t) {
		// These call WebGL itself.
		if strings.HasSuffix(path, "_js.go") {
			continue
		}
		for _, name := range names {
			if !slices.Contains(allowed, name) {
				t.Errorf("%s uses gl.%s", path, name)
			}
		}
	}
}

func TestNoOtherPartOfTheRendererImportsGL(t *testing.T) {
	importers := 0
	err := fs.WalkDir(os.DirFS("../.."), ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), "../../"+path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, imported := range file.Imports {
			if !strings.Contains(imported.Path.Value, "go-gl/gl") {
				continue
			}
			importers++
			if !strings.HasPrefix(path, "internal/gpu/native_") {
				t.Errorf("%s imports %s", path, imported.Path.Value)
			}
		}
		return nil
	})
	if err != nil || importers == 0 {
		t.Errorf("%d files import GL, and the search gave %v", importers, err)
	}
}
