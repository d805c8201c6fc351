package scan

import (
	"regexp"
	"slices"
	"strings"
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
func (f field) isEmpty() bool            { return f.text == "" }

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
	case tabs > 0 && tabs >= min(commas+1, decimals):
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
		for at < len(text) && spaces[text[at]] && (delimiter != '\t' || text[at] == ' ') {
			at++
		}
		return at
	}
	ends := func(at int) bool {
		return at == len(text) || text[at] == delimiter || delimiter == ' ' && text[at] == '\t'
	}
	fields, open = make([]field, 0, min(strings.Count(text, string(rune(delimiter)))+1, 128)), -1
	for at := pad(0); at < len(text) || at == len(text) && delimiter != ' '; at = pad(at + 1) {
		if len(fields) == maxFields {
			return append(fields, f.from(at)), open
		}
		from := at
		if hasPrefix(text[at:], `"`, "'") {
			closing := closingQuote(text, at)
			if closing < 0 && text[at] == '"' && open < 0 {
				open = f.at + at
			}
			if after := closing + 1; closing >= 0 && (ends(after) || delimiter != ' ' && ends(pad(after))) {
				for fields, at = append(fields, f.slice(from+1, closing).trim()), after; !ends(at); {
					at++
				}
				continue
			}
		}
		for !ends(at) {
			at++
		}
		fields = append(fields, f.slice(from, at).trim())
	}
	return fields, open
}

