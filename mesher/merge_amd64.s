#include "go_asm.h"
#include "textflag.h"

// A register holds a word of each column of a row. merge_amd64.go says what the words are.

// These are truth tables for VPTERNLOGQ c, b, a.
#define ALL $0x80         // a & b & c
#define IF_EQUAL $0x90    // a &^ (b ^ c)
#define CHOOSE $0xd8      // b where c is set, and otherwise a
#define AND_XOR $0x6a     // a & b ^ c

#define SOURCE_ROW (8*const_wide)
#define REACH(i) (row_reach+64*(i))

// BACK gives each column the word of the one n before it along x, or 0.
#define BACK(n, from, to) VALIGNQ $(8-n), Z31, from, to

// func startAVX512(rows *row, faces, likeY, likeX *uint64)
TEXT ·startAVX512(SB), NOSPLIT, $0-32
	MOVQ   rows+0(FP), DI
	MOVQ   faces+8(FP), SI
	MOVQ   likeY+16(FP), R8
	MOVQ   likeX+24(FP), R9
	VPXORQ Z31, Z31, Z31
	XORL   CX, CX

next:
	VMOVDQU64  (SI)(CX*1), Z16
	VPSRLQ     $1, Z16, Z18
	VPTERNLOGQ ALL, (R8)(CX*1), Z16, Z18 // rises
	VPADDQ     Z18, Z18, Z17
	VPANDNQ    Z16, Z17, Z17             // starts
	VPANDNQ    Z16, Z18, Z16             // ends
	VMOVDQU64  Z17, row_starts(DI)
	VMOVDQU64  Z18, row_rises(DI)

	BACK(1, Z17, Z19)
	BACK(1, Z18, Z20)
	BACK(1, Z16, Z21)
	VPANDQ     Z17, Z19, Z19
	VPANDQ     Z18, Z20, Z20
	VPADDQ     Z20, Z19, Z19        // from a start that two share, the carry runs up for as long as both rise
	VPTERNLOGQ ALL, Z16, Z21, Z19
	VPANDQ     (R9)(CX*1), Z19, Z19 // joined
	VALIGNQ    $1, Z19, Z31, Z20
	VPANDNQ    Z16, Z20, Z16
	VMOVDQU64  Z16, row_ends(DI)

	// Z20 and Z21 get the pieces that reach back two columns and four. What is left over is read that far back.
	BACK(1, Z19, Z20)
	VPANDQ     Z19, Z20, Z20
	BACK(2, Z20, Z21)
	VPANDQ     Z20, Z21, Z21
	BACK(2, Z19, Z22)
	VPTERNLOGQ CHOOSE, Z20, Z22, Z19
	BACK(4, Z19, Z22)
	VPTERNLOGQ CHOOSE, Z21, Z22, Z19
	BACK(4, Z20, Z22)
	VPTERNLOGQ CHOOSE, Z21, Z22, Z20
	VMOVDQU64  Z19, REACH(0)(DI)
	VMOVDQU64  Z20, REACH(1)(DI)
	VMOVDQU64  Z21, REACH(2)(DI)

	ADDQ $row__size, DI
	ADDQ $SOURCE_ROW, CX
	CMPQ CX, $(const_side*SOURCE_ROW)
	JL   next
	RET

// MATCH keeps the pieces in Z16 that have the same digit of their reach as the ones before.
#define MATCH(i) \
	VMOVDQU64  REACH(i)(DI), Z17 \
	VPTERNLOGQ IF_EQUAL, REACH(i)(SI), Z17, Z16

// COUNT sets a digit of the reach along the axis in hand, and leaves the carry in Z17.
#define COUNT(i) \
	VMOVDQU64  REACH(i)(SI)(BX*1), Z18 \
	VPTERNLOGQ AND_XOR, Z17, Z16, Z18  \
	VMOVDQU64  Z18, REACH(i)(DI)(BX*1) \
	VPANDNQ    Z17, Z18, Z17

// func joinAVX512(rows, before *row, like *uint64, done int)
TEXT ·joinAVX512(SB), NOSPLIT, $0-32
	MOVQ   rows+0(FP), DI
	MOVQ   before+8(FP), SI
	MOVQ   like+16(FP), R8
	MOVQ   done+24(FP), DX
	IMUL3Q $(64*const_digits), DX, BX
	MOVL   $const_side, CX

next:
	VMOVDQU64  row_starts(DI), Z16
	VMOVDQU64  row_rises(DI), Z17
	VMOVDQU64  row_ends(SI), Z19
	VPANDQ     row_starts(SI), Z16, Z16
	VPANDQ     row_rises(SI), Z17, Z17
	VPADDQ     Z17, Z16, Z16
	VPTERNLOGQ ALL, row_ends(DI), Z19, Z16
	VPANDQ     (R8), Z16, Z16
	MATCH(0)
	MATCH(1)
	MATCH(2)
	CMPQ       DX, $1
	JEQ        matched
	MATCH(3)
	MATCH(4)
	MATCH(5)

