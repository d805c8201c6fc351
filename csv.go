package sudoku

import (
	"errors"
	"fmt"
	"strings"
)

// ErrSyntax means that text could not be read as a grid. It arrives as a [*ParseError].
var ErrSyntax = errors.New("syntax error")

// A ParseError says where and why text could not be read as a grid.
type ParseError struct {
	Line, Column int // from 1
	Err          error
}

// Error gives the place and the cause.
func (e *ParseError) Error() string {
	return fmt.Sprintf("line %d, column %d: %v", e.Line, e.Column, e.Err)
}

// Unwrap returns e.Err, which wraps [ErrSyntax].
func (e *ParseError) Unwrap() error { return e.Err }

// Parse reads one grid: nine CSV lines, or 81 characters. An empty cell is 0 or '.'.
func Parse(s string) (Grid, error) {
	fail := func(line, column int, format string, args ...any) (Grid, error) {
		return Grid{}, &ParseError{line, column, fmt.Errorf("%w: %s", ErrSyntax, fmt.Sprintf(format, args...))}
	}
	lines := strings.Split(strings.TrimSpace(s), "\n")
	separator, want := ",", 9
	if len(lines) == 1 {
		separator, want = "", 81
	} else if len(lines) != 9 {
		return fail(1, 1, "%d rows, want 9", len(lines))
	}
	var g Grid
	for r, line := range lines {
		cells := strings.Split(strings.TrimSpace(line), separator)
		if len(cells) != want {
			return fail(r+1, 1, "%d cells, want %d", len(cells), want)
		}
		for c, cell := range cells {
			switch {
			case cell == ".":
			case len(cell) == 1 && cell[0]-'0' <= 9:
				g[r+c/9][c%9] = cell[0] - '0'
			default:
				return fail(r+1, c+1, "%.20q is not a digit", cell)
			}
		}
	}
	return g, nil
}

// MustParse is [Parse] for text that is known to be right. It panics on an error.
func MustParse(s string) Grid {
	g, err := Parse(s)
	if err != nil {
		panic(fmt.Errorf("sudoku.MustParse: %w", err))
	}
	return g
}

// Format returns g as nine CSV lines, each ending in a newline, with 0 for an
// empty cell and '?' for one out of range.
func Format(g Grid) string {
	const symbols = "0123456789?"
	var text [9 * 18]byte
	for r := range g {
		for c, d := range &g[r] {
			text[18*r+2*c], text[18*r+2*c+1] = symbols[min(d, 10)], ','
		}
		text[18*r+17] = '\n'
	}
	return string(text[:])
}
