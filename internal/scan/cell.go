package scan

import (
	"math"
	"strconv"
	"strings"
)

// The sizes of grid that are read.
const minSize, maxSize = 4, 25

type cellKind uint8

const (
	emptyCell  cellKind = iota // nothing was written: a blank, or padding
	blankCell                  // a blank that was written, such as 0 or NA
	digitCell                  // 1 to 9
	numberCell                 // 10 to 25
	letterCell                 // its value is its place in the alphabet
	slipCell                   // what a slip of the finger makes of a cell, or pencil marks
	wordCell
)

// blanks is a set of ways to write a blank.
type blanks uint16

const (
	emptyBlank blanks = 1 << iota
	spaceBlank
	dashBlank
	underscoreBlank
	starBlank
	zeroBlank
	otherBlank
	minusOneBlank
	questionBlank
	plusBlank

	// rareBlanks are blanks only in a grid that has no others. Among others they are slips.
	rareBlanks = minusOneBlank | questionBlank | plusBlank

	writtenBlanks = ^(emptyBlank | spaceBlank)
)

// A cell is what a field spells. Whether that is a cell of a given grid is for [fill] to say.
type cell struct {
	text    string // as it came, cut short; only where a message may need it
	line    int
	column  int
	kind    cellKind
	value   uint8
	blank   blanks
	entered bool   // by the player, and not a clue
	marked  bool   // it can be read as pencil marks
	marks   uint16 // bit d-1 for digit d
}

var (
	cellSymbols = charsOf("0123456789._-xX*")
	clueDigits  = charsOf("123456789")
	slipSymbols = charsOf("0123456789.,-+")
)

func (l *line) cell(f field) cell {
	c := spell(f.text)
	c.line, c.column = l.number, l.column(f)
	if c.kind > digitCell || c.blank&rareBlanks != 0 {
		c.text = excerpt(l.source(f))
	}
	return c
}

func (l *line) cells(fields []field) []cell {
	cells := make([]cell, len(fields))
	for i, f := range fields {
		cells[i] = l.cell(f)
	}
	return cells
}

func spell(text string) cell {
	switch {
	case text == "":
		return cell{}
	case len(text) == 1:
		return symbols[text[0]]
	case len(text) == 2 && (text[0] == '+' || text[0]|0x20 == 'u') && clueDigits[text[1]]:
		return cell{kind: digitCell, value: text[1] - '0', entered: true}
	case isMissing(text):
		return cell{kind: blankCell, blank: otherBlank}
	}
	c := cell{kind: wordCell}
	c.marks, c.marked = pencilMarks(text)
	switch n, ok := smallNumber(text); {
	case ok && n < 0:
		return cell{kind: blankCell, blank: minusOneBlank}
	case ok && n <= 9:
		return symbols['0'+n]
	case ok:
		c.kind, c.value = numberCell, uint8(n)
	case c.marked, isSlip(text):
		c.kind = slipCell
	}
	return c
}

// isSlip reports whether text, of two or more characters, is a mistyped cell: a short number, or any one character as a float.
func isSlip(text string) bool {
	isFloat := text[1] == '.' && strings.Trim(text[2:], "0eE+") == ""
	return isFloat || len(text) <= 3 && slipSymbols.spans(text)
}

// pencilMarks reads rising digits, perhaps flagged as forums do it, or {} for none.
func pencilMarks(text string) (marks uint16, ok bool) {
	if text == "{}" {
		return 0, true
	}
	for _, b := range []byte(strings.Trim(text, "*#@^")) {
		if !clueDigits[b] || marks>>(b-'1') != 0 {
			return 0, false
		}
		marks |= 1 << (b - '1')
	}
	return marks, marks != 0
}

// smallNumber reads a whole number from -1 to maxSize, also as 3.0, 3., 3,00 or 1.2e+01.
func smallNumber(text string) (int, bool) {
	whole := digits.skip(text, 1)
	startsRight := digits[text[0]] || strings.HasPrefix(text, "-1")
	isShort := whole < 2 || whole == 2 && text[0] != '0'
	if isGoSyntax := strings.ContainsAny(text, "_xX"); !startsRight || !isShort || isGoSyntax {
		return 0, false
	}
	n, err := strconv.ParseFloat(strings.Replace(text, ",0", ".0", 1), 64)
	return int(n), err == nil && n >= -1 && n <= maxSize && n == math.Trunc(n)
}

// symbols spells the cells of one character. It is only read.
var symbols = func() (cells [256]cell) {
	spellings := map[byte]blanks{
		'0': zeroBlank, '-': dashBlank, '_': underscoreBlank, '*': starBlank, '.': otherBlank, 'x': otherBlank, 'X': otherBlank,
		'?': questionBlank, '+': plusBlank,
	}
	for i := range cells {
		b, c := byte(i), &cells[i]
		switch c.kind, c.blank = slipCell, spellings[b]; {
		case clueDigits[b]:
			c.kind, c.value = digitCell, b-'0'
		case isLetter(b):
			c.kind, c.value = letterCell, b|0x20-'a'+1
		}
		if c.blank != 0 {
			c.kind = blankCell
		}
	}
	return cells
}()

func isMissing(text string) bool {
	for _, word := range [...]string{"NA", "NaN", "<NA>", "None", "null", "nil", "np.nan", "pd.NA"} {
		if strings.EqualFold(text, word) {
			return true
		}
	}
	return false
}

func (c cell) isBlank() bool { return c.kind <= blankCell }

// isSound reports whether c can be a cell in a grid of some size.
func (c cell) isSound() bool { return c.kind < slipCell }

// spelling returns c without its place, so that cells which are written alike are equal.
func (c cell) spelling() cell { return cell{text: c.text, kind: c.kind, value: c.value} }

// fits reports whether c can be a cell in a grid of the given size.
func (c cell) fits(size int) bool {
	if c.kind == letterCell && size <= 9 {
		return false
	}
	return c.isBlank() || c.isSound() && int(c.value) <= size
}

// ordinal returns the whole number in c, or the place of its letter.
func (c cell) ordinal() (int, bool) {
	if c.kind < slipCell {
		return int(c.value), c.value > 0 || c.blank == zeroBlank
	}
	n, err := strconv.Atoi(strings.TrimSuffix(c.text, ".0"))
	return n, err == nil
}

// counts reports whether the cells count up or down by ones, as labels do.
func counts(cells []cell) bool {
	first, _ := cells[0].ordinal()
	second, _ := cells[1].ordinal()
	step := second - first
	for i, c := range cells {
		n, ok := c.ordinal()
		if c.kind == letterCell && cells[0].kind != letterCell { // A follows 9.
			n += 9
		}
		if !ok || n != first+i*step {
			return false
		}
	}
	return step == 1 || step == -1
}

// countOthers returns how many characters of text are no cells of one character, and how many of those differ.
func countOthers(text string) (others, kinds int) {
	var seen charset
	for i := range len(text) {
		if b := text[i]; !cellSymbols[b] {
			if others++; !seen[b] {
				seen[b] = true
				kinds++
			}
		}
	}
	return others, kinds
}

// countForeign returns how many characters of text are no cells in a grid of the given size.
func countForeign(text string, size int) (n int) {
	for i := range len(text) {
		if !symbols[text[i]].fits(size) {
			n++
		}
	}
	return n
}

// excerpt returns as much of raw as a message may quote, and does not keep the rest alive.
func excerpt(raw string) string {
	const limit = 20
	if len(raw) <= limit {
		return strings.Clone(raw)
	}
	return strings.ToValidUTF8(raw[:limit], "") + "..."
}
