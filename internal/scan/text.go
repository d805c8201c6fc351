package scan

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxRecord bounds a line, and a record that spans several.
const maxRecord = 1 << 20

// decode returns the text of r without its byte order mark, in UTF-8 if that mark is UTF-16's.
func decode(r io.Reader) io.Reader {
	if _, inMemory := r.(interface{ Len() int }); !inMemory {
		r = bufio.NewReaderSize(r, 1<<16) // The decoder asks for 4 KiB at a time.
	}
	return transform.NewReader(insistent{r}, encoding.BOMOverride(transform.Nop))
}

// An insistent reader never returns with neither data nor an error, on which the decoder would spin.
type insistent struct{ source io.Reader }

func (r insistent) Read(p []byte) (int, error) {
	for range 100 {
		if n, err := r.source.Read(p); n > 0 || err != nil {
			return n, err
		}
	}
	return 0, io.ErrNoProgress
}

// notText says what kind of file starts with the given line, if it is no text.
func notText(first string) string {
	switch {
	case hasPrefix(first, "PK\x03\x04", "PK\x05\x06"):
		return "a workbook or zip file, not text; save it as CSV"
	case hasPrefix(first, "\xd0\xcf\x11\xe0"):
		return "a workbook or other Office file, not text; save it as CSV"
	case hasPrefix(first, "%PDF", "\x89PNG", "GIF8", "\xff\xd8\xff"):
		return "a picture or PDF file, not text"
	case hasPrefix(first, "\x1f\x8b", "\x28\xb5\x2f\xfd", "\xfd7zX"):
		return "a compressed file, not text; unpack it first"
	case hasPrefix(first, "\x7fELF", "\x93NUMPY"):
		return errBinary.Error()
	}
	return ""
}

var errBinary = errors.New("binary data, not text")

// lines cuts a stream at LF, CRLF and CR, and drops NULs. It reads no further
// than it must, so a line from a slow source is returned as soon as it ends.
type lines struct {
	source  io.Reader
	err     error
	buffer  []byte
	next    int  // of the unread text
	number  int  // of the last line
	column  int  // characters of the next line that a Guest has passed
	cut     bool // the last line was only the first maxRecord bytes: the next is its rest
	afterCR bool
	nuls    int // dropped since the last line
}

// read returns the next line without its end. It is valid until the next call.
func (ls *lines) read() ([]byte, error) {
	text, _, whole := ls.peek(0)
	if !whole && len(text) < maxRecord {
		return nil, ls.err
	}
	return ls.take(len(text), !whole), nil
}

// peek returns the line that starts so many bytes into the unread text, and where the next
// one starts. The line is not whole if it is too long, or if the input has ended or failed.
func (ls *lines) peek(at int) (text []byte, after int, whole bool) {
	for searched := 0; ; ls.fill() {
		all := ls.unread()
		if at > 0 && at < len(all) && all[at-1] == '\r' && all[at] == '\n' {
			at++
		}
		rest := all[at:]
		switch end := lineEnd(rest[searched:]); {
		case end >= 0 && searched+end <= maxRecord:
			return rest[:searched+end], at + searched + end + 1, true
		case len(rest) > maxRecord:
			return rest[:maxRecord], 0, false
		case len(rest) > 0 && ls.err == io.EOF: //nolint:errorlint // an error that wraps io.EOF is a failure, not the end
			return rest, len(all), true
		case ls.err != nil:
			return nil, 0, false
		}
		searched = len(rest)
	}
}

// skip passes lines that peek has shown.
func (ls *lines) skip(count int) {
	for range count {
		_, _ = ls.read()
	}
}

// putBack returns the last n bytes of a line that was cut.
func (ls *lines) putBack(n int) { ls.next -= n }

// unread returns what the buffer holds from the start of the next line.
func (ls *lines) unread() []byte {
	if ls.afterCR && ls.next < len(ls.buffer) {
		if ls.afterCR = false; ls.buffer[ls.next] == '\n' {
			ls.next++
		}
	}
	return ls.buffer[ls.next:]
}

