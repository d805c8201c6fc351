package lzstring

import (
	"math/bits"
	"unicode/utf16"
)

// An extension is a phrase, by its code, and one more unit. A literal extends code 0.
type extension struct {
	code int
	unit uint16
}

// Encode packs text, without the padding that lz-string adds and does not need.
func Encode(text string) string {
	var out bitWriter
	codes, count := map[extension]int{}, firstPhrase
	width := func() int { return bits.Len(uint(count - 1)) }
	previous := 0 // the code of the phrase written last
	for units := utf16.Encode([]rune(text)); len(units) > 0; count++ {
		literal := extension{0, units[0]}
		isNew := codes[literal] == 0
		if isNew {
			kind := narrowLiteral
			if literal.unit > 0xFF {
				kind = wideLiteral
			}
			out.write(kind, width())
			out.write(int(literal.unit), 8<<kind)
			// A literal is numbered before the phrase that it completes.
			codes[literal] = max(count-1, firstPhrase)
			count++
		}
		if previous != 0 {
			codes[extension{previous, units[0]}] = count - 1
		}
		previous, units = codes[literal], units[1:]
		if isNew {
			continue
		}
		for len(units) > 0 && codes[extension{previous, units[0]}] != 0 {
			previous, units = codes[extension{previous, units[0]}], units[1:]
		}
		out.write(previous, width())
	}
	out.write(endOfText, width())
	return out.text()
}

// A bitWriter is the reverse of a bitReader.
type bitWriter struct {
	sextets []byte
	next    int
}

func (w *bitWriter) write(number, n int) {
	for i := range n {
		if w.next%6 == 0 {
			w.sextets = append(w.sextets, 0)
		}
		w.sextets[w.next/6] |= byte(number >> i & 1 << (5 - w.next%6))
		w.next++
	}
}

func (w *bitWriter) text() string {
	text := make([]byte, len(w.sextets))
	for i, sextet := range w.sextets {
		text[i] = alphabet[sextet]
	}
	return string(text)
}