// closingQuote returns the index of the next quote like the one at the given index that is not doubled, or -1.
func closingQuote(text string, at int) int {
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

// characters appends the cells that stand side by side in f. A plus belongs to the digit after it.
func (f field) characters(cells []field) []field {
	for at := 0; at < len(f.text); at++ {
		from := at
		if f.text[at] == '+' && at+1 < len(f.text) && clueDigits[f.text[at+1]] {
			at++
		}
		cells = append(cells, f.slice(from, at+1))
	}
	return cells
}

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

// cutRow divides f into cells: at its delimiter, by position, at its words or
// character by character, whichever is the first to leave one cell in a field.
func cutRow(f field, delimiter byte) cut {
	if delimiter == ' ' && (strings.Count(f.text, ":") >= 6 || strings.Count(f.text, "!") >= 2) || delimiter == '|' {
		f.text = drawBars(f.text)
		return cutDrawn(f).expanded()
	}
	if delimiter == ',' {
		f.text = strings.TrimRight(f.text, ";") // padding from another locale
	}
	fields, _ := f.split(delimiter)
	if delimiter == ' ' {
		if pitch := spacedPitches[min(len(f.text), len(spacedPitches)-1)]; pitch > 0 {
			if c, ok := byPosition(cut{pitch: len(f.text)}, f, (len(f.text)+pitch-1)/pitch, pitch, 0); ok {
				return c
			}
		}
		return cut{fields: fields, pitch: len(f.text)}.expanded().unpacked()
	}
	if strings.Contains(f.text, "|") { // Bars divide the boxes.
		var between []field
		for _, part := range fields {
			if !strings.Contains(part.text, "|") {
				between = append(between, part)
				continue
			}
			for _, word := range part.words(bars) {
				between = append(between, word.trim())
			}
		}
		fields = between
	}
	return cut{fields: fields, delimited: true}.expanded().unpacked()
}

// spacedPitches has the distance between the cells in a row without bars that
// has spaces for blanks, by its length. Only the usual size can be told in this way.
var spacedPitches = [20]int{9: 1, 17: 2, 18: 2}

// drawBars replaces what else serves as an upright line.
func drawBars(text string) string {
	if strings.Count(text, ":") >= 6 {
		text = strings.ReplaceAll(text, ":", "|")
	}
	if strings.Count(text, "!") >= 2 {
		text = strings.ReplaceAll(text, "!", "|")
	}
	return text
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
	if inner := panes; last == 2 || last == 4 && framed {
		if last == 4 {
			inner = panes[1:last]
		}
		if c, ok := spacedBoxes(inner, last == 4); ok {
			return c
		}
		words.pitch = len(inner[1].text)
	}
	c := cut{delimited: true}
	c.fields, _ = f.split('|')
	if last < minSize-1 || slices.ContainsFunc(c.fields, holdsCells) {
		return words
	}
	// Empty outer panes are a frame, unless they make nine cells of a row that has no other blanks.
	if slices.ContainsFunc(c.fields, func(f field) bool { return spell(f.text).kind == blankCell }) {
		first, end, _ := filled(c.fields)
		c.fields = c.fields[min(first, 1):max(end, len(c.fields)-1)]
	} else if framed && (last != 8 || hasPrefix(f.text, "| ") && panes[last].isEmpty()) {
		c.fields = c.fields[1 : len(c.fields)-1]
	}
	if len(words.fields) >= 9 || strings.Contains(f.text, "  ") { // Doubled bars are then no empty cells.
		if single := slices.DeleteFunc(slices.Clone(c.fields), func(p field) bool { return isBetweenBars(f, p) }); len(single) >= 9 {
			c.fields = single
		}
	}
	return c
}

func isBetweenBars(row, pane field) bool {
	at := pane.at - row.at
	return pane.isEmpty() && (at == 0 || row.text[at-1] == '|')
}

// holdsCells reports whether several cells share the field.
func holdsCells(f field) bool {
	first := f.text[:rowSeparators.find(f.text, 0)]
	return first != "" && first != f.text && spell(first).kind < wordCell && spell(f.text).kind == wordCell
}

// spacedBoxes reads three boxes whose blanks may be spaces. The middle box,
// which has a bar on both sides, shows where the cells stand.
func spacedBoxes(boxes []field, framed bool) (c cut, ok bool) {
	c.pitch = len(boxes[1].text)
	pitch, margin := (c.pitch+1)/3, c.pitch/7
	missing := c.pitch - len(boxes[0].text) // A row without a frame may lack the first margin.
	if !slices.Contains([]int{3, 5, 6, 7, 9}, c.pitch) ||
		missing != 0 && (framed || missing != margin) || framed && len(boxes[2].text) != c.pitch {
		return c, false
	}
	c, ok = byPosition(c, boxes[0], 3, pitch, margin-missing)
	for i := 1; ok && i < len(boxes); i++ {
		c, ok = byPosition(c, boxes[i], 3, pitch, margin)
	}
	if framed {
		c.pitch = -c.pitch
	}
	return c, ok
}

// byPosition adds count cells that stand pitch apart, starting at the margin.
// It fails if f has more than digits and spaces, or anything between the cells.
func byPosition(c cut, f field, count, pitch, margin int) (cut, bool) {
	for i := range len(f.text) {
		if b := f.text[i]; !spacedSymbols[b] || b != ' ' && (i < margin || (i-margin)%pitch != 0 || (i-margin)/pitch >= count) {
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
	first, end, count := filled(c.fields)
	if count == 0 || count != end-first || count > maxGroups+1 {
		return c
	}
	if lone := c.fields[first]; count == 1 && spell(lone.text).kind == wordCell {
		if delimiter := commonDelimiter(lone.text); delimiter != ' ' && delimiter != '|' {
			fields, _ := lone.split(delimiter)
			return c.or(cut{fields: fields, delimited: true}.expanded())
		}
	}
	var words []field
	for _, f := range c.fields[first:end] {
		words = append(words, f.words(rowSeparators)...)
	}
	if len(words) < 2*count {
		return c
	}
	return c.or(cut{fields: words}.expanded())
}

// or returns the finer cut if nearly all of its fields are cells, and otherwise c.
func (c cut) or(finer cut) cut {
	words := 0
	for _, f := range finer.fields {
		if spell(f.text).kind == wordCell {
			words++
		}
	}
	if len(finer.fields) < minSize || words > len(finer.fields)/4 {
		return c
	}
	return finer
}

// maxGroups is the most boxes that a row has.
const maxGroups = 5

// expanded splits "003020600" and "003 020 600" into characters. Labels may stand around them.
func (c cut) expanded() cut {
	first, end, count := filled(c.fields)
	fields, longest := c.fields[first:end], 0
	for _, f := range fields {
		if len(f.text) > max(longest, 1) && spell(f.text).kind > digitCell && isGroup(f.text) {
			longest = len(f.text)
		}
	}
	if count > 1 && count <= maxGroups && count == len(fields) && isLetterRow(fields) {
		longest = -len(fields[0].text)
	}
	if longest == 0 || longest > 0 && longest < minRowCells && (count < len(fields) || len(c.fields) >= minRowCells) {
		return c
	}
	var cells []field
	groups, others := 0, 0
	for _, f := range fields {
		switch {
		case longest < 0 || len(f.text) >= max(longest-1, 2) && isGroup(f.text):
			cells, groups = f.characters(cells), groups+1
		case spell(f.text).kind < wordCell:
			others++
			fallthrough
		default:
			cells = append(cells, f)
		}
	}
	if groups > maxGroups || others > 2 {
		return c
	}
	return cut{fields: cells, compact: true, pitch: c.pitch}
}

// isGroup reports whether text is several cells side by side, perhaps mistyped.
func isGroup(text string) bool {
	others, kinds := countOthers(text)
	startsWithWord := len(text) > 1 && isLetter(text[0]) && isLetter(text[1]) && !cellSymbols[text[0]] && !cellSymbols[text[1]]
	switch {
	case len(text) > 2*maxSize || rowSeparators.count(text) > 0 || isDate(text):
		return false
	case len(text) >= 9 && kinds <= 2 && others < len(text):
		return true
	}
	return others <= len(text)/3 && !startsWithWord || isLetterRow([]field{{text: text}})
}

// isLetterRow reports whether the groups make a row that is long enough to have letters for digits, and has only those.
func isLetterRow(groups []field) bool {
	size := len(groups) * len(groups[0].text)
	hasLetter := func(f field) bool { return countForeign(f.text, 9) > 0 }
	return size > 9 && size <= maxSize && slices.ContainsFunc(groups, hasLetter) && !slices.ContainsFunc(groups, func(f field) bool {
		return len(f.text) != len(groups[0].text) || countForeign(f.text, size) > 0
	})
}

var datePattern = regexp.MustCompile(`^((19|20)\d\d[-./]\d\d?[-./]\d\d?(T\S*)?|\d\d?[-./]\d\d?[-./](19|20)\d\d|\d\d[-./]\d\d[-./]\d\d)$`)

// isDate tells "2019-05-01" from a row with dashes for blanks. Nine characters
// without a zero could be either, and count as a row.
func isDate(text string) bool {
	return len(text) >= 8 && digits[text[0]] && strings.ContainsAny(text, "-./") &&
		(len(text) != 9 || strings.Contains(text, "0")) && datePattern.MatchString(text)
}