// take returns the next n bytes, and passes the line end after them.
func (ls *lines) take(n int, cut bool) []byte {
	text := ls.buffer[ls.next : ls.next+n]
	if !ls.cut {
		ls.number++
	}
	ls.next, ls.cut, ls.column, ls.nuls = ls.next+n, cut, 0, 0
	if !cut && ls.next < len(ls.buffer) {
		ls.afterCR = ls.buffer[ls.next] == '\r'
		ls.next++
	}
	return text
}

// fill reads once more. The buffer starts small, for the sake of single grids.
func (ls *lines) fill() {
	const smallest, roomy = 1 << 9, 1 << 14
	if len(ls.buffer) == cap(ls.buffer) {
		kept := ls.buffer[ls.next:]
		if size := cap(ls.buffer); size < roomy || len(kept) > size/2 {
			ls.buffer = make([]byte, 0, max(smallest, 2*size))
		}
		ls.buffer, ls.next = append(ls.buffer[:0], kept...), 0
	}
	fresh := ls.buffer[len(ls.buffer):cap(ls.buffer)]
	n, err := ls.source.Read(fresh)
	kept := n
	if bytes.IndexByte(fresh[:n], 0) >= 0 {
		kept = copy(fresh, bytes.ReplaceAll(fresh[:n], []byte{0}, nil))
	}
	ls.buffer, ls.err = ls.buffer[:len(ls.buffer)+kept], err
	if ls.nuls += n - kept; ls.nuls > 4*maxRecord { // more than the longest line has in UTF-32
		ls.err = errBinary
	}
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

// A line is a line of input in two forms: as it came, for quoting, and folded
// to one byte a character without the invisible ones, for everything else.
type line struct {
	number    int
	raw, text string
	offsets   []int32 // into raw, for each byte of text and its end; nil if the two are the same
	skipped   int     // characters before it, if it is the rest of a line that was cut
	cut       bool
}

func newLine(number int, raw string) *line {
	l := &line{number: number, raw: raw, text: raw}
	if printable.spans(raw) {
		return l
	}
	folded := make([]byte, 0, len(raw))
	for i := 0; i < len(raw); {
		r, size := utf8.DecodeRuneInString(raw[i:])
		if raw[i] == 0xa0 { // the no-break space of the legacy code pages
			r = ' '
		}
		if hasPrefix(raw[i:], "\xff\xfe", "\xfe\xff") {
			r, size = '\ufeff', 2
		}
		if !unicode.Is(unicode.Cf, r) {
			folded, l.offsets = append(folded, fold(r)), append(l.offsets, int32(i))
		}
		i += size
	}
	l.text, l.offsets = string(folded), append(l.offsets, int32(len(raw)))
	return l
}

// foreign stands for every character that has no meaning in a grid.
const foreign = 0x80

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

// A charset is a set of bytes. Those of this package are filled once and only read.
type charset [256]bool

func charsOf(members string) *charset {
	var set charset
	for i := range len(members) {
		set[members[i]] = true
	}
	return &set
}

var (
	digits    = charsOf("0123456789")
	spaces    = charsOf(" \t")
	printable = func() *charset {
		set := charsOf("\t")
		for b := ' '; b <= '~'; b++ {
			set[b] = true
		}
		return set
	}()
)

// skip returns the first index from the given one at which text leaves the set.
func (set *charset) skip(text string, at int) int {
	for at < len(text) && set[text[at]] {
		at++
	}
	return at
}

// find returns the first index from the given one at which text meets the set, or its length.
func (set *charset) find(text string, at int) int {
	for at < len(text) && !set[text[at]] {
		at++
	}
	return at
}

func (set *charset) spans(text string) bool { return set.skip(text, 0) == len(text) }

func (set *charset) count(text string) (n int) {
	for i := range len(text) {
		if set[text[i]] {
			n++
		}
	}
	return n
}

func isLetter(b byte) bool { return (b|0x20)-'a' < 26 }

func hasPrefix(text string, prefixes ...string) bool {
	for _, p := range prefixes {
		if strings.HasPrefix(text, p) {
			return true
		}
	}
	return false
}

func count[T any](items []T, matches func(T) bool) (n int) {
	for _, item := range items {
		if matches(item) {
			n++
		}
	}
	return n
}
