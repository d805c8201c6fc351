package scan

import "strings"

// This file is the part of the shape stage that tells a list from brackets in a title.

const (
	maxDepth = 3   // of lists in lists: that of a list of grids
	reach    = 256 // how far past a bracket the text must show that it starts a list
)

var (
	openers  = charsOf("[{(")
	closers  = charsOf("]})")
	itemEnds = charsOf(" \t,;")
)

func closerOf(opener byte) byte { return "]})"[strings.IndexByte("[{(", opener)] }

// findList returns where the first list starts at or after the given index, or
// -1. Brackets that hold no cells, as in "[Puzzle]" or "int[9][9]", are not one.
func findList(text string, at int) int {
	for at = openers.find(text, at); at < len(text); at = openers.find(text, at+1) {
		if startsList(text, at, 1) {
			return at
		}
	}
	return -1
}

// startsList reports whether the bracket at the given index, so deep in others, opens a list of cells.
func startsList(text string, at, depth int) bool {
	opener, next := text[at], spaces.skip(text, at+1)
	rest := text[next:min(next+reach, len(text))]
	isNumbered := hasPrefix(rest, "#") && digits.skip(rest, 1) > 1
	switch {
	case depth > maxDepth:
		return true
	case rest == "" || isComment(rest) && !isNumbered:
		isCall := opener == '(' && at > 0 && strings.IndexByte(" ([", text[at-1]) < 0
		return !isCall
	case opener == '(' && rest[0] != '(' && openers[rest[0]]:
		return false // a call, as in array([[
	case openers[rest[0]]:
		return startsList(text, next, depth+1)
	case hasPrefix(rest, `"`, "'") && startsWithRowOrKey(rest, opener):
		return true
	}
	inside, _, closed := strings.Cut(rest, string(rune(closerOf(opener))))
	cells, others := countItems(inside)
	// It takes fewer cells if the list is nested or goes on in the next line.
	isNested := depth > 1 && cells > 0 && cells+others > 1
	goesOn := !closed && cells > 0 && others == 0 && opener != '('
	isWritten := digits.count(inside) > 0 || strings.ContainsAny(inside, `"'.`) // and not [a, b, c, d]
	isShortestRow := opener == '[' && at == 0 && cells == minSize && others == 0 && isWritten
	return cells >= minRowCells || isNested || goesOn || isShortestRow
}

// startsWithRowOrKey reports whether the string at the start of text holds several cells, or is an object's key.
func startsWithRowOrKey(text string, opener byte) bool {
	first, after, _ := strings.Cut(text[1:], text[:1])
	isRow := len(first) >= minSize && isGroup(first) && spell(first).kind > digitCell
	isKey := opener == '{' && hasPrefix(strings.TrimLeft(after, " \t"), ":")
	return isRow || isKey || cellSymbols.count(first) >= 9
}

// countItems counts the items of a list that are cells, and the others, up to the third of those.
func countItems(inside string) (cells, others int) {
	for _, item := range (field{text: inside}).words(itemEnds) {
		argument := item.text[strings.LastIndexByte(item.text, '(')+1:] // as in np.int64(3)
		if spell(strings.Trim(argument, `"')`)).isSound() {
			cells++
		} else if others++; others == 3 {
			break
		}
	}
	return cells, others
}
