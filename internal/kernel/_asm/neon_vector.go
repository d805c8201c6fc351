//go:build neon

package main

// A vector is a register of four 32-bit words, one for each band and a fourth that repeats
// the first. A word has a field for each of the band's three boxes:
//
//	a set of digits  ten bits: nine for the digits, and a guard that catches a carry
//	a count          a byte, so that it is lane 4*band+stack of sixteen
//
// So a whole board fits in nine registers, and logic takes as few instructions as in AVX2.
// The bits above the third field mean nothing. Each operation returns a new vector, unless
// it says that it overwrites one.
type vector = *register

const (
	vectorSize = 16
	setWidth   = 10
	countWidth = 8
	eachSet    = 1 | 1<<setWidth | 1<<(2*setWidth)
	guard      = allDigits + 1
)

// A place is a vector, or its address in memory.
type place interface{ load() vector }

func (r *register) load() vector { return r }

func (a address) load() vector {
	v := &register{width: a.width}
	write(goSyntax("FMOVQ %v, F{d}", a), v)
	return v
}

func load(from place) vector { return from.load() }

// store puts v in a place. If that is a register, v is computed there to begin with, so
// the old contents must not be needed after v is made.
func store(v vector, to place) {
	if to, ok := to.(address); ok {
		write(goSyntax("FMOVQ F{d}, %v", to), v)
		return
	}
	if r := load(to).resolve(); r != v.resolve() {
		v.resolve().alias = r
	}
}

func move(from, to vector) { write(goSyntax("VMOV V{n}.B16, V{d}.B16"), to, from) }

// The instructions that Go's assembler lacks. All are in every arm64.
var (
	bitClear      = instruction{"bic v{d}.16b, v{n}.16b, v{m}.16b", 0x4e601c00}
	compareHigher = instruction{"cmhi v{d}.16b, v{n}.16b, v{m}.16b", 0x6e203400}
	addSaturating = instruction{"uqadd v{d}.16b, v{n}.16b, v{m}.16b", 0x6e200c00}
	multiplyHigh  = instruction{"sqdmulh v{d}.4s, v{n}.4s, v{m}.4s", 0x4ea0b400}
	shiftByWords  = instruction{"ushl v{d}.4s, v{n}.4s, v{m}.4s", 0x6ea04400}
	largerOfPairs = instruction{"umaxp v{d}.4s, v{n}.4s, v{m}.4s", 0x6ea0a400}
	leastOfHalves = instruction{"uminv h{d}, v{n}.8h", 0x6e71a800}
)

// on gives an instruction of three vectors, all taken as lanes of one size.
func on(lanes, name string) instruction {
	return goSyntax("%s V{m}.%s, V{n}.%[2]s, V{d}.%[2]s", name, lanes)
}

func shiftWords(name string, by int) instruction {
	return goSyntax("%s $%d, V{n}.S4, V{d}.S4", name, by)
}

// emit returns the result of an instruction, which has the fields of its first input.
func emit(in instruction, inputs ...place) vector {
	vectors := []vector{new(register)}
	for _, input := range inputs {
		vectors = append(vectors, load(input))
	}
	vectors[0].width = vectors[1].width
	write(in, vectors...)
	return vectors[0]
}

// overwrite is emit for an instruction whose result replaces its first input.
func overwrite(in instruction, vectors ...vector) vector {
	write(in, vectors...)
	return vectors[0]
}

func and(a vector, b place) vector     { return emit(on("B16", "VAND"), a, b) }
func or(a vector, b place) vector      { return emit(on("B16", "VORR"), a, b) }
func xor(a vector, b place) vector     { return emit(on("B16", "VEOR"), a, b) }
func without(a place, b vector) vector { return emit(bitClear, a, b) }
func orInto(a, b, to vector)           { store(or(a, b), to) }

// majority gives the digits that are in at least two of three sets: where two differ, the third decides.
func majority(a, b, c vector) vector { return overwrite(on("B16", "VBSL"), xor(a, b), c, a) }

// These work on counts.
func add(a vector, b place) vector     { return emit(on("B16", "VADD"), a, b) }
func plus(a vector, b place) vector    { return emit(addSaturating, a, b) } // stops at 0xff
func sub(a vector, b place) vector     { return emit(on("B16", "VSUB"), a, b) }
func greater(a vector, b place) vector { return emit(compareHigher, a, b) }
func shiftLeft(a vector, n int) vector { return emit(goSyntax("VSHL $%d, V{n}.B16, V{d}.B16", n), a) }

