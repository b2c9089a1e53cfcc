#include "go_asm.h"
#include "textflag.h"

// Go's assembler lacks these two. Their operands are register numbers, on four 32-bit lanes.
#define MLA(m, n, d) WORD $(0x4ea09400 | (m)<<16 | (n)<<5 | (d))  // d += n * m
#define CMGT(m, n, d) WORD $(0x4ea03400 | (m)<<16 | (n)<<5 | (d)) // d = n > m

// DOT adds to register number sum the normal times the packed cells in g.
#define DOT(g, sum) \
	VAND  V22.B16, g.B16, V6.B16  \
	MLA(16, 6, sum)               \
	VUSHR $3, g.S4, V6.S4         \
	VAND  V22.B16, V6.B16, V6.B16 \
	MLA(18, 6, sum)               \
	VUSHR $6, g.S4, V6.S4         \
	VAND  V22.B16, V6.B16, V6.B16 \
	MLA(19, 6, sum)               \
	VSHL  $17, g.S4, V6.S4        \
	VUSHR $26, V6.S4, V6.S4       \
	MLA(17, 6, sum)

// PACK stores a box, and keeps it if its lane of V4 holds 8.
#define PACK(lane, offset) \
	MOVD offset(R1), R5 \
	VMOV V4.S[lane], R6 \
	MOVD R5, (R0)       \
	ADD  R6, R0

// func keepVector(dst, src *hyper.Box, n int, t *vectorTerms, level int32) int
TEXT ·keepVector(SB), NOSPLIT, $0-48
	MOVD dst+0(FP), R0
	MOVD src+8(FP), R1
	MOVD n+16(FP), R2
	MOVD t+24(FP), R3
	MOVW level+32(FP), R4

	VDUP  R4, V7.S4
	ADD   $vectorTerms_normal, R3, R4
	VLD4R (R4), [V16.S4, V17.S4, V18.S4, V19.S4]
	ADD   $vectorTerms_axisLow, R3, R4
	VLD1  (R4), [V20.S4]
	ADD   $vectorTerms_axisHigh, R3, R4
	VLD1  (R4), [V21.S4]
	MOVD  $7, R4
	VDUP  R4, V22.S4
	MOVWU vectorTerms_rising(R3), R4
	VDUP  R4, V23.S4
	MOVD  $0x04040404, R4
	VDUP  R4, V24.S4
	MOVD  $0x03020100, R4
	VDUP  R4, V25.S4
	MOVD  $8, R4
	VDUP  R4, V26.S4                             // 8 in the lanes that have not been seen yet

four:
	VLD2  (R1), [V0.S4, V1.S4]     // V0 holds the low words: First, Last and the axis
	VUSHR $30, V0.S4, V6.S4
	VMOV  V25.B16, V3.B16
	MLA(24, 6, 3)
	VTBL  V3.B16, [V20.B16], V4.B16
	VTBL  V3.B16, [V21.B16], V5.B16
	VUSHR $15, V0.S4, V3.S4
	VEOR  V0.B16, V3.B16, V6.B16
	VAND  V23.B16, V6.B16, V6.B16
	VEOR  V6.B16, V3.B16, V3.B16   // the cell that is lowest along the normal
	VEOR  V6.B16, V0.B16, V2.B16   // and the highest
	DOT(V3, 4)
	DOT(V2, 5)
	CMGT(7, 4, 4)
	CMGT(7, 5, 5)
	VEOR  V5.B16, V4.B16, V4.B16   // low <= high, so they differ only when low <= level < high
	VAND  V26.B16, V4.B16, V4.B16
	PACK(0, 0)
	PACK(1, 8)
	PACK(2, 16)
	PACK(3, 24)
	ADD   $32, R1
	SUB   $4, R2
	CMP   $4, R2
	BGE   four

	// Step back so that the last four end at the end, and ignore the lanes that were seen.
	CBZ  R2, done
	VEOR V6.B16, V6.B16, V6.B16

back:
	SUB  $8, R1
	VEXT $12, V26.B16, V6.B16, V26.B16
	ADD  $1, R2
	CMP  $4, R2
	BLT  back
	B    four

done:
	MOVD dst+0(FP), R1
	SUB  R1, R0
	LSR  $3, R0
	MOVD R0, ret+40(FP)
	RET
