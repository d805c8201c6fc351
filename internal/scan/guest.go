package scan

import (
	"io"
	"unicode/utf8"
)

// A Guest knows the puzzles that are not grids, such as links. A Scanner offers it the
// text first, so that all kinds of puzzle come from one stream and share its tables.
type Guest interface {
	// Ahead looks at the unread text for a record that may span lines, and passes it.
	// It returns nil if the next line is the Scanner's.
	Ahead(Ahead) *Claim
	// Line looks at a line that is no comment. It returns nil if it sees nothing of its own.
	Line(text string) *Claim
	// Suspects is a quick look that spares most lines a closer one. It is true of any text
	// that holds a claim of the Weight Always or UnlessBesideClues.
	Suspects(text []byte) bool
}

// A Claim is a puzzle that a Guest has found, or the reason why it cannot read one.
type Claim struct {
	Puzzle []byte // in the Guest's own form
	Name   string // what messages call the part of a line that is claimed, such as "link"
	Err    error
	Weight Weight

	// Ahead sets these: the line on which the record starts, and the place to name in an error.
	Start, Line, Column int
	// Line sets this: the line without the part that is claimed.
	Rest string

	// The Scanner sets this: the grids in Rest.
	Beside []Record
}

// A Weight says when a Claim is only a remark on a grid, and so no record.
type Weight uint8

const (
	// Always is the weight of a Claim that is a record wherever it stands.
	Always Weight = iota
	// UnlessBesideClues gives way to a row in the same line, or to a 9x9 grid there that has blanks.
	UnlessBesideClues
	// UnlessOnItsLine gives way to any grid in the same line.
	UnlessOnItsLine
	// UnlessTouching also gives way to a grid above or below, with no blank line between.
	UnlessTouching
	// UnlessNear gives way to the grid before or after it, however far off.
	UnlessNear
)

// Ahead is a Guest's view of the text that the Scanner has not read.
type Ahead struct{ lines *lines }

// Peek returns the unread text: at least n bytes of it, unless the input ends first.
// It is valid until the next call.
func (a Ahead) Peek(n int) []byte {
	for len(a.lines.unread()) < n && a.lines.err == nil {
		a.lines.fill()
	}
	return a.lines.unread()
}

// PeekLine returns the rest of the line without its end, or the start of one that is too long.
func (a Ahead) PeekLine() []byte {
	text, _, _ := a.lines.peek(0)
	return text
}

// Failed reports whether the source has ended in an error.
func (a Ahead) Failed() bool {
	return a.lines.err != nil && a.lines.err != io.EOF //nolint:errorlint // an error that wraps io.EOF is a failure, not the end
}

// Place returns the line and column, from 1, that lie n bytes ahead.
func (a Ahead) Place(n int) (line, column int) {
	line, column = a.lines.number, a.lines.column
	text := a.lines.unread()[:n]
	for i, b := range text {
		switch {
		case b == '\n' && i > 0 && text[i-1] == '\r':
		case b == '\n' || b == '\r':
			line, column = line+1, 0
		case utf8.RuneStart(b):
			column++
		}
	}
	return line + 1, column + 1
}

// Pass moves past n bytes that Peek has shown.
func (a Ahead) Pass(n int) {
	if n == 0 {
		return
	}
	ls := a.lines
	line, column := a.Place(n)
	ls.number, ls.column, ls.next, ls.nuls = line-1, column-1, ls.next+n, 0
	ls.afterCR = ls.buffer[ls.next-1] == '\r'
}
