package scan

import (
	"strings"
	"unicode/utf8"
)

// maxFields bounds the memory for a line's fields. It is more than a
// spreadsheet has columns. Whatever follows stays in the last field.
const maxFields = 1 << 15

// A field is a stretch of a line's text.
type field struct {
	at   int
	text string
}

func (f field) end() int                 { return f.at + len(f.text) }
func (f field) slice(from, to int) field { return field{f.at + from, f.text[from:to]} }
func (f field) from(at int) field        { return f.slice(at, len(f.text)) }
func (f field) isWord() bool             { return spell(f.text).kind == wordCell }
func (f field) isEmpty() bool            { return f.text == "" }

func (l *line) whole() field       { return field{0, l.text} }
func (l *line) column(f field) int { return l.skipped + f.at + 1 }

// source returns f as it stood in the input.
func (l *line) source(f field) string {
	if l.offsets == nil {
		return f.text
	}
	return l.raw[l.offsets[f.at]:l.offsets[f.end()]]
}

func (f field) trim() field {
	from, to := spaces.skip(f.text, 0), len(f.text)
	for to > from && spaces[f.text[to-1]] {
		to--
	}
	return f.slice(from, to)
}

// filled returns the bounds of the fields that are not empty, and their number.
func filled(fields []field) (first, end, count int) {
	for i, f := range fields {
		if !f.isEmpty() {
			if count++; count == 1 {
				first = i
			}
			end = i + 1
		}
	}
	return first, end, count
}

// commonDelimiter returns the comma, semicolon, tab or bar that separates the
// fields of text, or else a space.
func commonDelimiter(text string) byte {
	commas, semicolons, tabs := 0, 0, 0
	paired, quoted := strings.Count(text, `"`)%2 == 0, false
	for i := range len(text) {
		switch b := text[i]; {
		case b == '"':
			quoted = paired && !quoted
		case quoted:
		case b == ',' && (i == 0 || text[i-1] != '[') && !hasPrefix(text[i:], ",]"): // not R's [,1] and [1,]
			commas++
		case b == ';':
			semicolons++
		case b == '\t' && (i == 0 || text[i-1] != ','):
			tabs++
		}
	}
	switch decimals := max(commas-1, 3); { // Decimal commas may outnumber the true separator by one.
	case semicolons > 0 && semicolons >= min(commas, decimals) && semicolons >= min(tabs, 8):
		return ';'
	case tabs >= min(commas+1, decimals):
		return '\t'
	case commas > 0:
		return ','
	case strings.Contains(text, "|"):
		return '|'
	}
	return ' '
}

// split cuts f at the delimiter, and takes the spaces and quotes off each field.
// A space as the delimiter stands for any white space. A quote that does not
// enclose a whole field is an ordinary character; open is the index of one that
// starts a field and never closes, or -1.
func (f field) split(delimiter byte) (fields []field, open int) {
	text := f.text
	pad := func(at int) int {
		for at < len(text) && (text[at] == ' ' || text[at] == '\t' && delimiter != '\t') {
			at++
		}
		return at
	}
	ends := func(at int) bool {
		return at == len(text) || text[at] == delimiter || delimiter == ' ' && text[at] == '\t'
	}
	lastStart := len(text) // After a last delimiter comes an empty field, but not after a last space.
	if delimiter == ' ' {
		lastStart--
	}
	fields, open = make([]field, 0, min(strings.Count(text, string(rune(delimiter)))+1, 128)), -1
	for at := pad(0); at <= lastStart; at = pad(at + 1) {
		if len(fields) == maxFields {
			return append(fields, f.from(at)), open
		}
		from, closing := at, closingQuote(text, at)
		if closing < 0 && strings.HasPrefix(text[at:], `"`) {
			open = f.at + at
		}
		isQuoted := closing >= 0 && (ends(closing+1) || ends(pad(closing+1)))
		if isQuoted {
			at = closing + 1
		}
		for !ends(at) {
			at++
		}
		if isQuoted {
			fields = append(fields, f.slice(from+1, closing).trim())
		} else {
			fields = append(fields, f.slice(from, at).trim())
		}
	}
	return fields, open
}

// closingQuote returns the index of the next quote like the one at the given index that is
// not doubled. It returns -1 if there is none, or if no quote stands at that index.
func closingQuote(text string, at int) int {
	if at == len(text) || text[at] != '"' && text[at] != '\'' {
		return -1
	}
	for quote := text[at]; at+1 < len(text); {
		if at++; text[at] != quote {
			continue
		}
		if at+1 == len(text) || text[at+1] != quote {
			return at
		}
		at++
	}
	return -1
}

// words returns the stretches of f that lie between the separators.
func (f field) words(separators *charset) (words []field) {
	for at := separators.skip(f.text, 0); at < len(f.text) && len(words) < maxFields; {
		end := separators.find(f.text, at)
		words, at = append(words, f.slice(at, end)), separators.skip(f.text, end)
	}
	return words
}

// wordEnds are the characters that cannot stand inside a grid that is written as one word.
var wordEnds = charsOf(" \t,;:|\"'#=/&()[]{}<>")

// respell puts the given characters in place of the runes, in the words that are cells but for
// a slip. It leaves a line of mostly other words alone, since that is a title or a header.
func (l *line) respell(respelt map[rune]byte) {
	if respelt == nil {
		return
	}
	text, cells, others := []byte(l.text), 0, 0
	for _, word := range l.whole().words(wordEnds) {
		spelt, slips := []byte(word.text), 0
		for i, b := range spelt {
			if r, _ := utf8.DecodeRuneInString(l.source(word.slice(i, i+1))); respelt[r] != 0 {
				spelt[i] = respelt[r]
			} else if symbols[b].kind > digitCell {
				slips++
			}
		}
		if slips <= len(spelt)/9 {
			cells += copy(text[word.at:], spelt)
		} else {
			others += len(spelt)
		}
	}
	if cells >= others {
		l.text = string(text)
	}
}
