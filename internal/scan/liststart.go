package scan

import "bytes"

const (
	openers = "[{("
	closers = "]})"

	// maxDepth is that of a list of grids.
	maxDepth = 3
)

// findList returns where the first list starts at or after the given index, or
// -1. Brackets that hold no cells, as in "[Puzzle]" or "int[9][9]", are not one.
func findList(text []byte, at int) int {
	for ; at < len(text); at++ {
		if b := text[at]; (b == '[' || b == '{' || b == '(') && startsList(text, at, 1) {
			return at
		}
	}
	return -1
}

func startsList(text []byte, at, depth int) bool {
	const reach = 256 // It bounds the work for each bracket.
	opener, next := text[at], skipSpaces(text, at+1)
	rest := text[next:min(next+reach, len(text))]
	switch {
	case depth > maxDepth:
		return true
	case len(rest) == 0 || isComment(rest) && !isDigit(rest[min(1, len(rest)-1)]):
		return opener != '(' || at == 0 || isOneOf(text[at-1], " ([")
	case opener == '(' && rest[0] != '(' && isOneOf(rest[0], openers):
		return false // a call, as in array([[
	case isOneOf(rest[0], openers):
		return startsList(text, next, depth+1)
	case isOneOf(rest[0], `"'`):
		if end := closingQuote(rest, 1, rest[0]); end > 0 {
			after := rest[skipSpaces(rest, end+1):]
			if isRowText(rest[1:end]) || isGridText(rest[1:end]) || opener == '{' && hasPrefix(after, ":") {
				return true
			}
		}
	}
	return startsWithCells(rest, closers[bytes.IndexByte([]byte(openers), opener)], depth > 1)
}

// startsWithCells asks for fewer cells of a list that is nested or goes on in the next line.
func startsWithCells(text []byte, closer byte, nested bool) bool {
	end := bytes.IndexByte(text, closer)
	if end < 0 {
		end = len(text)
	}
	good, bad := 0, 0
	for item := range bytes.FieldsFuncSeq(text[:end], func(r rune) bool { return r == ' ' || r == '\t' || r == ',' || r == ';' }) {
		if good == 9 || bad == 3 {
			break
		}
		item = item[bytes.LastIndexByte(item, '(')+1:]
		if isCell(bytes.Trim(item, `"')`)) {
			good++
		} else {
			bad++
		}
	}
	return good > bad && good >= 7 || nested && good > 0 && good+bad > 1 || end == len(text) && good > 0 && bad == 0 && closer != ')'
}

// isRowText reports whether a string in a list is a row, perhaps mistyped.
func isRowText(text []byte) bool { return len(text) >= 4 && !isCell(text) && isGroup(text, true) }
