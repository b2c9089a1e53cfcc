#include "go_asm.h"
#include "textflag.h"

// SPLAT defines a vector of eight equal 32-bit lanes.
#define SPLAT(name, v) \
	DATA  name+0(SB)/8, $((v)<<32 | (v))  \
	DATA  name+8(SB)/8, $((v)<<32 | (v))  \
	DATA  name+16(SB)/8, $((v)<<32 | (v)) \
	DATA  name+24(SB)/8, $((v)<<32 | (v)) \
	GLOBL name(SB), RODATA|NOPTR, $32

SPLAT(unit<>, 1)
SPLAT(zero<>, 0)
SPLAT(unskew<>, const_unskew)
SPLAT(fadeRadius<>, const_fadeRadius)
SPLAT(gain<>, const_noiseGain)
SPLAT(spreadX<>, const_spreadX)
SPLAT(spreadY<>, const_spreadY)
SPLAT(spreadZ<>, const_spreadZ)
SPLAT(spreadW<>, const_spreadW)
SPLAT(stirA<>, const_stirA)
SPLAT(stirB<>, const_stirB)

// SPLIT adds a coordinate's whole part to the hash in Y8, stores what a step would add, and leaves its fraction in f.
#define SPLIT(field, spread, next, f) \
	VMOVDQU field(SI), f         \
	VPSRLD  $16, f, Y10          \
	VPADDW  unit<>(SB), Y10, Y11 \
	VPSUBD  Y10, Y11, Y11        \
	VPMULLD spread(SB), Y11, Y11 \
	VMOVDQU Y11, next(SP)        \
	VPMULLD spread(SB), Y10, Y10 \
	VPADDD  Y10, Y8, Y8          \
	VPSLLD  $16, f, f            \
	VPSRLD  $19, f, f

// RANK moves one from b's rank to a's where a's fraction is the smaller.
#define RANK(a, b, rankA, rankB) \
	VPCMPGTD a, b, Y10         \
	VPSUBD   Y10, rankA, rankA \
	VPADDD   Y10, rankB, rankB

// STEP adds an axis's step to the corner's hash in Y10, and leaves its offset in d. It readies both for the next corner.
#define STEP(f, rank, next, d) \
	VPSRAD $31, rank, d           \
	VPAND  next(SP), d, Y15       \
	VPADDD Y15, Y10, Y10          \
	VPSLLD $13, d, d              \
	VPADDD f, d, d                \
	VPADDD unskew<>(SB), f, f     \
	VPSUBD unit<>(SB), rank, rank

// func noiseAVX2(b *noiseBatch, n int)
TEXT ·noiseAVX2(SB), NOSPLIT, $128-16
	MOVQ b+0(FP), SI
	MOVQ n+8(FP), DX

eight:
	VMOVDQU noiseBatch_seed(SI), Y8
	SPLIT(noiseBatch_x, spreadX<>, 0, Y0)
	SPLIT(noiseBatch_y, spreadY<>, 32, Y1)
	SPLIT(noiseBatch_z, spreadZ<>, 64, Y2)
	SPLIT(noiseBatch_w, spreadW<>, 96, Y3)

	VPXOR   Y4, Y4, Y4
	VMOVDQU unit<>(SB), Y5
	VPADDD  Y5, Y5, Y6
	VPADDD  Y5, Y6, Y7
	RANK(Y0, Y1, Y4, Y5)
	RANK(Y0, Y2, Y4, Y6)
	RANK(Y0, Y3, Y4, Y7)
	RANK(Y1, Y2, Y5, Y6)
	RANK(Y1, Y3, Y5, Y7)
	RANK(Y2, Y3, Y6, Y7)

	VPADDD  Y0, Y1, Y10
	VPADDD  Y2, Y3, Y11
	VPADDD  Y11, Y10, Y10
	VPMULLD unskew<>(SB), Y10, Y10
	VPSRAD  $13, Y10, Y10
	VPSUBD  Y10, Y0, Y0
	VPSUBD  Y10, Y1, Y1
	VPSUBD  Y10, Y2, Y2
	VPSUBD  Y10, Y3, Y3
	VPXOR   Y9, Y9, Y9
	MOVL    $5, CX

