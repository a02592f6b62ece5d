// The loops of vector.go, eight units at a time. A vector is 256 bytes, and fills Y0 to Y7.

#include "textflag.h"

// EACH runs a step on every eighth of a vector, given its offset and its register.
#define EACH(step) step(0, Y0); step(32, Y1); step(64, Y2); step(96, Y3); step(128, Y4); step(160, Y5); step(192, Y6); step(224, Y7)

#define LOAD(at, y) VMOVUPS at(DI), y
#define STORE(at, y) VMOVUPS y, at(DI)

// NEXT_ROW points AX at the next chosen row, and fills Y8 with its scale.
#define NEXT_ROW MOVWQZX (BX), AX; SHLQ $8, AX; ADDQ SI, AX; VBROADCASTSS (DX), Y8; ADDQ $2, BX; ADDQ $4, DX

#define ADD_ROW(at, y) VMULPS at(AX), Y8, Y9; VADDPS Y9, y, y
#define ADD_TO_ROW(at, y) VMULPS y, Y8, Y9; VADDPS at(AX), Y9, Y9; VMOVUPS Y9, at(AX)
#define ADD_PRODUCT(at, y) VMULPS at(SI), y, y; VADDPS y, Y8, Y8

// Predicate 1 is "less than", and Y8 holds zeros.
#define KEEP_ACTIVE(at, y) VCMPPS $1, at(SI), Y8, y; VANDPS at(DI), y, y

// func addRowsAVX(v, rows *vector, chosen []uint16, scales []float32)
TEXT ·addRowsAVX(SB), NOSPLIT, $0-64
	MOVQ v+0(FP), DI
	MOVQ rows+8(FP), SI
	MOVQ chosen_base+16(FP), BX
	MOVQ chosen_len+24(FP), CX
	MOVQ scales_base+40(FP), DX
	EACH(LOAD)
	JMP  more

row:
	NEXT_ROW
	EACH(ADD_ROW)

more:
	DECQ CX
	JGE  row
	EACH(STORE)
	VZEROUPPER
	RET

// func addToRowsAVX(v, rows *vector, chosen []uint16, scales []float32)
TEXT ·addToRowsAVX(SB), NOSPLIT, $0-64
	MOVQ v+0(FP), DI
	MOVQ rows+8(FP), SI
	MOVQ chosen_base+16(FP), BX
	MOVQ chosen_len+24(FP), CX
	MOVQ scales_base+40(FP), DX
	EACH(LOAD)
	JMP  more

row:
	NEXT_ROW
	EACH(ADD_TO_ROW)

more:
	DECQ CX
	JGE  row
	VZEROUPPER
	RET

// func dotAVX(v, other *vector) float32
TEXT ·dotAVX(SB), NOSPLIT, $0-20
	MOVQ         v+0(FP), DI
	MOVQ         other+8(FP), SI
	VXORPS       Y8, Y8, Y8
	EACH(LOAD)
	EACH(ADD_PRODUCT)

	// Fold the eight sums in half three times.
	VEXTRACTF128 $1, Y8, X0
	VADDPS       X0, X8, X8
	VMOVHLPS     X8, X8, X0
	VADDPS       X0, X8, X8
	VMOVSHDUP    X8, X0
	VADDSS       X0, X8, X8
	VMOVSS       X8, ret+16(FP)
	VZEROUPPER
	RET

// func keepActiveAVX(v, layer *vector)
TEXT ·keepActiveAVX(SB), NOSPLIT, $0-16
	MOVQ   v+0(FP), DI
	MOVQ   layer+8(FP), SI
	VXORPS Y8, Y8, Y8
	EACH(KEEP_ACTIVE)
	EACH(STORE)
	VZEROUPPER
	RET
