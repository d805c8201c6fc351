package scan

import (
	"regexp"
	"slices"
	"strings"
)

// This file divides a line into the cells of one row, however the row is written.

// characters appends the cells that stand side by side in f.
func (f field) characters(cells []field) []field {
	hasEntries := hasEntries(f.text)
	for at := 0; at < len(f.text); at++ {
		from := at
		if hasEntries && f.text[at] == '+' && at+1 < len(f.text) && clueDigits[f.text[at+1]] {
			at++
		}
		cells = append(cells, f.slice(from, at+1))
	}
	return cells
}

// hasEntries reports whether a plus in text marks the digit after it as a player's, and is no
// blank. So it is if there are other blanks, or if the digits alone fill a box, a row or a grid.
func hasEntries(text string) bool {
	n := clueDigits.count(text)
	isFilled := n == 9 || n == 81 || n == 3 && len(text) <= 6
	eachMarksADigit := n+strings.Count(text, "+") == len(text) && !strings.Contains(text+"+", "++")
	return cellSymbols.count(text) > n || isFilled && eachMarksADigit
}

// minRowCells is the number of fields from which a line with slips in it is still a row.
const minRowCells = 7

// A cut is a line divided into the cells of a row.
type cut struct {
	fields    []field
	delimited bool // an empty field was written as one
	compact   bool // the cells stand side by side
	spaced    bool // some blanks are only spaces, found by their position
	pitch     int  // how wide the row or its middle box is drawn, to compare with its neighbours
}

var (
	rowSeparators = charsOf(" \t,;|\"[]")
	bars          = charsOf("|")
	spacedSymbols = charsOf(" 123456789")
)

// cutRow divides f into cells: by position, at its delimiter, at its words or
// character by character, whichever is the first to leave one cell in a field.
func cutRow(f field, delimiter byte) cut {
	hasOtherBars := strings.Count(f.text, ":") >= 6 || strings.Count(f.text, "!") >= 2
	if hasOtherBars && (delimiter == ' ' || delimiter == '|') {
		f.text, delimiter = strings.ReplaceAll(strings.ReplaceAll(f.text, ":", "|"), "!", "|"), '|'
	}
	switch delimiter {
	case '|':
		return cutDrawn(f).expanded()
	case ',':
		f.text = strings.TrimRight(f.text, ";") // padding from another locale
	case ' ':
		if pitch := spacedPitch(f.text); pitch > 0 {
			if c, ok := byPosition(cut{pitch: len(f.text)}, f, 9, pitch, 0); ok {
				return c
			}
		}
	}
	c := cut{delimited: delimiter != ' ', pitch: len(f.text)}
	if c.fields, _ = f.split(delimiter); strings.Contains(f.text, "|") { // Bars divide the boxes.
		var between []field
		for _, part := range c.fields {
			if part.isEmpty() {
				between = append(between, part)
			}
			for _, word := range part.words(bars) {
				between = append(between, word.trim())
			}
		}
		c.fields = between
	}
	return c.expanded().unpacked()
}

// spacedPitch returns the distance between the cells in a row without bars that has
// spaces for blanks, or 0. Its length shows that, so it works for the usual size alone.
func spacedPitch(text string) int {
	if n := len(text); n == 9 || n == 17 || n == 18 {
		return (n + 1) / 9
	}
	return 0
}

// cutDrawn divides a row that has bars between its cells or between its boxes.
func cutDrawn(f field) cut {
	var panes []field
	for at := 0; at <= len(f.text) && len(panes) < maxFields; {
		end := bars.find(f.text, at)
		panes, at = append(panes, f.slice(at, end)), end+1
	}
	last := len(panes) - 1
	framed := last > 1 && panes[0].trim().isEmpty() && panes[last].trim().isEmpty()
	words := cut{fields: f.words(rowSeparators)}
	if len(words.fields) == 9 {
		words.fields = withoutStep(words.fields)
	}
	if last == 2 || last == 4 && framed {
		if c, ok := spacedBoxes(panes[last/4:][:3], last == 4); ok {
			return c
		}
	}
	if last < minSize-1 || slices.ContainsFunc(panes, holdsCells) {
		return words
	}
	fields, _ := f.split('|')
	// Empty outer panes are a frame, unless they make nine cells of a row that has no other blanks.
	if slices.ContainsFunc(fields, func(f field) bool { return spell(f.text).kind == blankCell }) {
		first, end, _ := filled(fields)
		fields = fields[min(first, 1):max(end, len(fields)-1)]
	} else if isTight := hasPrefix(f.text, "| ") && panes[last].isEmpty(); framed && (len(panes) != 9 || isTight) {
		fields = fields[1 : len(fields)-1]
	}
	// Doubled bars are no empty cells where a row remains without them.
	isDoubled := func(pane field) bool { return pane.isEmpty() && strings.HasSuffix(f.text[:pane.at-f.at], "|") }
	if single := slices.DeleteFunc(slices.Clone(fields), isDoubled); len(single) >= 9 {
		fields = single
	}
	return cut{fields: fields, delimited: true}
}

