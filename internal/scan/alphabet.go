package scan

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// An alphabet says how one grid writes its digits.
type alphabet struct {
	size     int
	blanks   blanks
	letters  uint8 // the value of A, or 0 if there are no letters
	fromZero uint8 // 1 if 0 is a digit, so that each stands for the next
	xIsDigit bool
	isLower  bool // its letters are in lower case
}

// alphabetOf tells numbers, 1-9A-P, A-Y and 0-9A-F apart.
func alphabetOf(cells []cell, size int) alphabet {
	a := alphabet{size: size}
	var kinds [wordCell + 1]int
	zeros, xs, rare := 0, 0, 0
	for _, c := range cells {
		a.blanks |= c.blank
		kinds[c.kind]++
		switch {
		case c.blank == zeroBlank:
			zeros++
		case c.kind == blankCell && c.value > 0:
			xs++
		case c.blank&rareBlanks != 0:
			rare++
		case c.kind == letterCell:
			a.isLower = c.text != strings.ToUpper(c.text)
		}
	}
	if kinds[emptyCell] > 0 || rare == 1 { // One ? or + in a full grid is a slip, as it is among empty fields.
		a.blanks |= emptyBlank
	}
	if size <= 9 {
		return a
	}
	if kinds[letterCell] > kinds[numberCell] {
		if a.letters = 10; kinds[digitCell] < kinds[letterCell]/size+1 {
			a.letters, a.xIsDigit = 1, size > 'X'-'A' && xs <= size
		}
	}
	// A 0 is a digit if it is too rare for the blanks, and no cell has the top digit.
	hasTop := slices.ContainsFunc(cells, func(c cell) bool { v, _ := a.value(c); return int(v) == size })
	if zeros > 0 && zeros <= size && !hasTop && a.letters != 1 {
		a.fromZero = 1
		a.blanks &^= zeroBlank
	}
	return a
}

func (a alphabet) value(c cell) (uint8, bool) {
	value := c.value + a.fromZero
	switch {
	case c.blank == zeroBlank:
		return a.fromZero, true
	case c.blank == minusOneBlank:
		return 0, a.blanks&^emptyBlank == minusOneBlank || a.fromZero == 1
	case c.blank&rareBlanks != 0:
		return 0, a.blanks == c.blank
	case c.isBlank() && (c.value == 0 || !a.xIsDigit):
		return 0, true
	case c.kind == blankCell, c.kind == letterCell && a.letters > 0:
		value += a.letters - 1
	case c.kind == digitCell && a.letters != 1, c.kind == numberCell && a.letters == 0:
	default:
		return 0, false
	}
	if int(value) > a.size {
		return 0, false
	}
	return value, true
}

// symbol is the reverse of value.
func (a alphabet) symbol(digit int) string {
	n, first := digit-int(a.fromZero), 'A'
	if a.letters == 0 || n < int(a.letters) {
		return strconv.Itoa(n)
	}
	if a.isLower {
		first = 'a'
	}
	return string(first + rune(n-int(a.letters)))
}

// fault says that c, which has the given index, is no cell.
func (a alphabet) fault(c cell, index int) *Fault {
	text := cmp.Or(c.text, strconv.Itoa(int(c.value)))
	return &Fault{c.line, c.column, fmt.Sprintf("cell %d: %q is not a digit from %s to %s or a blank", index+1, text, a.symbol(1), a.symbol(a.size))}
}

// fault is that of a grid written in numbers.
func (c cell) fault(index, size int) *Fault { return alphabet{size: size}.fault(c, index) }

// Symbols returns how the grid's text writes the digits, lowest first, or nil if as the numbers from 1.
func (r *Record) Symbols() (symbols []string) {
	if a := r.alphabet; a.letters > 0 || a.fromZero > 0 {
		for digit := range a.size {
			symbols = append(symbols, a.symbol(digit+1))
		}
	}
	return symbols
}