matched:
	VPANDNQ   Z19, Z16, Z19
	VMOVDQU64 Z19, row_ends(SI)
	VMOVDQA64 Z16, Z17
	COUNT(0)
	COUNT(1)
	COUNT(2)
	ADDQ      $row__size, DI
	ADDQ      $row__size, SI
	ADDQ      $SOURCE_ROW, R8
	DECL      CX
	JNZ       next
	RET

// numbers has each column's x.
DATA  numbers<>+0(SB)/8, $0x0706050403020100
GLOBL numbers<>(SB), RODATA|NOPTR, $8

// PENDING shifts into BX whether row z has any piece.
#define PENDING(z) \
	VMOVDQU64 (z*row__size+row_ends)(R8), Z16 \
	VPTESTMQ  Z16, Z16, K1                    \
	KMOVB     K1, AX                          \
	NEGL      AX                              \
	ADCL      BX, BX

// DIGIT shifts into Z20 a digit of the reach of the pieces in Z17.
#define DIGIT(i) \
	VPTESTMQ REACH(i)(SI), Z17, K2 \
	VPADDQ   Z20, Z20, Z20         \
	VPSUBQ   Z31, Z20, K2, Z20

// func takeAVX512(dst *hyper.Box, rows *row, corner hyper.Box) int
TEXT ·takeAVX512(SB), NOSPLIT, $0-32
	MOVQ dst+0(FP), DI
	MOVQ rows+8(FP), R8
	XORL BX, BX
	PENDING(7)
	PENDING(6)
	PENDING(5)
	PENDING(4)
	PENDING(3)
	PENDING(2)
	PENDING(1)
	PENDING(0)

	XORL  CX, CX // how many are written
	TESTL BX, BX
	JZ    done

	// Z30 has the box of each column's highest cell in the first row.
	MOVQ         corner+16(FP), AX
	ADDQ         $(63<<9|63<<24), AX
	VPBROADCASTQ AX, Z30
	VPMOVZXBQ    numbers<>(SB), Z16
	VPADDQ       Z16, Z30, Z30
	VPSLLQ       $15, Z16, Z16
	VPADDQ       Z16, Z30, Z30
	VPTERNLOGQ   $0xff, Z31, Z31, Z31 // -1

next:
	TZCNTL    BX, DX
	IMUL3Q    $row__size, DX, SI
	ADDQ      R8, SI
	VMOVDQU64 row_ends(SI), Z16
	VPADDQ    Z31, Z16, Z18
	VPANDQ    Z16, Z18, Z19
	VMOVDQU64 Z19, row_ends(SI)

	// A row that has more gets a bit for the next round, a byte higher.
	VPTESTMQ Z19, Z19, K3
	BLSIL    BX, AX
	BLSRL    BX, BX
	SHLL     $8, AX
	ORL      BX, AX
	KORTESTB K3, K3
	CMOVLNE  AX, BX
	MOVL     BX, AX
	SHRL     $8, AX
	TESTB    BL, BL
	CMOVLEQ  AX, BX

	VPTESTMQ Z16, Z16, K1
	VPANDNQ  Z16, Z18, Z17             // each column's lowest end
	VPXORQ   Z16, Z18, Z18
	VPANDQ   row_starts(SI), Z18, Z18
	VPXORQ   Z20, Z20, Z20
	DIGIT(8)
	DIGIT(7)
	DIGIT(6)
	DIGIT(5)
	DIGIT(4)
	DIGIT(3)
	DIGIT(2)
	DIGIT(1)
	DIGIT(0)
	VPLZCNTQ Z17, Z17
	VPLZCNTQ Z18, Z18
	VPSLLQ   $24, Z17, Z17
	VPSLLQ   $9, Z18, Z18
	VPTERNLOGQ $0xfe, Z17, Z18, Z20

	IMUL3Q       $(const_side*const_bothCells), DX, DX
	VPBROADCASTQ DX, Z16
	VPADDQ       Z30, Z16, Z16
	VPSUBQ       Z20, Z16, Z16
	VPCOMPRESSQ  Z16, K1, Z16
	VMOVDQU64    Z16, (DI)(CX*8)
	KMOVB        K1, AX
	POPCNTL      AX, AX
	ADDQ         AX, CX
	TESTL        BX, BX
	JNZ          next

done:
	MOVQ CX, ret+24(FP)
	RET