// stepCellPattern is a cell of candidates as HoDoKu draws it with a step: a flag or the
// letter of a set before it, and a dash before each candidate that the step removes.
var stepCellPattern = regexp.MustCompile(`^[*#@^A-Z]?((?:-?[1-9]){2,})$`)

// withoutStep returns the cells of a row as they were before the step that is drawn on them.
func withoutStep(words []field) []field {
	if !slices.ContainsFunc(words, func(f field) bool { return !isLetter(f.text[0]) }) {
		return words // Names such as A11 make a header.
	}
	for i, f := range words {
		if match := stepCellPattern.FindStringSubmatch(f.text); match != nil {
			if plain := strings.ReplaceAll(match[1], "-", ""); spell(plain).marked {
				words[i] = field{f.end() - len(plain), plain}
			}
		}
	}
	return words
}

// holdsCells reports whether several cells share the pane.
func holdsCells(pane field) bool {
	words := pane.words(rowSeparators)
	return len(words) > 1 && (!words[0].isWord() || stepCellPattern.MatchString(words[0].text))
}

// spacedBoxes reads three boxes whose blanks may be spaces. The middle box,
// which has a bar on both sides, shows where the cells stand.
func spacedBoxes(boxes []field, framed bool) (c cut, ok bool) {
	width := len(boxes[1].text)
	pitch, margin := (width+1)/3, width/7
	missing := width - len(boxes[0].text) // A row without a frame may lack the first margin.
	startsAlike := missing == 0 || missing == margin && !framed
	ok = startsAlike && slices.Contains([]int{3, 5, 6, 7, 9}, width)
	if c.pitch = width; framed {
		c.pitch, ok = -width, ok && len(boxes[2].text) == width
	}
	for i := 0; ok && i < len(boxes); i, missing = i+1, 0 {
		c, ok = byPosition(c, boxes[i], 3, pitch, margin-missing)
	}
	return c, ok
}

// byPosition adds count cells that stand pitch apart, starting at the margin.
// It fails if f has more than digits and spaces, or anything between the cells.
func byPosition(c cut, f field, count, pitch, margin int) (cut, bool) {
	for i := range len(f.text) {
		isCell := (i-margin)%pitch == 0 && (i-margin)/pitch < count
		if b := f.text[i]; b != ' ' && (!isCell || !clueDigits[b]) {
			return c, false
		}
	}
	for i := range count {
		at := min(margin+i*pitch, len(f.text))
		cell := f.slice(at, min(at+1, len(f.text))).trim()
		c.fields, c.spaced = append(c.fields, cell), c.spaced || cell.isEmpty()
	}
	return c, true
}

// unpacked cuts again where the fields hold several cells each: a spreadsheet
// that does not know the separator keeps a whole row in one, and tabs may divide only the boxes.
func (c cut) unpacked() cut {
	first, end, n := filled(c.fields)
	if n == 0 || n != end-first || n > maxGroups+1 {
		return c
	}
	var finer cut
	for _, f := range c.fields[first:end] {
		finer.fields = append(finer.fields, f.words(rowSeparators)...)
	}
	if delimiter := commonDelimiter(c.fields[first].text); n == 1 && delimiter != ' ' {
		finer.fields, _ = c.fields[first].split(delimiter)
		finer.delimited = true
	}
	if len(finer.fields) < 2*n {
		return c
	}
	finer = finer.expanded()
	if isProse := count(finer.fields, field.isWord) > len(finer.fields)/4; isProse || len(finer.fields) < minSize {
		return c
	}
	return finer
}

