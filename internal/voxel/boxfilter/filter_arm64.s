#include "go_asm.h"
#include "textflag.h"

// Go's assembler lacks these. Their operands are register numbers, on four 32-bit lanes.
#define MLA(m, n, d) WORD $(0x4ea09400 | (m)<<16 | (n)<<5 | (d))  // d += n * m
#define CMGT(m, n, d) WORD $(0x4ea03400 | (m)<<16 | (n)<<5 | (d)) // d = n > m
#define BIC3(m, n, d) WORD $(0x4e601c00 | (m)<<16 | (n)<<5 | (d)) // d = n &^ m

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

// FOUR leaves all ones in each lane of register number met whose box in g is met. V3 is the cell that is lowest
// along the normal, and V2 the highest.
#define FOUR(g, met) \
	VUSHR $30, g.S4, V6.S4          \
	VMOV  V25.B16, V3.B16           \
	MLA(24, 6, 3)                   \
	VTBL  V3.B16, [V20.B16], V4.B16 \
	VTBL  V3.B16, [V21.B16], V5.B16 \
	VUSHR $15, g.S4, V3.S4          \
	VEOR  g.B16, V3.B16, V6.B16     \
	VAND  V23.B16, V6.B16, V6.B16   \
	VEOR  V6.B16, V3.B16, V3.B16    \
	VEOR  V6.B16, g.B16, V2.B16     \
	DOT(V3, 4)                      \
	DOT(V2, 5)                      \
	CMGT(7, 4, 4)                   \
	CMGT(7, 5, 5)                   \
	BIC3(4, 5, met)

// func markNEON(visits *visit, n int, r *reach)
TEXT ·markNEON(SB), NOSPLIT, $0-24
	MOVD visits+0(FP), R0
	MOVD n+8(FP), R2
	MOVD r+16(FP), R3

	ADD   $reach_normal, R3, R4
	VLD4R (R4), [V16.S4, V17.S4, V18.S4, V19.S4]
	ADD   $reach_axisLow, R3, R4
	VLD1  (R4), [V20.S4]
	ADD   $reach_axisHigh, R3, R4
	VLD1  (R4), [V21.S4]
	MOVD  $7, R4
	VDUP  R4, V22.S4
	MOVWU reach_rising(R3), R4
	VDUP  R4, V23.S4

	// These make an axis into the four byte indices of its term.
	MOVD $0x04040404, R4
	VDUP R4, V24.S4
	MOVD $0x03020100, R4
	VDUP R4, V25.S4

	// Each shape's bit, in 16-bit lanes.
	VMOVQ $0x0008000400020001, $0x0080004000200010, V26
	VSHL  $8, V26.H8, V31.H8

	// A group has no fourth four.
	VEOR V30.B16, V30.B16, V30.B16

next:
	// Past the list's end this is nil or stale, which a prefetch ignores.
	MOVD  (const_readAhead*visit__size)(R0), R1
	PRFM  (R1), PLDL1KEEP
	MOVD  visit_group(R0), R1
	MOVW  visit_level(R0), R4
	VDUP  R4, V7.S4
	VLD1  (R1), [V8.S4, V9.S4, V10.S4]
	FOUR(V8, 27)
	FOUR(V9, 28)
	FOUR(V10, 29)
	VUZP1 V28.H8, V27.H8, V5.H8
	VUZP1 V30.H8, V29.H8, V6.H8
	VAND  V26.B16, V5.B16, V5.B16
	VAND  V31.B16, V6.B16, V6.B16
	VORR  V5.B16, V6.B16, V6.B16
	VADDV V6.H8, V6
	VMOV  V6.H[0], R4
	MOVH  R4, visit_met(R0)
	ADD   $visit__size, R0
	SUBS  $1, R2
	BNE   next
	RET
