// The loops of the vector routines. Past a list's end a pointer is nil or stale, which a prefetch ignores.

#define READ_VISIT_AHEAD(visit) \
	MOVQ       (const_readAhead*visit__size)(visit), SI \
	PREFETCHT0 (SI)

// In keepAVX2, CX is the head in hand and DX how many are left; DI is where the next box goes.
// R9 has a bit for each of the head's groups that is still to be tested, and R12 is where its boxes began.
// R10 and R11 are the bits and the group of a later head, whose groups are fetched meanwhile.

#define BEGIN_HEAD(rest) \
	MOVWLZX visit_met(CX), R9                                    \
	MOVWLZX (const_headsAhead*visit__size+visit_met)(CX), R10   \
	MOVQ    (const_headsAhead*visit__size+visit_group)(CX), R11 \
	MOVQ    DI, R12                                              \
	TESTL   R9, R9                                               \
	JZ      rest

// With no bit left, this fetches the first group again.
#define READ_GROUP_AHEAD \
	TZCNTL     R10, AX                      \
	BLSRL      R10, R10                     \
	ANDL       $15, AX                      \
	IMUL3L     $group__size, AX, AX         \
	PREFETCHT0 group__size(R11)(AX*1)

// NEXT_GROUP puts it in SI, and fetches where later boxes will go.
#define NEXT_GROUP \
	READ_GROUP_AHEAD              \
	PREFETCHT0 1024(DI)           \
	TZCNTL R9, SI                 \
	INCL   SI                     \
	IMUL3L $group__size, SI, SI   \
	ADDQ   visit_group(CX), SI

// END_HEAD fetches the rest of the later head's groups, and goes on to the next head if there is one.
#define END_HEAD(rest, done, head) \
	TESTL R10, R10           \
	JZ    done               \
	READ_GROUP_AHEAD         \
	JMP   rest               \
done:                        \
	MOVQ  DI, AX             \
	SUBQ  R12, AX            \
	SHRL  $3, AX             \
	MOVW  AX, visit_kept(CX) \
	ADDQ  $visit__size, CX   \
	DECQ  DX                 \
	JNZ   head
