package scan

import "bytes"

// maxFields bounds the memory for a line's fields. It is more than a
// spreadsheet has columns. Whatever follows stays in the last field.
const maxFields = 1 << 15

// A splitter cuts lines into fields. What it returns is valid until its next call.
type splitter struct {
	declared byte // by a sep= line
	fields   []field
	spare    []field
	unclosed bool // the last split met a quote that never closes
}

// readSepLine takes note of Excel's "sep=;".
func (sp *splitter) readSepLine(text []byte) bool {
	text = bytes.TrimLeft(text, ` "`)
	if len(text) < 5 || !bytes.EqualFold(text[:4], []byte("sep=")) || !consistsOf(text[5:], "\" \t,;") {
		return false
	}
	if !isCellSymbol(text[4]) && text[4] != '"' {
		sp.declared = text[4]
	}
	return true
}

// delimiter returns the character that separates the fields of text: the
// declared one, a comma, semicolon or tab, or else a space.
func (sp *splitter) delimiter(text []byte) byte {
	if sp.declared != 0 && bytes.IndexByte(text, sp.declared) >= 0 {
		return sp.declared
	}
	commas, semicolons, tabs := 0, 0, 0
	paired, quoted := bytes.Count(text, []byte(`"`))%2 == 0, false
	for i, b := range text {
		switch {
		case b == '"':
			quoted = paired && !quoted
		case quoted:
		case b == ',' && (i > 0 && text[i-1] == '[' || i+1 < len(text) && text[i+1] == ']'): // R's [,1] and [1,]
		case b == ',':
			commas++
		case b == ';':
			semicolons++
		case b == '\t' && (i == 0 || text[i-1] != ','):
			tabs++
		}
	}
	// Decimal commas may outnumber the true separator by one.
	switch {
	case semicolons > 0 && semicolons >= min(commas, max(commas-1, 8)) && semicolons >= min(tabs, 8):
		return ';'
	case tabs > 0 && tabs >= min(commas+1, max(commas-1, 8)):
		return '\t'
	case commas > 0:
		return ','
	}
	return ' '
}

// split cuts a stretch of text at the delimiter, and takes the spaces and
// quotes off each field. A space as the delimiter stands for any white space.
// Unlike encoding/csv it keeps each field's place and does not allocate.
func (sp *splitter) split(text []byte, within field, delimiter byte) []field {
	text = text[:within.to]
	sp.fields, sp.unclosed = sp.fields[:0], false
	for at := int(within.from); at <= len(text); at++ {
		at = skipPadding(text, at, delimiter)
		if delimiter == ' ' && at == len(text) {
			break
		}
		f, end := sp.field(text, at, delimiter)
		if len(sp.fields) == maxFields {
			f, end = span(at, len(text)), len(text)
		}
		sp.fields, at = append(sp.fields, f.trim(text)), end
	}
	return sp.fields
}

func skipPadding(text []byte, at int, delimiter byte) int {
	for at < len(text) && (text[at] == ' ' || text[at] == '\t' && delimiter != '\t') {
		at++
	}
	return at
}

// field returns the field that starts at the given index, and where it ends.
func (sp *splitter) field(text []byte, at int, delimiter byte) (f field, end int) {
	if at < len(text) && (text[at] == '"' || text[at] == '\'') {
		closing := closingQuote(text, at+1, text[at])
		if end, ok := endAfterQuote(text, closing, delimiter); ok {
			return span(at+1, closing), end
		}
		sp.unclosed = sp.unclosed || closing < 0 && text[at] == '"'
	}
	end = at
	for end < len(text) && text[end] != delimiter && (delimiter != ' ' || text[end] != '\t') {
		end++
	}
	return span(at, end), end
}

// closingQuote returns the index of the first quote that is not doubled, or -1.
func closingQuote(text []byte, at int, quote byte) int {
	for ; at < len(text); at++ {
		if text[at] == quote {
			if at+1 == len(text) || text[at+1] != quote {
				return at
			}
			at++
		}
	}
	return -1
}

// endAfterQuote returns the end of a field with the given closing quote, and
// whether nothing else stands between the two.
func endAfterQuote(text []byte, closing int, delimiter byte) (int, bool) {
	if closing < 0 {
		return 0, false
	}
	end := skipPadding(text, closing+1, delimiter)
	if delimiter == ' ' && end > closing+1 {
		return closing + 1, true
	}
	return end, end == len(text) || text[end] == delimiter
}

type quoteState int

const (
	quoteOpen quoteState = iota
	quoteClosed
	quoteBroken
)

// continueQuoted says how a line that begins inside a quoted field ends.
func continueQuoted(text []byte, delimiter byte) quoteState {
	closing := closingQuote(text, 0, '"')
	if closing < 0 {
		return quoteOpen
	}
	end, ok := endAfterQuote(text, closing, delimiter)
	if !ok {
		return quoteBroken
	}
	var rest splitter
	if rest.split(text, span(end, len(text)), delimiter); rest.unclosed {
		return quoteOpen
	}
	return quoteClosed
}

// words appends the stretches of text that lie between the separators.
func words(dst []field, text []byte, within field, separators string) []field {
	for at := int(within.from); at < int(within.to) && len(dst) < maxFields; at++ {
		from := at
		for at < int(within.to) && !isOneOf(text[at], separators) {
			at++
		}
		if at > from {
			dst = append(dst, span(from, at))
		}
	}
	return dst
}

// filled returns the bounds of the fields that are not empty, and their number.
func filled(fields []field) (first, end, count int) {
	for i, f := range fields {
		if f.len() > 0 {
			if count++; count == 1 {
				first = i
			}
			end = i + 1
		}
	}
	return first, end, count
}
