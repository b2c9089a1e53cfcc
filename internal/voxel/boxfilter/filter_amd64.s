#include "go_asm.h"
#include "textflag.h"
#include "keep_amd64.h"

// LEVEL adds to sum the normal times the x, z and w of the packed cells in g. VPERMD reads three bits of each lane.
#define LEVEL(g, sum) \
	VPERMD Y8, g, Y6    \
	VPADDD Y6, sum, sum \
	VPSRLD $3, g, Y6    \
	VPERMD Y9, Y6, Y6   \
	VPADDD Y6, sum, sum \
	VPSRLD $6, g, Y6    \
	VPERMD Y10, Y6, Y6  \
	VPADDD Y6, sum, sum

// UPRIGHT does the same for y.
#define UPRIGHT(g, sum) \
	VPSLLD  $17, g, Y6  \
	VPSRLD  $26, Y6, Y6 \
	VPMULLD Y13, Y6, Y6 \
	VPADDD  Y6, sum, sum

// START puts the axis's terms for eight shapes in Y4 and Y5, and their cells that are lowest and highest along the
// normal in Y3 and Y2.
#define START(offset) \
	VMOVDQU offset(SI), Y2 \
	VPSRLD  $30, Y2, Y3    \
	VPERMD  Y11, Y3, Y4    \
	VPERMD  Y12, Y3, Y5    \
	VPSRLD  $15, Y2, Y3    \
	VPXOR   Y2, Y3, Y6     \
	VPAND   Y14, Y6, Y6    \
	VPXOR   Y6, Y3, Y3     \
	VPXOR   Y6, Y2, Y2     \
	LEVEL(Y3, Y4)          \
	LEVEL(Y2, Y5)

// FINISH leaves a bit in met for each shape with low <= level < high.
#define FINISH(met) \
	VPCMPGTD  Y7, Y4, Y4 \
	VPCMPGTD  Y7, Y5, Y5 \
	VPANDN    Y5, Y4, Y4 \
	VMOVMSKPS Y4, met

#define SET_UP(r) \
	VMOVDQU      reach_steps(r), Y8     \
	VMOVDQU      reach_steps+32(r), Y9  \
	VMOVDQU      reach_steps+64(r), Y10 \
	VMOVDQU      reach_axisLow(r), Y11  \
	VMOVDQU      reach_axisHigh(r), Y12 \
	VPBROADCASTD reach_normal+4(r), Y13 \
	VPBROADCASTD reach_rising(r), Y14   \
	MOVL         reach_normal+4(r), R13

// MEET leaves in AX and BX the bits of the first eight boxes and the rest of the group at SI. A level cut has no need of y.
#define MEET(slanted, met) \
	TESTL R13, R13  \
	JNZ   slanted   \
	START(0)        \
	FINISH(AX)      \
	START(32)       \
	FINISH(BX)      \
	JMP   met       \
slanted:            \
	START(0)        \
	UPRIGHT(Y3, Y4) \
	UPRIGHT(Y2, Y5) \
	FINISH(AX)      \
	START(32)       \
	UPRIGHT(Y3, Y4) \
	UPRIGHT(Y2, Y5) \
	FINISH(BX)      \
met:                \
	ANDL $(1<<(const_groupSize-8)-1), BX

// func markAVX2(visits *visit, n int, r *reach)
TEXT ·markAVX2(SB), NOSPLIT, $0-24
	MOVQ visits+0(FP), DI
	MOVQ n+8(FP), DX
	MOVQ r+16(FP), AX
	SET_UP(AX)

next:
	READ_VISIT_AHEAD(DI)
	MOVQ         visit_group(DI), SI
	VPBROADCASTD visit_level(DI), Y7
	MEET(slanted, met)
	SHLL         $8, BX
	ORL          BX, AX
	MOVW         AX, visit_met(DI)
	ADDQ         $visit__size, DI
	DECQ         DX
	JNZ          next
	VZEROUPPER
	RET

// COPY writes the first four of the boxes that met marks among eight of a group, and leaves the others in the upper halves of Y2
// and Y3. It makes met their number.
#define COPY(half, met) \
	VPMOVZXBD    (R8)(met*8), Y0                    \
	VPMOVZXBD    (group_blocks+8*half)(SI), Y1      \
	VPBROADCASTB (group_negative+half)(SI), Y2      \
	VPERMD       Y1, Y0, Y1                         \
	VPSRLVD      Y0, Y2, Y2                         \
	VPSLLD       $31, Y2, Y2                        \
	VPSRLD       $31, Y2, Y2                        \
	VPADDD       Y1, Y1, Y1                         \
	VPOR         Y2, Y1, Y1                         \
	VPERMD       (group_shapes+32*half)(SI), Y0, Y0 \
	VPUNPCKLDQ   Y1, Y0, Y2                         \
	VPUNPCKHDQ   Y1, Y0, Y3                         \
	VMOVDQU      X2, (DI)                           \
	VMOVDQU      X3, 16(DI)                         \
	POPCNTL      met, met

// func keepAVX2(dst *hyper.Box, heads *visit, n int, r *reach, orders *[256][8]uint8)
TEXT ·keepAVX2(SB), NOSPLIT, $0-40
	MOVQ dst+0(FP), DI
	MOVQ heads+8(FP), CX
	MOVQ n+16(FP), DX
	MOVQ r+24(FP), AX
	MOVQ orders+32(FP), R8
	SET_UP(AX)

head:
	VPBROADCASTD visit_level(CX), Y7
	BEGIN_HEAD(rest)

group:
	NEXT_GROUP
	MEET(slanted, met)
	COPY(0, AX)
	VEXTRACTI128 $1, Y2, 32(DI)
	VEXTRACTI128 $1, Y3, 48(DI)
	LEAQ         (DI)(AX*8), DI
	COPY(1, BX)
	LEAQ         (DI)(BX*8), DI
	BLSRL        R9, R9
	JNZ          group

rest:
	END_HEAD(rest, done, head)
	VZEROUPPER
	RET
