//go:build !neon

package main

import (
	"encoding/binary"
	"fmt"
	"math/bits"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A vector is a register of 16-bit lanes: sixteen in the search, and 32 in the pool.
// Each operation below returns a new one.
type vector interface {
	reg.Register
	reg.Vec
}

type (
	place = operand.Op // a vector, or its address in memory
	label = operand.LabelRef
)

// These describe the function being generated.
var (
	vectorSize int  // in bytes
	hasAVX512  bool // always, if the vectors are wide
)

func wide() bool { return vectorSize == 64 }

func emit(instruction func(...operand.Op), operands ...operand.Op) vector {
	result := asm.YMM()
	if wide() {
		result = asm.ZMM()
	}
	instruction(append(operands, result)...)
	return result
}

// either emits the instruction that suits the processor: AVX-512 gave these new names.
func either(avx2 func(x, y, result operand.Op), avx512 func(...operand.Op), x, y place) vector {
	if hasAVX512 {
		return emit(avx512, x, y)
	}
	return emit(func(ops ...operand.Op) { avx2(ops[0], ops[1], ops[2]) }, x, y)
}

func and(a vector, b place) vector        { return either(asm.VPAND, asm.VPANDD, b, a) }
func or(a vector, b place) vector         { return either(asm.VPOR, asm.VPORD, b, a) }
func xor(a vector, b place) vector        { return either(asm.VPXOR, asm.VPXORD, b, a) }
func without(a place, b vector) vector    { return either(asm.VPANDN, asm.VPANDND, a, b) }
func add(a vector, b place) vector        { return emit(asm.VPADDW, b, a) }
func plus(a vector, b place) vector       { return emit(asm.VPADDUSW, b, a) } // stops at 0xffff
func sub(a vector, b place) vector        { return emit(asm.VPSUBW, b, a) }
func times(a vector, b place) vector      { return emit(asm.VPMULLW, b, a) }
func least(a vector, b place) vector      { return emit(asm.VPMINUW, b, a) }
func equal(a vector, b place) vector      { return emit(asm.VPCMPEQW, b, a) }
func greater(a vector, b place) vector    { return emit(asm.VPCMPGTW, b, a) }
func shiftLeft(a vector, n uint8) vector  { return emit(asm.VPSLLW, operand.U8(n), a) }
func shiftRight(a vector, n uint8) vector { return emit(asm.VPSRLW, operand.U8(n), a) }

// shuffle gives, for each byte of indexes, that byte of the same 16 bytes of a.
func shuffle(a vector, indexes place) vector { return emit(asm.VPSHUFB, indexes, a) }

// where gives a in the lanes where set is not empty, and 0 elsewhere.
func where(a, set vector) vector {
	result := asm.YMM()
	asm.VPSIGNW(set, a, result)
	return result
}

// narrow gives kept in the lanes where that is not empty, and a elsewhere. Kept is a without dropped.
func narrow(a, kept, dropped vector) vector { return without(a, where(dropped, kept)) }

// majority gives the digits that are in at least two of three sets.
func majority(a, b, c vector) vector { return or(and(a, b), and(or(a, b), c)) }

// orInto overwrites a vector that a loop carries round.
func orInto(a, b, to vector) { asm.VPOR(a, b, to) }

// dropLowest takes the lowest digit out of each set.
func dropLowest(sets vector) vector { return and(sets, add(sets, everyLane(0xffff))) }

// load gives the vector in a place, which is memory or a register of its own.
func load(from place) vector {
	if v, ok := from.(vector); ok {
		return v
	}
	return emit(move, from)
}

// store puts v in a place. If that is a register, v is computed there to begin with, so
// the old contents must not be needed after v is made.
func store(v vector, to place) {
	if register, ok := to.(vector); ok {
		aliases[v.ID()] = register
	} else {
		move(v, to)
	}
}

func move(ops ...operand.Op) {
	if hasAVX512 {
		asm.VMOVDQU64(ops...)
	} else {
		asm.VMOVDQU(ops[0], ops[1])
	}
}

// otherStacks gives each box the values of the two other boxes in its band.
func otherStacks(v vector) (vector, vector) {
	turn := func(by int) vector {
		return shuffle(v, bytes(func(i int) int { return i&8 + (i/2%4+by)%3*2 + i&1 }))
	}
	return turn(1), turn(2)
}

// otherBands gives each box the values of the two other boxes in its stack. From
// bands 0 1 2 0 it makes 1 0 0 2, which needs no move between halves, and 2 2 1 1.
func otherBands(v vector) (vector, vector) {
	return emit(asm.VPSHUFD, operand.U8(0b01_00_11_10), v), emit(asm.VPERMQ, operand.U8(0b01_01_10_10), v)
}

func comment(text string) { asm.Comment(text) }
func mark(here label)     { asm.Label(string(here)) }
func jump(to label)       { asm.JMP(to) }

func jumpIfZero(v vector, to label)     { asm.VPTEST(v, v); asm.JZ(to) }
func jumpUnlessZero(v vector, to label) { asm.VPTEST(v, v); asm.JNZ(to) }

// jumpIfFull jumps if every set has all the digits.
func jumpIfFull(sets vector, to label) { asm.VPTEST(everyLane(allDigits), sets); asm.JCS(to) }

func everyLane(value int) operand.Mem { return lanes(func(int) int { return value }) }

// everyCount is everyLane for a number, since other processors hold numbers and sets differently.
func everyCount(n int) operand.Mem { return everyLane(n) }

func lanes(value func(lane int) int) operand.Mem {
	return bytes(func(i int) int { return value(i/2) >> (i % 2 * 8) })
}

var constants = map[string]operand.Mem{}

// bytes returns a constant vector, given byte by byte.
func bytes(value func(i int) int) operand.Mem {
	data := make([]byte, vectorSize)
	for i := range data {
		data[i] = byte(value(i))
	}
	key := string(data)
	if _, ok := constants[key]; !ok {
		constants[key] = asm.GLOBL(fmt.Sprint("constant", len(constants)), asm.RODATA|asm.NOPTR)
		for i := 0; i < vectorSize; i += 8 {
			asm.DATA(i, operand.U64(binary.LittleEndian.Uint64(data[i:])))
		}
	}
	return constants[key]
}

// table returns a vector in which shuffle can look up the bytes from 0 to 15.
func table(entry func(index int) int) vector {
	return load(bytes(func(i int) int { return entry(i % 16) }))
}

// lookUp replaces each byte of indexes by its entry in a table.
func lookUp(indexes vector, entry func(index int) int) vector { return shuffle(table(entry), indexes) }

func sizeCounter() func(sets vector) vector { return digitCounter(1) }

// digitCounter returns a function that gives the size of each set times scale, a power of
// two up to 1024.
func digitCounter(scale int) func(sets vector) vector {
	inTable := min(scale, 16)
	counts := table(func(nibble int) int { return inTable * bits.OnesCount(uint(nibble)) })
	return func(sets vector) vector {
		halves := emit(asm.VPADDB, shuffle(counts, and(sets, everyLane(0x10f))), shuffle(counts, shiftRight(sets, 4)))
		return emit(asm.VPMADDUBSW, everyLane(0x0101*scale/inTable), halves)
	}
}

func candidatesOf(digit int) int {
	if digit == 0 {
		return allDigits
	}
	return 1 << (digit - 1)
}

// digitOf turns a set of one digit into that digit, in the low byte of the lane.
func digitOf(single vector) vector {
	const deBruijn = 0x09af // each shift of it starts with a different four bits
	digits := map[int]int{}
	for d := 1; d <= 9; d++ {
		digits[candidatesOf(d)*deBruijn>>12&15] = d
	}
	return lookUp(shiftRight(times(single, everyLane(deBruijn)), 12), func(hash int) int { return digits[hash] })
}
