package scan

import (
	"bytes"
	"errors"
	"io"
)

var errLongLine = errors.New("line too long")

// lines cuts a stream at LF, CRLF and CR. It reads no further than it must, so
// a line from a slow source is returned as soon as it ends.
type lines struct {
	source io.Reader
	err    error

	buffer      []byte
	start, next int // of the last line returned, and of the unread text
	keep        bool
	number      int // of the last line returned
	afterCR     bool
	skipping    bool // the rest of a long line is still to come
	searched    int  // the last line that a failed extendQuoted looked at
}

// read returns the next line without its end. It is valid until the next call.
func (ls *lines) read() ([]byte, error) {
	for clean := 0; ; {
		if ls.afterCR && ls.next < len(ls.buffer) {
			ls.afterCR = false
			if ls.buffer[ls.next] == '\n' {
				ls.next++
			}
		}
		rest := ls.buffer[ls.next:]
		end := lineEnd(rest[clean:])
		switch {
		case end >= 0 && ls.skipping:
			ls.advance(end)
			ls.skipping = false
			continue
		case end >= 0:
			return ls.take(clean + end)
		case ls.skipping:
			ls.next = len(ls.buffer)
		case len(rest) > maxRecord:
			ls.skipping = true
			return ls.take(len(rest))
		case len(rest) > 0 && ls.err != nil && !ls.failed():
			return ls.take(len(rest))
		default:
			clean = len(rest)
		}
		if ls.err != nil {
			return nil, ls.err
		}
		ls.fill()
	}
}

// failed reports whether the source broke off.
func (ls *lines) failed() bool {
	return ls.err != nil && ls.err != io.EOF //nolint:errorlint // an error that wraps io.EOF is a failure, not the end
}

// lineEnd returns the index of the first CR or LF, or -1. It searches piece by
// piece, since a file that has only one of the two would otherwise be searched
// to its end for every line.
func lineEnd(text []byte) int {
	const step = 256
	for at := 0; at < len(text); at += step {
		piece := text[at:min(at+step, len(text))]
		lf := bytes.IndexByte(piece, '\n')
		if lf >= 0 {
			piece = piece[:lf]
		}
		if cr := bytes.IndexByte(piece, '\r'); cr >= 0 {
			return at + cr
		}
		if lf >= 0 {
			return at + lf
		}
	}
	return -1
}

// take returns the next n bytes as a line.
func (ls *lines) take(n int) ([]byte, error) {
	if !ls.keep {
		ls.start = ls.next
	}
	text := ls.buffer[ls.next : ls.next+n]
	ls.advance(n)
	ls.number++
	if n > maxRecord {
		return nil, errLongLine
	}
	return text, nil
}

// advance passes n bytes and the line end after them, if there is one.
func (ls *lines) advance(n int) {
	ls.next += n
	if ls.next < len(ls.buffer) {
		ls.afterCR = ls.buffer[ls.next] == '\r'
		ls.next++
	}
}

// fill reads once more. The buffer starts small, for the sake of single grids,
// and grows while the source keeps filling it.
func (ls *lines) fill() {
	const smallest, roomy = 1 << 9, 1 << 16
	if len(ls.buffer) == cap(ls.buffer) {
		if !ls.keep {
			ls.start = ls.next
		}
		kept := ls.buffer[ls.start:]
		if size := cap(ls.buffer); size < roomy || len(kept) > size/2 {
			ls.buffer = make([]byte, 0, max(smallest, 2*size))
		}
		ls.buffer = append(ls.buffer[:0], kept...)
		ls.start, ls.next = 0, ls.next-ls.start
	}
	var n int
	n, ls.err = ls.source.Read(ls.buffer[len(ls.buffer):cap(ls.buffer)])
	ls.buffer = ls.buffer[:len(ls.buffer)+n]
}

// extendQuoted returns the last line, which ends inside a quoted field, joined
// with those that complete its record. If they do not, it returns that line
// alone with the cause, and they will be read again.
func (ls *lines) extendQuoted(delimiter byte) (text []byte, cause string) {
	before := *ls
	length := len(bytes.TrimRight(ls.buffer[ls.start:ls.next], "\r\n"))
	cause = "the quote is not closed"
	ls.keep = true
	for before.number >= ls.searched { // No line is searched twice, which keeps the time linear.
		more, err := ls.read()
		if ls.next-ls.start > maxRecord {
			cause = "the quote is not closed within 1 MiB"
			break
		}
		state := continueQuoted(more, delimiter)
		if err != nil || state == quoteBroken {
			break
		}
		if state == quoteClosed {
			ls.keep = false
			return bytes.TrimRight(ls.buffer[ls.start:ls.next], "\r\n"), ""
		}
	}
	ls.searched = max(ls.searched, ls.number)
	ls.next = ls.start + before.next - before.start
	ls.number, ls.afterCR, ls.keep, ls.skipping = before.number, before.afterCR, false, false
	return ls.buffer[ls.start : ls.start+length], cause
}