corner:
	VMOVDQA Y8, Y10
	STEP(Y0, Y4, 0, Y11)
	STEP(Y1, Y5, 32, Y12)
	STEP(Y2, Y6, 64, Y13)
	STEP(Y3, Y7, 96, Y14)

	// Offsets fit in 16 bits. Paired as (x, z) and (y, w) they line up with the hash's bytes.
	VPSLLD   $16, Y11, Y11
	VPBLENDW $0x55, Y13, Y11, Y11
	VPSLLD   $16, Y12, Y12
	VPBLENDW $0x55, Y14, Y12, Y12

	VPSRLD   $16, Y10, Y15
	VPXOR    Y15, Y10, Y10
	VPMULLD  stirA<>(SB), Y10, Y10
	VPSRLD   $15, Y10, Y15
	VPXOR    Y15, Y10, Y10
	VPMULLD  stirB<>(SB), Y10, Y10
	VPSRAW   $8, Y10, Y13
	VPSLLW   $8, Y10, Y14
	VPSRAW   $8, Y14, Y14
	VPMADDWD Y11, Y13, Y13
	VPMADDWD Y12, Y14, Y14
	VPADDD   Y14, Y13, Y13
	VPSRAD   $5, Y13, Y13          // the ramp

	VPMADDWD Y11, Y11, Y11
	VPMADDWD Y12, Y12, Y12
	VMOVDQU  fadeRadius<>(SB), Y14
	VPSUBD   Y11, Y14, Y14
	VPSUBD   Y12, Y14, Y14
	VPMAXSD  zero<>(SB), Y14, Y14
	VPSRLD   $10, Y14, Y14
	VPMULHUW Y14, Y14, Y14
	VPMULHUW Y14, Y14, Y14         // the fade
	VPMULLD  Y14, Y13, Y13
	VPADDD   Y13, Y9, Y9
	DECL     CX
	JNZ      corner

	VPSRAD  $12, Y9, Y9
	VPMULLD gain<>(SB), Y9, Y9
	VPSRAD  $12, Y9, Y9
	VMOVDQU Y9, noiseBatch_value(SI)
	ADDQ    $32, SI
	SUBQ    $8, DX
	JG      eight
	VZEROUPPER
	RET

// The shares, negated, of a span's lower and upper level in its four cells.
DATA  lowerShares<>+0(SB)/8, $0xfffffffdfffffffc
DATA  lowerShares<>+8(SB)/8, $0xfffffffffffffffe
GLOBL lowerShares<>(SB), RODATA|NOPTR, $16
DATA  upperShares<>+0(SB)/8, $0xffffffff00000000
DATA  upperShares<>+8(SB)/8, $0xfffffffdfffffffe
GLOBL upperShares<>(SB), RODATA|NOPTR, $16

// WORD_OF sets one word of a column from a density, given their offsets. Sixteen spans make a word.
#define WORD_OF(density, column, i, span, store) \
	MOVQ         (density+density_certain+8*i)(SI), R9       \
	MOVWLZX      (density+density_mixed+2*i)(SI), DX         \
	TESTL        DX, DX                                      \
	JZ           store                                       \
span:                                                        \
	TZCNTL       DX, CX                                      \
	SHLL         $2, CX                                      \
	VPMADDWD     (density+density_values+256*i)(SI)(CX*4), Y1, Y0 \
	VPSHUFD      $0x4e, Y0, Y3                               \
	VPADDD       Y3, Y0, Y0                                  \
	VPSHUFD      $0xb1, Y0, Y3                               \
	VPADDD       Y3, Y0, Y0                                  \
	VPMULLD      Y2, Y0, Y0                                  \
	VEXTRACTI128 $1, Y0, X3                                  \
	VPADDD       X3, X0, X0                                  \
	VMOVMSKPS    X0, AX                                      \
	SHLXQ        CX, AX, AX                                  \
	ORQ          AX, R9                                      \
	BLSRL        DX, DX                                      \
	JNZ          span                                        \
store:                                                       \
	MOVQ         R9, (column+8*i)(DI)

// func sampleAVX2(dst *sample, p *patch, w *weights)
TEXT ·sampleAVX2(SB), NOSPLIT, $0-24
	MOVQ           dst+0(FP), DI
	MOVQ           p+8(FP), SI
	MOVQ           w+16(FP), AX
	VBROADCASTI128 (AX), Y1
	VMOVDQU        lowerShares<>(SB), X2
	VINSERTI128    $1, upperShares<>(SB), Y2, Y2

	// The sums come out as the first and third in the lower half, and the second and fourth in the upper.
	VPMADDWD     patch_climates(SI), Y1, Y4
	VPMADDWD     (patch_climates+32)(SI), Y1, Y5
	VPHADDD      Y5, Y4, Y4
	VPHADDD      Y4, Y4, Y4
	VEXTRACTI128 $1, Y4, X5
	VPUNPCKLDQ   X5, X4, X4
	VMOVDQU      X4, sample_climates(DI)

	WORD_OF(patch_solid, sample_solid, 0, solid0, solidEnd0)
	WORD_OF(patch_solid, sample_solid, 1, solid1, solidEnd1)
	WORD_OF(patch_solid, sample_solid, 2, solid2, solidEnd2)
	WORD_OF(patch_hollow, sample_hollow, 0, hollow0, hollowEnd0)
	WORD_OF(patch_hollow, sample_hollow, 1, hollow1, hollowEnd1)
	WORD_OF(patch_hollow, sample_hollow, 2, hollow2, hollowEnd2)
	VZEROUPPER
	RET

