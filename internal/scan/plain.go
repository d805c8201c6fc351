package scan

import (
	"bytes"
	"encoding/binary"
)

// ReadPlain reads exactly 81 digits and dots into g. If it reports false, g holds rubbish.
func ReadPlain(g *Grid, text *[81]byte) bool {
	const ones = 0x0101010101010101
	var bad uint64
	for r := range g {
		row := (*[9]byte)(text[9*r:])
		// Eight characters at once. After the XOR a digit is its value and a dot is 0x1e.
		x := binary.LittleEndian.Uint64(row[:]) ^ '0'*ones
		dots := (x >> 4 & ones) * 0xff
		x ^= dots & (0x1e * ones)
		last := plainValues[row[8]]
		bad |= x&dots | (x|(x+0x76*ones)|uint64(last))&(0x80*ones)
		binary.LittleEndian.PutUint64(g[r][:], x)
		g[r][8] = last
	}
	return bad == 0
}

// plainValues maps a digit or dot to its value, and all else to 0x80. It is only read.
var plainValues = func() (values [256]uint8) {
	for b := range values {
		if values[b] = 0x80; isDigit(byte(b)) {
			values[b] = uint8(b - '0')
		}
	}
	values['.'] = 0
	return values
}()

// nextPlainLine is a short cut through a table for the lines that large data
// sets consist of: in the buffer, without quotes, and with plain digits and dots
// in the puzzle column. It leaves any other line unread.
func (s *Scanner) nextPlainLine() bool {
	ls := &s.lines
	if ls.afterCR && ls.next < len(ls.buffer) && ls.buffer[ls.next] == '\n' {
		ls.next, ls.afterCR = ls.next+1, false
	}
	rest := ls.buffer[ls.next:]
	if len(rest) < 82 || ls.skipping {
		return false
	}
	at, end := 0, 81
	if s.table.header.decides || rest[81] != '\n' && rest[81] != '\r' {
		if at, end = s.table.plainField(rest); at < 0 {
			return false
		}
	}
	r := &s.current
	if !ReadPlain(&r.Grid, (*[81]byte)(rest[at:])) {
		return false
	}
	ls.advance(end)
	ls.number++
	r.Fault, r.Line, r.OneLine, r.raw = nil, ls.number, true, rest[:end]
	s.table.paused = false
	return true
}

// plainField returns where the first line of text has a puzzle column of 81
// characters, or -1, and where that line ends.
func (t *table) plainField(text []byte) (at, end int) {
	end = lineEnd(text)
	h := &t.header
	if end < 81 || end > maxRecord || bytes.IndexByte(text[:end], '"') >= 0 {
		return -1, 0
	}
	if !h.decides {
		if end > 81 && !isOneOf(text[81], ",;: \t") {
			return -1, 0
		}
		return 0, end
	}
	if !h.isPlain() || !isLetter(text[0]) && !isCellSymbol(text[0]) {
		return -1, 0
	}
	for range h.puzzles[0] {
		skip := bytes.IndexByte(text[at:end], h.delimiter)
		if skip < 0 || bytes.ContainsAny(text[at:at+skip], "'[{(") || !isPlain(text[at:at+skip]) {
			return -1, 0
		}
		at += skip + 1
	}
	if at+81 > end || at+81 < end && text[at+81] != h.delimiter {
		return -1, 0
	}
	return at, end
}
