package scan

import (
	"bytes"
	"encoding/binary"
	"io"
	"unicode/utf16"
	"unicode/utf8"
)

// notText is the error for a file of another kind. It says which.
type notText string

func (e notText) Error() string { return string(e) }

// A decoder passes UTF-8 and legacy code pages through, and turns UTF-16 and
// UTF-32 into UTF-8.
type decoder struct {
	source  io.Reader
	sniffed bool
	unit    int // bytes in a code unit
	order   binary.ByteOrder
	raw     []byte // read but not decoded
	decoded []byte // decoded but not returned
	err     error
}

func (d *decoder) Read(p []byte) (int, error) {
	if !d.sniffed {
		d.sniff()
	}
	for len(d.decoded) == 0 {
		if d.err != nil {
			return 0, d.err
		}
		if d.unit == 1 {
			return readSome(d.source, p)
		}
		var n int
		n, d.err = readSome(d.source, p)
		d.raw = append(d.raw, p[:n]...)
		d.decode()
	}
	n := copy(p, d.decoded)
	d.decoded = d.decoded[n:]
	return n, nil
}

// readSome is r.Read, but never returns with neither data nor an error.
func readSome(r io.Reader, p []byte) (int, error) {
	for range 100 {
		if n, err := r.Read(p); n > 0 || err != nil {
			return n, err
		}
	}
	return 0, io.ErrNoProgress
}

// sniff tells the encoding from the first four bytes.
func (d *decoder) sniff() {
	var head [4]byte
	size := 0
	for size < len(head) && d.err == nil {
		var n int
		n, d.err = readSome(d.source, head[size:])
		size += n
	}
	d.sniffed = true
	if kind := foreignKind(string(head[:size])); kind != "" {
		d.err = kind
		return
	}
	if d.unit, d.order = encodingOf(head[:size]); d.unit == 1 {
		d.decoded = head[:size]
		return
	}
	d.raw = head[:size]
	d.decode()
}

func foreignKind(head string) notText {
	switch {
	case head == "PK\x03\x04", head == "PK\x05\x06":
		return "a workbook or zip file, not text; save it as CSV"
	case head == "\xd0\xcf\x11\xe0":
		return "a workbook or other Office file, not text; save it as CSV"
	case head == "%PDF":
		return "a PDF file, not text"
	case head == "\x89PNG", head == "GIF8", len(head) == 4 && head[:3] == "\xff\xd8\xff":
		return "a picture, not text"
	case head == "\x28\xb5\x2f\xfd", head == "\xfd7zX", len(head) == 4 && head[:2] == "\x1f\x8b":
		return "a compressed file, not text; unpack it first"
	case head == "\x00\x00\x00\x00", head == "\x7fELF", head == "\x93NUM":
		return "binary data, not text"
	}
	return ""
}

// encodingOf goes by the byte order mark, or else by the zero bytes that ASCII
// characters have in the wide encodings.
func encodingOf(head []byte) (unit int, order binary.ByteOrder) {
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		if len(head) == 4 {
			if r := order.Uint32(head); r == 0xfeff || r < 0x80 {
				return 4, order
			}
			if order.Uint16(head) < 0x100 && order.Uint16(head[2:]) < 0x100 {
				return 2, order
			}
		}
		if len(head) >= 2 && order.Uint16(head) == 0xfeff {
			return 2, order
		}
	}
	return 1, nil
}

// decode moves the whole characters in d.raw to d.decoded.
func (d *decoder) decode() {
	rest := d.raw
	for len(rest) >= d.unit {
		r, size := rune(d.order.Uint16(rest)), d.unit
		if d.unit == 4 {
			r = rune(d.order.Uint32(rest))
		} else if r >= 0xd800 && r < 0xdc00 {
			if len(rest) < 4 {
				break
			}
			if pair := utf16.DecodeRune(r, rune(d.order.Uint16(rest[2:]))); pair != utf8.RuneError {
				r, size = pair, 4
			}
		}
		d.decoded = utf8.AppendRune(d.decoded, r)
		rest = rest[size:]
	}
	if d.err != nil && len(bytes.Trim(rest, "\r\n\x00")) > 0 {
		d.decoded = utf8.AppendRune(d.decoded, utf8.RuneError)
	}
	d.raw = append(d.raw[:0], rest...)
}
