package scan

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"
)

// foreign stands for every character that has no meaning in a grid.
const foreign = 0x80

// A line is a line of input in two forms: as it came, for quoting, and folded
// to one byte a character, for everything else.
type line struct {
	number int
	raw    []byte
	text   []byte

	offsets []int32 // into raw, for each byte of text and its end; empty if the two are the same
	folded  []byte
}

func (l *line) set(number int, raw []byte) {
	l.number, l.raw, l.text, l.offsets = number, raw, raw, l.offsets[:0]
	if isPlain(raw) {
		return
	}
	l.folded = l.folded[:0]
	for i := 0; i < len(raw); {
		r, size := utf8.DecodeRune(raw[i:])
		if r == utf8.RuneError && raw[i] == 0xa0 { // the no-break space of the legacy code pages
			r = ' '
		}
		if !unicode.Is(unicode.Cf, r) { // byte order marks and other invisibles
			l.folded = append(l.folded, fold(r))
			l.offsets = append(l.offsets, int32(i))
		}
		i += size
	}
	l.text, l.offsets = l.folded, append(l.offsets, int32(len(raw)))
}

func isPlain(raw []byte) bool {
	for _, b := range raw {
		if b-' ' > '~'-' ' && b != '\t' {
			return false
		}
	}
	return true
}

func fold(r rune) byte {
	const endOfFileMark = 0x1a
	switch {
	case r == '\t', r >= ' ' && r <= '~':
		return byte(r)
	case unicode.IsSpace(r), r == endOfFileMark:
		return ' '
	case r >= '！' && r <= '～': // full-width ASCII
		return byte(r - '！' + '!')
	case strings.ContainsRune("│┃║┆┇┊┋╎╏¦‖", r):
		return '|'
	case r >= '─' && r <= '╿':
		return '='
	case strings.ContainsRune("·•∙⋅□", r):
		return '.'
	case strings.ContainsRune("–—−", r):
		return '-'
	case r == '×':
		return 'x'
	case r == '“', r == '”':
		return '"'
	}
	return foreign
}

// A field is a stretch of a line's text.
type field struct{ from, to int32 }

func span(from, to int) field { return field{int32(from), int32(to)} }

func (f field) len() int               { return int(f.to - f.from) }
func (f field) column() int            { return int(f.from) + 1 }
func (f field) in(text []byte) []byte  { return text[f.from:f.to] }
func (f field) character(i int) field  { return span(int(f.from)+i, int(f.from)+i+1) }
func (f field) trim(text []byte) field { return f.without(text, " \t") }

// without narrows f until it neither starts nor ends with one of the symbols.
func (f field) without(text []byte, symbols string) field {
	for f.from < f.to && isOneOf(text[f.from], symbols) {
		f.from++
	}
	for f.from < f.to && isOneOf(text[f.to-1], symbols) {
		f.to--
	}
	return f
}

func (l *line) whole() field { return span(0, len(l.text)) }

// source returns f as it stood in the input.
func (l *line) source(f field) []byte {
	if len(l.offsets) == 0 {
		return f.in(l.raw)
	}
	return l.raw[l.offsets[f.from]:l.offsets[f.to]]
}

func (l *line) record(g Grid, f *Fault) Record {
	if f != nil {
		g = Grid{}
	}
	return Record{Grid: g, Fault: f, Line: l.number, OneLine: true, raw: l.raw}
}

func isDigit(b byte) bool  { return b-'0' <= 9 }
func isLetter(b byte) bool { return (b|0x20)-'a' < 26 || b == foreign }

func isOneOf(b byte, symbols string) bool {
	for i := range len(symbols) {
		if symbols[i] == b {
			return true
		}
	}
	return false
}

func consistsOf(text []byte, symbols string) bool { return len(bytes.TrimLeft(text, symbols)) == 0 }

func skipSpaces(text []byte, at int) int {
	for at < len(text) && (text[at] == ' ' || text[at] == '\t') {
		at++
	}
	return at
}
