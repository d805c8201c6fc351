package variant

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sudoku/sudoku"
)

// Format returns g as CSV: a line for each row, with numbers for the digits and 0 for
// an empty cell.
func Format(g Grid) string { return Puzzle{}.Format(g) }

// Format returns g as CSV in p's Symbols, with a dot for an empty cell, since 0 may be a
// symbol. Without Symbols it is the function [Format].
func (p Puzzle) Format(g Grid) string {
	symbols := splitSymbols(p.Symbols)
	var text []byte
	for _, row := range g {
		for col, d := range row {
			if col > 0 {
				text = append(text, ',')
			}
			text = append(text, symbols.spell(int(d))...)
		}
		text = append(text, '\n')
	}
	return string(text)
}

// An alphabet has a symbol for each digit, lowest first. It is empty for numbers.
type alphabet []string

func splitSymbols(symbols string) alphabet {
	if strings.Contains(symbols, ",") {
		return strings.Split(symbols, ",")
	}
	return strings.Split(symbols, "")
}

// String is the reverse of splitSymbols.
func (a alphabet) String() string {
	if slices.ContainsFunc(a, func(symbol string) bool { return utf8.RuneCountInString(symbol) > 1 }) {
		return strings.Join(a, ",")
	}
	return strings.Join(a, "")
}

// spell returns the symbol for a digit, or its number if it has none.
func (a alphabet) spell(digit int) string {
	switch {
	case digit == 0 && len(a) > 0:
		return "."
	case digit > 0 && digit <= len(a):
		return a[digit-1]
	}
	return strconv.Itoa(digit)
}

// digit is the reverse of spell, in either letter case. It returns 0 for an unknown symbol.
func (a alphabet) digit(symbol string) int {
	if i := slices.Index(a, symbol); i >= 0 {
		return i + 1
	}
	return slices.IndexFunc(a, func(own string) bool { return strings.EqualFold(own, symbol) }) + 1
}

// check allows nothing that a spreadsheet, a terminal or a reader would take for more than a digit.
func (a alphabet) check(size int) error {
	if len(a) != size && len(a) > 0 {
		return fmt.Errorf("symbols: %d of them, want %d", len(a), size)
	}
	for i, symbol := range a {
		if !isSymbol(symbol) {
			return fmt.Errorf("symbols: %.20q is not one letter, digit or pictogram, nor a number below 100", symbol)
		}
		if slices.Contains(a[:i], symbol) {
			return fmt.Errorf("symbols: %q stands twice", symbol)
		}
	}
	return nil
}

func isSymbol(text string) bool {
	runes := []rune(text)
	if len(runes) == 1 {
		return unicode.In(runes[0], unicode.Letter, unicode.Number, unicode.So) && runes[0] != unicode.ReplacementChar
	}
	return len(text) == 2 && strings.Trim(text, "0123456789") == ""
}

// respelt returns g, which was written in one alphabet, with the digits that its symbols
// have in another. If that lacks one of the symbols, it returns g as it is, and false.
func (g Grid) respelt(from, to alphabet) (Grid, bool) {
	respelt := NewGrid(len(g))
	for c := range allCells(len(g)) {
		if d := g.at(c); d != 0 {
			if d = to.digit(from.spell(d)); d == 0 {
				return g, false
			}
			respelt[c.Row][c.Col] = uint8(d)
		}
	}
	return respelt, true
}

// respelling returns the usual character for each symbol, in either letter case. It is nil
// if the symbols are a usual set in some order, since those are read without help.
func (a alphabet) respelling() map[rune]byte {
	const usual, fromZero, letters = "123456789ABCDEFGHIJKLMNOP", "0123456789ABCDEFGHIJKLMNO", "ABCDEFGHIJKLMNOPQRSTUVWXY"
	sorted := strings.Join(slices.Sorted(slices.Values(splitSymbols(strings.ToUpper(a.String())))), "")
	isUsual := strings.HasPrefix(usual, sorted) || len(a) > 9 && (strings.HasPrefix(fromZero, sorted) || strings.HasPrefix(letters, sorted))
	if isUsual || strings.Contains(a.String(), ",") {
		return nil
	}
	respelling := map[rune]byte{}
	for _, inCase := range []func(string) string{strings.ToLower, strings.ToUpper, strings.Clone} { // A symbol's own case comes last, and wins.
		for i, symbol := range a {
			respelling[[]rune(inCase(symbol))[0]] = usual[i]
		}
	}
	return respelling
}

// spell returns a digit as p's file would write it.
func (p Puzzle) spell(digit int) string { return splitSymbols(p.Symbols).spell(digit) }

func (p Puzzle) spellAll(digits []uint8) []string {
	symbols := make([]string, len(digits))
	for i, d := range digits {
		symbols[i] = p.spell(int(d))
	}
	return symbols
}

// A speltConflict is a ConflictError that names its digit by a symbol.
type speltConflict struct {
	*sudoku.ConflictError
	symbol string
}

func (e speltConflict) Error() string {
	return fmt.Sprintf("%v has %s twice, at %v and %v", e.Unit, e.symbol, e.Cells[0], e.Cells[1])
}

func (e speltConflict) Unwrap() error { return e.ConflictError }

// spelt returns err in p's symbols, if it is a conflict.
func (p Puzzle) spelt(err error) error {
	if conflict, ok := err.(*sudoku.ConflictError); ok && p.Symbols != "" { //nolint:errorlint // a wrapped one has words to keep
		return speltConflict{conflict, p.spell(int(conflict.Digit))}
	}
	return err
}