// func blendAllAVX2(dst *blends, v *[8]int16, weights *[4][patchColumns][2]int16)
TEXT ·blendAllAVX2(SB), NOSPLIT, $0-24
	MOVQ         dst+0(FP), DI
	MOVQ         v+8(FP), AX
	MOVQ         weights+16(FP), SI
	VPBROADCASTD (AX), Y0
	VPBROADCASTD 4(AX), Y1
	VPBROADCASTD 8(AX), Y2
	VPBROADCASTD 12(AX), Y3
	LEAQ         (4*const_patchColumns)(DI), DX

eight:
	VPMADDWD (SI), Y0, Y4
	VPMADDWD (4*const_patchColumns)(SI), Y1, Y5
	VPMADDWD (8*const_patchColumns)(SI), Y2, Y6
	VPMADDWD (12*const_patchColumns)(SI), Y3, Y7
	VPADDD   Y5, Y4, Y4
	VPADDD   Y7, Y6, Y6
	VPADDD   Y6, Y4, Y4
	VMOVDQU  Y4, (DI)
	ADDQ     $32, SI
	ADDQ     $32, DI
	CMPQ     DI, DX
	JB       eight
	VZEROUPPER
	RET

// CELL shifts the sign of each lane of v into Y4.
#define CELL(v) \
	VPADDD Y4, Y4, Y4 \
	VPSRLD $31, v, v  \
	VPOR   v, Y4, Y4

// MARK adds four lanes of cells to their words.
#define MARK(cells, offset) \
	VPMOVZXDQ cells, Y0          \
	VPSLLVQ   Y7, Y0, Y0         \
	VPOR      offset(DI), Y0, Y0 \
	VMOVDQU   Y0, offset(DI)

// func markSpanAVX2(words *[patchColumns]uint64, low, high *blends, bit int)
TEXT ·markSpanAVX2(SB), NOSPLIT, $0-32
	MOVQ         words+0(FP), DI
	MOVQ         low+8(FP), AX
	MOVQ         high+16(FP), BX
	MOVQ         bit+24(FP), X7
	VPBROADCASTQ X7, Y7
	XORL         CX, CX

eight:
	VMOVDQU      (AX)(CX*4), Y0
	VMOVDQU      (BX)(CX*4), Y3
	VPADDD       Y3, Y0, Y2
	VPADDD       Y0, Y0, Y1
	VPADDD       Y2, Y1, Y1
	VPADDD       Y3, Y3, Y3
	VPADDD       Y2, Y3, Y3
	VPSRLD       $31, Y3, Y4
	CELL(Y2)
	CELL(Y1)
	CELL(Y0)
	VEXTRACTI128 $1, Y4, X5
	MARK(X4, 0)
	MARK(X5, 32)
	ADDQ         $64, DI
	ADDL         $8, CX
	CMPL         CX, $const_patchColumns
	JL           eight
	VZEROUPPER
	RET

// These spread 32 bits over 32 bytes: which byte each takes, and which of its bits.
DATA  whichByte<>+0(SB)/8, $0
DATA  whichByte<>+8(SB)/8, $0x0101010101010101
DATA  whichByte<>+16(SB)/8, $0x0202020202020202
DATA  whichByte<>+24(SB)/8, $0x0303030303030303
GLOBL whichByte<>(SB), RODATA|NOPTR, $32
DATA  whichBit<>+0(SB)/8, $0x8040201008040201
GLOBL whichBit<>(SB), RODATA|NOPTR, $8

// LAY writes the i-th 32 cells.
#define LAY(i) \
	VPBROADCASTD (4*i)(SI), Y0          \
	VPSHUFB      Y2, Y0, Y0             \
	VPAND        Y3, Y0, Y0             \
	VPCMPEQB     Y3, Y0, Y0             \
	VMOVDQU      (32*i)(BX), Y1         \
	VPBLENDVB    Y0, (32*i)(AX), Y1, Y1 \
	VMOVDQU      Y1, (32*i)(DI)

// func blendAVX2(dst *hyper.Block, n int, set *column, chosen, rest *hyper.Block)
TEXT ·blendAVX2(SB), NOSPLIT, $0-40
	MOVQ         dst+0(FP), DI
	MOVQ         n+8(FP), CX
	MOVQ         set+16(FP), SI
	MOVQ         chosen+24(FP), AX
	MOVQ         rest+32(FP), BX
	VMOVDQU      whichByte<>(SB), Y2
	VPBROADCASTQ whichBit<>(SB), Y3
	LAY(0)
	LAY(1)
	CMPQ         CX, $64
	JLE          done
	LAY(2)
	LAY(3)
	CMPQ         CX, $128
	JLE          done
	LAY(4)
	LAY(5)

done:
	VZEROUPPER
	RET
