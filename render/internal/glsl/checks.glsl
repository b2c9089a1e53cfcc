// What a probe calls in place of the operations that GLSL leaves undefined for some operands. Each takes the number of
// its site first. A paragraph that names a family of types, as the specification does, is repeated for each of them.
uniform int uProbing;

// fault is the first site that went wrong, or 0.
int fault = 0;
void need(int site, bool holds) { fault = fault == 0 && !holds ? site : fault; }

// A GPU may take anything under TINY for zero.
const float TINY = 1.1754944e-38, LARGEST_HALF = 65504.0;
const int UNSET = -2147483647;

float leastOf(float x) { return x; }
float leastOf(vec2 x) { return min(x.x, x.y); }
float leastOf(vec3 x) { return min(leastOf(x.xy), x.z); }
float leastOf(vec4 x) { return min(leastOf(x.xyz), x.w); }
int leastOf(int x) { return x; }
int leastOf(ivec2 x) { return min(x.x, x.y); }
int leastOf(ivec3 x) { return min(leastOf(x.xy), x.z); }
int leastOf(ivec4 x) { return min(leastOf(x.xyz), x.w); }

// This goes by the bits, since a compiler may assume that isnan is false.
bool isFinite(genType x) { return leastOf(~floatBitsToInt(x) & 0x7f800000) != 0; }
genType finite(int site, genType x) { need(site, isFinite(x)); return x; }
void unset(out genType x) { x = genType(intBitsToFloat(0x7fc00000)); }
void checkOutput(int site, genType x, bool halved) { need(site, isFinite(x) && (!halved || leastOf(LARGEST_HALF - abs(x)) >= 0.0)); }

genType checked_dividend(int site, genType x) { return finite(site, x); }
genType checked_divisor(int site, genType x) { need(site, leastOf(abs(x)) >= TINY); return finite(site, x); }
genType checked_normalize(int site, genType x) { need(site, finite(site, dot(x, x)) >= TINY); return normalize(x); }
genType checked_sqrt(int site, genType x) { need(site, leastOf(x) >= 0.0); return sqrt(finite(site, x)); }
genType checked_inversesqrt(int site, genType x) { need(site, leastOf(x) >= TINY); return inversesqrt(finite(site, x)); }
genType checked_log(int site, genType x) { need(site, leastOf(x) >= TINY); return log(finite(site, x)); }
genType checked_log2(int site, genType x) { need(site, leastOf(x) >= TINY); return log2(finite(site, x)); }
genType checked_exp(int site, genType x) { need(site, leastOf(88.0 - x) > 0.0); return exp(finite(site, x)); }
genType checked_exp2(int site, genType x) { need(site, leastOf(127.0 - x) > 0.0); return exp2(finite(site, x)); }
genType checked_asin(int site, genType x) { need(site, leastOf(1.0 - abs(x)) >= 0.0); return asin(finite(site, x)); }
genType checked_acos(int site, genType x) { need(site, leastOf(1.0 - abs(x)) >= 0.0); return acos(finite(site, x)); }
genType checked_atan(int site, genType x) { return atan(finite(site, x)); }
genType checked_atan(int site, genType y, genType x) { checked_divisor(site, abs(x) + abs(y)); return atan(y, x); }
genType checked_pow(int site, genType x, genType y) {
	need(site, leastOf(x) >= 0.0 && leastOf(max(x, y)) >= TINY);
	return finite(site, pow(finite(site, x), finite(site, y)));
}
genType checked_mod(int site, genType x, genType y) { return mod(finite(site, x), checked_divisor(site, y)); }
genType checked_min(int site, genType x, genType y) { return min(finite(site, x), finite(site, y)); }
genType checked_max(int site, genType x, genType y) { return max(finite(site, x), finite(site, y)); }
genType checked_step(int site, genType edge, genType x) { return step(finite(site, edge), finite(site, x)); }
genType checked_sign(int site, genType x) { return sign(finite(site, x)); }
genType checked_clamp(int site, genType x, genType low, genType high) {
	need(site, leastOf(finite(site, high - low)) >= 0.0);
	return clamp(finite(site, x), low, high);
}

vecType checked_mod(int site, vecType x, float y) { return checked_mod(site, x, vecType(y)); }
vecType checked_min(int site, vecType x, float y) { return checked_min(site, x, vecType(y)); }
vecType checked_max(int site, vecType x, float y) { return checked_max(site, x, vecType(y)); }
vecType checked_step(int site, float edge, vecType x) { return checked_step(site, vecType(edge), x); }
vecType checked_clamp(int site, vecType x, float low, float high) { return checked_clamp(site, x, vecType(low), vecType(high)); }

void unset(out genIType x) { x = genIType(UNSET); }
void checkOutput(int site, genIType x, bool halved) { need(site, leastOf(x) != UNSET); }
genIType checked_dividend(int site, genIType x) { need(site, leastOf(x) >= 0); return x; }
genIType checked_divisor(int site, genIType x) { need(site, leastOf(x) > 0); return x; }
genIType checked_shift(int site, genIType x) { need(site, leastOf(min(x, 31 - x)) >= 0); return x; }
genIType checked_min(int site, genIType x, genIType y) { return min(x, y); }
genIType checked_max(int site, genIType x, genIType y) { return max(x, y); }
genIType checked_clamp(int site, genIType x, genIType low, genIType high) {
	need(site, leastOf(high - low) >= 0);
	return clamp(x, low, high);
}

ivecType checked_min(int site, ivecType x, int y) { return min(x, y); }
ivecType checked_max(int site, ivecType x, int y) { return max(x, y); }
ivecType checked_clamp(int site, ivecType x, int low, int high) { return checked_clamp(site, x, ivecType(low), ivecType(high)); }

genUType checked_dividend(int site, genUType x) { return x; }
genUType checked_divisor(int site, genUType x) { need(site, leastOf(abs(genIType(x))) != 0); return x; }
genUType checked_shift(int site, genUType x) { checked_shift(site, genIType(x)); return x; }

int checked_index(int site, int size, int i) { need(site, i >= 0 && i < size); return i; }

void needWithin(int site, genIType at, genIType size) { need(site, leastOf(min(at, size - 1 - at)) >= 0); }

vec4 checked_texelFetch(int site, sampler2D map, ivec2 at, int level) {
	needWithin(site, at, textureSize(map, level));
	return finite(site, texelFetch(map, at, level));
}
ivec4 checked_texelFetch(int site, isampler2D map, ivec2 at, int level) {
	needWithin(site, at, textureSize(map, level));
	return texelFetch(map, at, level);
}
uvec4 checked_texelFetch(int site, usampler2D map, ivec2 at, int level) {
	needWithin(site, at, textureSize(map, level));
	return texelFetch(map, at, level);
}
vec4 checked_textureLod(int site, sampler2D map, vec2 at, float level) { return finite(site, textureLod(map, finite(site, at), level)); }
vec4 checked_textureLod(int site, sampler3D map, vec3 at, float level) { return finite(site, textureLod(map, finite(site, at), level)); }
ivec4 checked_textureLod(int site, isampler2D map, vec2 at, float level) { return textureLod(map, finite(site, at), level); }
uvec4 checked_textureLod(int site, usampler2D map, vec2 at, float level) { return textureLod(map, finite(site, at), level); }
float checked_textureLod(int site, sampler2DShadow map, vec3 at, float level) { return textureLod(map, finite(site, at), level); }
