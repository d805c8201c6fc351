// Package lzstring reads and writes the base64 form of Pieroxy's lz-string, the compression
// that puzzle links use: LZW over UTF-16 code units, with literals sent on first use.
package lzstring

import (
	"errors"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf16"
)

// The ways in which Decode fails.
var (
	ErrShort   = errors.New("cut short")
	ErrDamaged = errors.New("damaged")
	ErrLong    = errors.New("too long")
)

const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

// The codes that are not phrases.
const (
	narrowLiteral = iota
	wideLiteral
	endOfText
	firstPhrase
)

// A phrase is a stretch of the text decoded so far.
type phrase struct{ start, end int }

// Decode returns the text that packed holds, if it has at most limit UTF-16 code units.
// Whatever follows the code for the end is ignored.
func Decode(packed string, limit int) (string, error) {
	in := bitReader{packed: packed}
	var text []uint16
	phrases := make([]phrase, firstPhrase)
	for {
		start := len(text)
		switch code := in.read(bits.Len(uint(len(phrases) - 1))); {
		case in.overrun:
			return "", ErrShort
		case code == endOfText:
			return string(utf16.Decode(text)), nil
		case code == narrowLiteral || code == wideLiteral:
			text = append(text, uint16(in.read(8<<code)))
			// A literal is numbered before the phrase that it completes.
			phrases = slices.Insert(phrases, max(len(phrases)-1, firstPhrase), phrase{start, start + 1})
		case code >= len(phrases):
			return "", ErrDamaged
		default:
			// One at a time, since the newest phrase ends in the first unit written here.
			for i := phrases[code].start; i < phrases[code].end; i++ {
				text = append(text, text[i])
			}
		}
		if len(text) > limit {
			return "", ErrLong
		}
		phrases = append(phrases, phrase{start, len(text) + 1})
	}
}

// A bitReader takes six bits from each character, the highest first, up to any that
// is not in the alphabet.
type bitReader struct {
	packed  string
	next    int
	overrun bool
}

// read returns a number of n bits, which come lowest first.
func (r *bitReader) read(n int) (number int) {
	for i := range n {
		sextet := -1
		if r.next/6 < len(r.packed) {
			sextet = strings.IndexByte(alphabet, r.packed[r.next/6])
		}
		if sextet < 0 {
			r.overrun = true
			return 0
		}
		number |= sextet >> (5 - r.next%6) & 1 << i
		r.next++
	}
	return number
}