// shuffle gives, for each byte of indexes, that byte of a.
func shuffle(a vector, indexes place) vector {
	return emit(goSyntax("VTBL V{m}.B16, [V{n}.B16], V{d}.B16"), a, indexes)
}

// resident holds the constants that a sweep needs, which stay in registers.
var resident struct{ digits, guards, spreader, farBands vector }

func loadResidents() {
	resident.digits, resident.guards = load(everyLane(allDigits)), load(everyLane(guard))
	resident.spreader = load(words(func(int) int { return allDigits << 31 / guard }))
	resident.farBands = load(bytes(func(i int) int { return (2-i/8)*4 + i%4 }))
}

// lessOne subtracts one from each set and adds its guard, so that no field borrows from the
// next. The guard is then there unless the set was empty.
func lessOne(sets vector) vector { return emit(on("S4", "VADD"), sets, resident.digits) }

// spread gives all the digits to each field that has its guard: it multiplies 512 by 511/512.
func spread(v vector) vector { return emit(multiplyHigh, and(v, resident.guards), resident.spreader) }

// where gives a in the fields where set is not empty, and 0 elsewhere.
func where(a, set vector) vector { return and(a, spread(lessOne(set))) }

// narrow overwrites a with kept, in the fields where that is not empty.
func narrow(a, kept, _ vector) vector {
	return overwrite(on("B16", "VBIT"), a, kept, spread(lessOne(kept)))
}

// dropLowest takes the lowest digit out of each set.
func dropLowest(sets vector) vector { return and(sets, lessOne(sets)) }

// sizeCounter returns a function that counts the bits of each set. Set i begins in byte i
// of its word and ends in the next.
func sizeCounter() func(sets vector) vector {
	beginnings := load(words(func(int) int { return 0xf0_fc_ff }))
	countBits := goSyntax("VCNT V{n}.B16, V{d}.B16")
	return func(sets vector) vector {
		sizes := emit(countBits, and(sets, beginnings))
		sizes.width = countWidth
		return overwrite(shiftWords("VUSRA", countWidth), sizes, emit(countBits, without(sets, beginnings)))
	}
}

// otherStacks gives each box the values of the two other boxes in its band.
func otherStacks(v vector) (vector, vector) {
	turn := func(by int) vector {
		return overwrite(shiftWords("VSLI", (3-by)*v.width), emit(shiftWords("VUSHR", by*v.width), v), v)
	}
	return turn(1), turn(2)
}

// otherBands gives each box the values of the two other boxes in its stack. From
// bands 0 1 2 0 it makes 1 0 0 2 and 2 2 1 1.
func otherBands(v vector) (vector, vector) {
	return emit(goSyntax("VREV64 V{n}.S4, V{d}.S4"), v), shuffle(v, resident.farBands)
}

func jumpIfZero(v vector, to label)     { branch("CBZ "+summary(v)+",", to) }
func jumpUnlessZero(v vector, to label) { branch("CBNZ "+summary(v)+",", to) }

// jumpIfFull jumps if every set has all the digits.
func jumpIfFull(sets vector, to label) { jumpIfZero(without(resident.digits, sets), to) }

// summary returns a general register that is zero if all of v's fields are.
func summary(v vector) string {
	if v.width == countWidth { // unlike a board's sets, counts have rubbish above the third field
		v = emit(shiftWords("VSHL", countWidth), v)
	}
	write(goSyntax("FMOVD F{d}, %s", scratch), emit(largerOfPairs, v, v))
	return scratch
}

// everyLane gives each box the same set.
func everyLane(set int) address {
	return words(func(int) int { return set % (1 << setWidth) * eachSet })
}

func everyCount(n int) address { return bytes(func(int) int { return n }) }

// words returns a constant vector of sets, given band by band.
func words(value func(band int) int) address {
	a := bytes(func(i int) int { return value(i/4%3) >> (i % 4 * 8) })
	a.width = setWidth
	return a
}

// bytes returns a constant vector of counts, given byte by byte.
func bytes(value func(i int) int) address { return constant(vectorSize, value) }
