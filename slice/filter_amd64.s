#include "go_asm.h"
#include "textflag.h"

// DOT leaves in sum the normal times the packed cells in g, plus what sum held. VPERMD reads three bits of each lane.
#define DOT(g, sum) \
	VPERMD  Y8, g, Y6    \
	VPADDD  Y6, sum, sum \
	VPSRLD  $3, g, Y6    \
	VPERMD  Y9, Y6, Y6   \
	VPADDD  Y6, sum, sum \
	VPSRLD  $6, g, Y6    \
	VPERMD  Y10, Y6, Y6  \
	VPADDD  Y6, sum, sum \
	VPSLLD  $17, g, Y6   \
	VPSRLD  $26, Y6, Y6  \
	VPMULLD Y13, Y6, Y6  \
	VPADDD  Y6, sum, sum

// PACK stores the boxes of v that the 4-bit mask m marks.
#define PACK(v, m) \
	POPCNTL m, R11          \
	SHLL    $5, m           \
	VMOVDQU (R8)(m*1), Y6   \
	VPERMD  v, Y6, Y6       \
	VMOVDQU Y6, (DI)        \
	LEAQ    (DI)(R11*8), DI

// func keepAVX2(dst, src *hyper.Box, n int, t *vectorTerms, level int32, orders *[16][8]int32) int
TEXT ·keepAVX2(SB), NOSPLIT, $0-56
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ n+16(FP), DX
	MOVQ t+24(FP), AX
	MOVL level+32(FP), BX
	MOVQ orders+40(FP), R8

	VMOVDQU      vectorTerms_steps(AX), Y8
	VMOVDQU      vectorTerms_steps+32(AX), Y9
	VMOVDQU      vectorTerms_steps+64(AX), Y10
	VMOVDQU      vectorTerms_axisLow(AX), Y11
	VMOVDQU      vectorTerms_axisHigh(AX), Y12
	VPBROADCASTD vectorTerms_normal+4(AX), Y13
	VPBROADCASTD vectorTerms_rising(AX), Y14
	VMOVD        BX, X7
	VPBROADCASTD X7, Y7
	MOVL         $0xff, R9                       // the lanes that have not been seen yet

eight:
	PREFETCHT0 1024(SI)
	VMOVDQU    (SI), Y0
	VMOVDQU    32(SI), Y1
	VSHUFPS    $0x88, Y1, Y0, Y2
	VPERMQ     $0xd8, Y2, Y2     // the low words: First, Last and the axis
	VPSRLD     $30, Y2, Y3
	VPERMD     Y11, Y3, Y4
	VPERMD     Y12, Y3, Y5
	VPSRLD     $15, Y2, Y3
	VPXOR      Y2, Y3, Y6
	VPAND      Y14, Y6, Y6
	VPXOR      Y6, Y3, Y3        // the cell that is lowest along the normal
	VPXOR      Y6, Y2, Y2        // and the highest
	DOT(Y3, Y4)
	DOT(Y2, Y5)
	VPCMPGTD   Y7, Y4, Y4        // low > level
	VPCMPGTD   Y7, Y5, Y5        // high > level
	VPANDN     Y5, Y4, Y4
	VMOVMSKPS  Y4, AX
	ANDL       R9, AX
	MOVL       AX, BX
	ANDL       $15, AX
	SHRL       $4, BX
	PACK(Y0, AX)
	PACK(Y1, BX)
	ADDQ       $64, SI
	SUBQ       $8, DX
	CMPQ       DX, $8
	JGE        eight

	// Step back so that the last eight end at the end, and ignore the lanes that were seen.
	TESTQ DX, DX
	JZ    done
	MOVQ  $8, CX
	SUBQ  DX, CX
	SHLL  CX, R9
	SHLQ  $3, CX
	SUBQ  CX, SI
	MOVQ  $8, DX
	JMP   eight

done:
	SUBQ dst+0(FP), DI
	SHRQ $3, DI
	MOVQ DI, ret+48(FP)
	VZEROUPPER
	RET
