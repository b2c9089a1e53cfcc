#include "go_asm.h"
#include "textflag.h"
#include "list_amd64.h"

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

// START takes shapes in Y2. It puts the axis's terms for them in Y4 and Y5, and their cells that are lowest and highest along the
// normal in Y3 and Y2.
#define START \
	VPSRLD $30, Y2, Y3 \
	VPERMD Y11, Y3, Y4 \
	VPERMD Y12, Y3, Y5 \
	VPSRLD $15, Y2, Y3 \
	VPXOR  Y2, Y3, Y6  \
	VPAND  Y14, Y6, Y6 \
	VPXOR  Y6, Y3, Y3  \
	VPXOR  Y6, Y2, Y2

#define SET_UP(r) \
	VMOVDQU      reach_steps(r), Y8     \
	VMOVDQU      reach_steps+32(r), Y9  \
	VMOVDQU      reach_steps+64(r), Y10 \
	VMOVDQU      reach_axisLow(r), Y11  \
	VMOVDQU      reach_axisHigh(r), Y12 \
	VPBROADCASTD reach_normal+4(r), Y13 \
	VPBROADCASTD reach_rising(r), Y14   \
	MOVL         reach_normal+4(r), R13

// MEET leaves in AX and R11 a bit for each shape with low <= level < high, of the first eight at SI and of the last four. Those four
// have both their cells in one register, Y0. R13 is the normal's y, of which a level cut has no need.
#define MEET(flat) \
	VBROADCASTI128 32(SI), Y2        \
	START                            \
	VPBLENDD       $0xf0, Y2, Y3, Y0 \
	VPBLENDD       $0xf0, Y5, Y4, Y1 \
	VMOVDQU        (SI), Y2          \
	START                            \
	TESTL          R13, R13          \
	JZ             flat              \
	UPRIGHT(Y0, Y1)                  \
	UPRIGHT(Y3, Y4)                  \
	UPRIGHT(Y2, Y5)                  \
flat:                                \
	LEVEL(Y0, Y1)                    \
	LEVEL(Y3, Y4)                    \
	LEVEL(Y2, Y5)                    \
	VPCMPGTD       Y7, Y1, Y1        \
	VPCMPGTD       Y7, Y4, Y4        \
	VPCMPGTD       Y7, Y5, Y5        \
	VMOVMSKPS      Y1, AX            \
	MOVL           AX, R11           \
	SHRL           $4, R11           \
	ANDNL          R11, AX, R11      \
	VPANDN         Y5, Y4, Y4        \
	VMOVMSKPS      Y4, AX

// LIST writes the addresses of four groups, given their numbers and the address of the first of all, in Y0.
#define LIST(numbers, to) \
	VPMOVZXBQ numbers, Y1 \
	VPSLLQ    $6, Y1, Y1  \
	VPADDQ    Y0, Y1, Y1  \
	VMOVDQU   Y1, to

// func listAVX2(list *groupList, n int, r *reach, orders *[256][8]uint8)
TEXT ·listAVX2(SB), NOSPLIT, $0-32
	MOVQ list+0(FP), DI
	MOVQ n+8(FP), DX
	MOVQ r+16(FP), AX
	MOVQ orders+24(FP), R12
	SET_UP(AX)
	BEGIN_LISTING

	EACH_HEAD(Y7)
	MEET(flat)
	VMOVDQU      Y7, (R9)(CX*4)
	VMOVDQU      X7, 32(R9)(CX*4)
	LEAQ         group__size(SI), BX
	VMOVQ        BX, X0
	VPBROADCASTQ X0, Y0
	LIST((R12)(AX*8), (R8)(CX*8))
	LIST(4(R12)(AX*8), 32(R8)(CX*8))
	POPCNTL      AX, AX
	ADDQ         AX, CX
	ADDQ         $(8*group__size), BX
	VMOVQ        BX, X0
	VPBROADCASTQ X0, Y0
	LIST((R12)(R11*8), (R8)(CX*8))
	POPCNTL      R11, R11
	ADDQ         R11, CX
	NEXT_HEAD
	VZEROUPPER
	RET

// GATHER puts together the boxes that met marks among eight of a group. The first four are in the lower halves of Y2 and Y3, and the
// others in the upper. It makes met their number.
#define GATHER(half, met) \
	VPMOVZXBD    (R12)(met*8), Y0                   \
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
	POPCNTL      met, met

// func keepAVX2(dst *hyper.Box, list *groupList, n int, r *reach, orders *[256][8]uint8)
TEXT ·keepAVX2(SB), NOSPLIT, $0-40
	MOVQ dst+0(FP), DI
	MOVQ n+16(FP), DX
	MOVQ r+24(FP), AX
	MOVQ orders+32(FP), R12
	SET_UP(AX)
	MOVQ list+8(FP), AX

	EACH_GROUP(Y7)
	MEET(flat)
	GATHER(0, AX)
	VMOVDQU      X2, (DI)(BX*8)
	VMOVDQU      X3, 16(DI)(BX*8)
	VEXTRACTI128 $1, Y2, 32(DI)(BX*8)
	VEXTRACTI128 $1, Y3, 48(DI)(BX*8)
	ADDQ         AX, BX
	GATHER(1, R11)
	VMOVDQU      X2, (DI)(BX*8)
	VMOVDQU      X3, 16(DI)(BX*8)
	ADDQ         R11, BX
	NEXT_GROUP
	VZEROUPPER
	RET
