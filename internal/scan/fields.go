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
func (f field) isWord() bool             { return spell(f.text).kind == wordCell }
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
		if at < len(text) && (text[at] == '"' || text[at] == '\'') {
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

// cutRow divides f into cells: by position, at its delimiter, at its words or
// character by character, whichever is the first to leave one cell in a field.
func cutRow(f field, delimiter byte) cut {
	if (delimiter == ' ' || delimiter == '|') && strings.Count(f.text, ":")/6+strings.Count(f.text, "!")/2 > 0 { // These serve as bars too.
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
	} else if framed && (last != 8 || hasPrefix(f.text, "| ") && panes[last].isEmpty()) {
		fields = fields[1 : len(fields)-1]
	}
	// Doubled bars are no empty cells where a row remains without them.
	isDoubled := func(pane field) bool { return pane.isEmpty() && strings.HasSuffix(f.text[:pane.at-f.at], "|") }
	if single := slices.DeleteFunc(slices.Clone(fields), isDoubled); len(single) >= 9 {
		fields = single
	}
	return cut{fields: fields, delimited: true}
}

// holdsCells reports whether several cells share the pane.
func holdsCells(pane field) bool {
	words := pane.words(rowSeparators)
	return len(words) > 1 && spell(words[0].text).kind < wordCell
}

// spacedBoxes reads three boxes whose blanks may be spaces. The middle box,
// which has a bar on both sides, shows where the cells stand.
func spacedBoxes(boxes []field, framed bool) (c cut, ok bool) {
	width := len(boxes[1].text)
	pitch, margin := (width+1)/3, width/7
	missing := width - len(boxes[0].text) // A row without a frame may lack the first margin.
	ok = slices.Contains([]int{3, 5, 6, 7, 9}, width) && (missing == 0 || missing == margin && !framed)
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
	first, end, n := filled(c.fields)
	if n == 0 || n != end-first || n > maxGroups+1 {
		return c
	}
	var finer cut
	for _, f := range c.fields[first:end] {
		finer.fields = append(finer.fields, f.words(rowSeparators)...)
	}
	if delimiter := commonDelimiter(c.fields[first].text); n == 1 && delimiter != ' ' && delimiter != '|' {
		finer.fields, _ = c.fields[first].split(delimiter)
		finer.delimited = true
	}
	if len(finer.fields) < 2*n {
		return c
	}
	if finer = finer.expanded(); len(finer.fields) < minSize || count(finer.fields, field.isWord) > len(finer.fields)/4 {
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
	case len(text) > 2*maxSize || rowSeparators.count(text) > 0 || strings.Contains(strings.ToLower(text), "0e+") || isDate(text):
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

// isDate tells "2019-05-01" from a row with dashes for blanks, which has no zero and no digit twice.
func isDate(text string) bool {
	if len(text) < 8 || !digits[text[0]] || !strings.ContainsAny(text, "-./") {
		return false
	}
	unlikeRow := func(r rune) bool { return r == '0' || digits[byte(r)] && strings.Count(text, string(r)) > 1 }
	return (len(text) > 9 || strings.ContainsFunc(text, unlikeRow)) && datePattern.MatchString(text)
}
