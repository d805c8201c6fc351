//go:build neon

package main

import (
	"encoding/binary"
	"fmt"
	"log"
	"slices"
	"strconv"
	"strings"
)

// avo has no arm64, so this file does its job for one function. General registers are chosen
// by hand. Vector registers are handed out here, and must be enough: nothing is ever spilled.

// A register holds a vector from the first line that mentions it to the last.
type register struct {
	width       int       // the bits that each box takes
	alias       *register // the register that stands in for this one, to save a copy
	first, last int
	number      int
}

func (r *register) resolve() *register {
	if r.alias != nil {
		return r.alias.resolve()
	}
	return r
}

// An instruction names its vectors {d}, {n} and {m}, as Arm's manual does. If Go's assembler
// lacks it, it has the manual's syntax, and its encoding with 0 for each register.
type instruction struct {
	syntax   string
	encoding uint32
}

type label string

type line struct {
	instruction
	vectors       []vector // d, n and m, or as many as it has
	starts, jumps label
}

// These hold the function being generated.
var (
	lines     []line
	constants []byte
)

const constantsRegister = "R0"

func write(in instruction, vectors ...vector) {
	lines = append(lines, line{instruction: in, vectors: vectors})
}

func goSyntax(format string, args ...any) instruction {
	return instruction{syntax: fmt.Sprintf(format, args...)}
}

func scalar(format string, args ...any) { write(goSyntax(format, args...)) }
func comment(text string)               { scalar("// %s", text) }
func mark(here label)                   { lines = append(lines, line{starts: here}) }
func jump(to label)                     { branch("B", to) }

// branch takes all of a jump but its label.
func branch(test string, to label) {
	lines = append(lines, line{instruction: goSyntax("%s %s", test, to), jumps: to})
}

// An address is a place in memory.
type address struct {
	base   string
	offset int
	width  int // of the vector there
}

func (a address) String() string { return fmt.Sprintf("%d(%s)", a.offset, a.base) }

// constant returns the address of size bytes, given one by one.
func constant(size int, value func(i int) int) address {
	data := make([]byte, (size+vectorSize-1)/vectorSize*vectorSize)
	for i := range size {
		data[i] = byte(value(i))
	}
	offset := 0
	for offset < len(constants) && !strings.HasPrefix(string(constants[offset:]), string(data)) {
		offset += vectorSize
	}
	if offset == len(constants) {
		constants = append(constants, data...)
	}
	return address{constantsRegister, offset, countWidth}
}

// lifetimes returns the registers in the order of their first mention.
func lifetimes() (all []*register) {
	for i, l := range lines {
		for _, v := range l.vectors {
			r := v.resolve()
			if !slices.Contains(all, r) {
				all, r.first = append(all, r), i
			}
			r.last = i
		}
	}
	// What a loop takes from outside, it needs again on its next turn.
	for end, l := range lines {
		start := slices.IndexFunc(lines[:end], func(s line) bool { return l.jumps != "" && s.starts == l.jumps })
		for _, r := range all {
			if r.first < start && start < r.last {
				r.last = max(r.last, end)
			}
		}
	}
	return all
}

func allocate() {
	var busyUntil [32]int
	for _, r := range lifetimes() {
		// An instruction reads before it writes, so its result may replace an input.
		r.number = slices.IndexFunc(busyUntil[:], func(last int) bool { return last <= r.first })
		if r.number < 0 {
			log.Fatalf("no register is free for %q", lines[r.first].syntax)
		}
		busyUntil[r.number] = max(r.last, r.first+1) // two results of one instruction must differ
	}
}

func (l line) String() string {
	if l.starts != "" {
		return fmt.Sprintf("\n%s:", l.starts)
	}
	text, word := l.syntax, l.encoding
	for i, v := range l.vectors {
		number := v.resolve().number
		text = strings.ReplaceAll(text, [...]string{"{d}", "{n}", "{m}"}[i], strconv.Itoa(number))
		word |= uint32(number) << [...]int{0, 5, 16}[i]
	}
	if l.encoding != 0 {
		text = fmt.Sprintf("WORD $0x%08x // %s", word, text)
	}
	return "\t" + text
}

// assembly returns the text of the function, and then that of its constants.
func assembly() string {
	allocate()
	var text strings.Builder
	for _, l := range lines {
		fmt.Fprintln(&text, l)
	}
	fmt.Fprintln(&text)
	for i := 0; i < len(constants); i += 8 {
		fmt.Fprintf(&text, "DATA constants<>+%d(SB)/8, $0x%016x\n", i, binary.LittleEndian.Uint64(constants[i:]))
	}
	fmt.Fprintf(&text, "GLOBL constants<>(SB), RODATA|NOPTR, $%d\n", len(constants))
	return text.String()
}