// maxGroups is the most boxes that a row has.
const maxGroups = 5

// expanded splits "003020600" and "003 020 600" into characters. Labels may stand around them.
func (c cut) expanded() cut {
	first, end, written := filled(c.fields)
	fields := c.fields[first:end]
	if written > 0 && written <= maxGroups && (written > 1 && isLetterRow(fields) || isRareBlankRow(fields)) {
		var cells []field
		for _, f := range fields {
			cells = f.characters(cells)
		}
		return cut{fields: cells, compact: true, pitch: c.pitch}
	}
	longest := longestGroup(fields)
	// A short group among empty or many fields is a mistyped cell, such as 35.
	if isAmongCells := written < len(fields) || len(c.fields) >= minRowCells; longest == 0 || longest < minRowCells && isAmongCells {
		return c
	}
	var cells []field
	groups, others := 0, 0
	for _, f := range fields {
		if len(f.text) >= max(longest-1, 2) && isGroup(f.text) {
			cells, groups = f.characters(cells), groups+1
			continue
		}
		if cells = append(cells, f); !f.isWord() {
			others++
		}
	}
	if groups > maxGroups || others > 2 {
		return c
	}
	return cut{fields: cells, compact: true, pitch: c.pitch}
}

// longestGroup returns the length of the longest field that is several cells, or 0.
func longestGroup(fields []field) (longest int) {
	for _, f := range fields {
		if len(f.text) > max(longest, 1) && spell(f.text).kind > digitCell && isGroup(f.text) {
			longest = len(f.text)
		}
	}
	return longest
}

// isGroup reports whether text is several cells side by side, perhaps mistyped.
func isGroup(text string) bool {
	isFloat := strings.Contains(strings.ToLower(text), "0e+")
	if len(text) > 2*maxSize || rowSeparators.count(text) > 0 || isFloat || isDate(text) {
		return false
	}
	others, kinds := countOthers(text)
	hasStrangeBlanks := len(text) >= 9 && kinds <= 2 && others < len(text)
	startsWithWord := len(text) > 1 && isWordLetter(text[0]) && isWordLetter(text[1])
	isMostlyCells := others <= len(text)/3 && !startsWithWord
	return hasStrangeBlanks || isMostlyCells || isLetterRow([]field{{text: text}})
}

// isWordLetter leaves out x, which is a blank.
func isWordLetter(b byte) bool { return isLetter(b) && !cellSymbols[b] }

// isLetterRow reports whether the groups make a row that is long enough to have letters for digits, and has only those.
func isLetterRow(groups []field) bool {
	size := len(groups) * len(groups[0].text)
	hasLetter := func(f field) bool { return countForeign(f.text, 9) > 0 }
	isOdd := func(f field) bool { return len(f.text) != len(groups[0].text) || countForeign(f.text, size) > 0 }
	return size <= maxSize && slices.ContainsFunc(groups, hasLetter) && !slices.ContainsFunc(groups, isOdd)
}

// isRareBlankRow reports whether the groups make a row that has ? or + for its blanks.
func isRareBlankRow(groups []field) bool {
	length := len(groups[0].text)
	size := len(groups) * length
	hasBlank := func(f field) bool { return strings.ContainsAny(f.text, "?+") }
	isOdd := func(f field) bool {
		return len(f.text) != length || countForeign(f.text, size) > 0 || cellSymbols.count(f.text) > clueDigits.count(f.text)
	}
	return length > 1 && size >= minSize && size <= maxSize && slices.ContainsFunc(groups, hasBlank) && !slices.ContainsFunc(groups, isOdd)
}

var datePattern = regexp.MustCompile(`^((19|20)\d\d[-./]\d\d?[-./]\d\d?(T\S*)?|\d\d?[-./]\d\d?[-./](19|20)\d\d|\d\d[-./]\d\d[-./]\d\d)$`)

// isDate tells "2019-05-01" from a row with dashes for blanks, which has no zero and no digit twice.
func isDate(text string) bool {
	unlikeRow := func(r rune) bool { return r == '0' || digits[byte(r)] && strings.Count(text, string(r)) > 1 }
	return strings.ContainsAny(text, "-./") && strings.ContainsFunc(text, unlikeRow) && datePattern.MatchString(text) // the slowest last
}
