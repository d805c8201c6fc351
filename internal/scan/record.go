package scan

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sudoku/sudoku/internal/text"
)

// The sizes of grid that are read.
const minSize, maxSize = 4, 25

// sizes has them with the likeliest first: 9, those with boxes, the rest. It is only read.
var sizes = [...]int{9, 4, 6, 8, 16, 12, 25, 10, 14, 15, 18, 20, 21, 22, 24, 5, 7, 11, 13, 17, 19, 23}

// A Grid holds digits by row and column, with 0 for an empty cell.
type Grid = [9][9]uint8

// A Record is a grid, or the reason why the text in its place is not one.
type Record struct {
	Grid     Grid // if it is 9x9; see also Rows
	Fault    *Fault
	Line     int
	OneLine  bool
	Solution *Record // nil if there is none

	Marks         *[81]uint16 // the candidates of each empty cell, bit d-1 for digit d; nil if there are none
	Clues, Played *Grid       // without and with the player's entries; nil if the same as Grid

	size      int     // 0 if the text has the shape of no grid
	cells     []uint8 // for any size but 9
	role      role
	text      []byte // of a OneLine record
	delimiter byte
	header    *header
}

// A Fault says where and why text is not a grid. Line and Column count from 1,
// and Column counts characters.
type Fault struct {
	Line, Column int
	Cause        string
}

// Rows returns a copy of the grid, of whatever size, or nil if there is a Fault.
func (r *Record) Rows() [][]uint8 {
	if r.Fault != nil || r.size == 0 {
		return nil
	}
	cells := make([]uint8, r.size*r.size)
	for i := range cells {
		cells[i] = r.at(i)
	}
	return slices.Collect(slices.Chunk(cells, r.size))
}

func (r *Record) at(i int) uint8 {
	if r.cells != nil {
		return r.cells[i]
	}
	return r.Grid[i/9][i%9]
}

func (r *Record) set(i int, value uint8) {
	if r.cells != nil {
		r.cells[i] = value
	} else {
		r.Grid[i/9][i%9] = value
	}
}

// holes returns the number of empty cells.
func (r *Record) holes() (n int) {
	for row := 0; row < 9 && r.size == 9; row++ {
		n += bytes.Count(r.Grid[row][:], []byte{0})
	}
	return n + bytes.Count(r.cells, []byte{0})
}

// isFull allows for a few cells that were left open or mistyped.
func (r *Record) isFull() bool { return r.holes() < r.size }

// isMask reports whether r has only ones, and more of them than a puzzle can.
func (r *Record) isMask() bool {
	return r.size == 9 && r.holes() < 81-9 && !slices.ContainsFunc(r.Grid[:], func(row [9]uint8) bool { return slices.Max(row[:]) > 1 })
}

// follows reports whether r can be a solution of the puzzle, right or wrong, or a stage on the way there.
func (r *Record) follows(puzzle *Record) bool {
	if r.size != puzzle.size || r.isFull() {
		return r.size == puzzle.size
	}
	for i := range r.size * r.size {
		if d := puzzle.at(i); d != 0 && d != r.at(i) {
			return false
		}
	}
	return true
}

// repeats counts the cells whose digit stood before in their row or column, and
// those for which only a box shows that. It knows the boxes of 9x9 alone.
func (r *Record) repeats() (lines, boxes int) {
	var inRow, inColumn, inBox [maxSize]uint32
	for i := range r.size * r.size {
		row, column, bit := i/r.size, i%r.size, uint32(1)<<r.at(i)&^1
		box := &inBox[(row/3*3+column/3)%maxSize]
		if (inRow[row]|inColumn[column])&bit != 0 {
			lines++
		} else if r.size == 9 && *box&bit != 0 {
			boxes++
		}
		inRow[row], inColumn[column], *box = inRow[row]|bit, inColumn[column]|bit, *box|bit
	}
	return lines, boxes
}

// fill reads size rows of size cells. A cell that is none stays empty, and the first such is the fault.
// Messages number the cells within stretches of the given length: a row, or the whole grid.
func fill(cells []cell, size, stretch int) Record {
	r := Record{Line: cells[0].line, size: size}
	if size != 9 {
		r.cells = make([]uint8, len(cells))
	}
	a := alphabetOf(cells, size)
	for i, c := range cells {
		value, ok := a.value(c)
		if !ok && r.Fault == nil {
			r.Fault = c.fault(i%stretch, size)
		}
		r.set(i, value)
	}
	r.noteEntries(cells)
	return r
}

// fillFlat reads the cells of a whole grid, in reading order. Their number gives the size.
func fillFlat(cells []cell) Record {
	size := sideOf(len(cells))
	if size == 9 && isMarked(cells, false) {
		return fillMarks(cells, len(cells))
	}
	if size > 0 {
		return fill(cells, size, len(cells))
	}
	if i := slices.IndexFunc(cells, func(c cell) bool { return !c.fits(max(9, min(len(cells)/10, maxSize))) }); i >= 0 {
		return Record{Line: cells[0].line, Fault: cells[i].fault(i, 9)}
	}
	want := 81
	if side := int(math.Round(math.Sqrt(float64(len(cells))))); side >= 12 && side <= maxSize && max(side*side-len(cells), len(cells)-side*side) <= 3 {
		want = side * side
	}
	return countFault(cells[0].line, cells[0].column, len(cells), want)
}

// sideOf returns the size of a grid with so many cells, or 0.
func sideOf(count int) int {
	if size := int(math.Sqrt(float64(count))); size*size == count && size >= minSize && size <= maxSize {
		return size
	}
	return 0
}

// An alphabet says how one grid writes its digits.
type alphabet struct {
	size     int
	blanks   blanks
	letters  uint8 // the value of A, or 0 if there are no letters
	fromZero uint8 // 1 if 0 is a digit, so that each stands for the next
	xIsDigit bool
}

// alphabetOf tells numbers, 1-9A-P, A-Y and 0-9A-F apart.
func alphabetOf(cells []cell, size int) alphabet {
	a := alphabet{size: size}
	var kinds [wordCell + 1]int
	zeros, xs := 0, 0
	for _, c := range cells {
		a.blanks |= c.blank
		kinds[c.kind]++
		if c.blank == zeroBlank {
			zeros++
		} else if c.kind == blankCell && c.value > 0 {
			xs++
		}
	}
	if size <= 9 {
		return a
	}
	if kinds[letterCell] > kinds[numberCell] {
		if a.letters = 10; kinds[digitCell] < kinds[letterCell]/size+1 {
			a.letters, a.xIsDigit = 1, size > 'X'-'A' && xs <= size
		}
	}
	// A 0 is a digit if the blanks are written in another way, or if it is too rare for them.
	hasTop := slices.ContainsFunc(cells, func(c cell) bool { v, _ := a.value(c); return int(v) == size })
	if zeros > 0 && zeros <= size && !hasTop && a.letters != 1 {
		a.fromZero = 1
	}
	return a
}

func (a alphabet) value(c cell) (uint8, bool) {
	value := c.value + a.fromZero
	switch {
	case c.blank == zeroBlank:
		return a.fromZero, true
	case c.blank == minusOneBlank: // Among other blanks it is a slip.
		return 0, a.blanks == minusOneBlank || a.fromZero == 1
	case c.kind <= blankCell && (c.value == 0 || !a.xIsDigit):
		return 0, true
	case c.kind == blankCell, c.kind == letterCell && a.letters > 0:
		value += a.letters - 1
	case c.kind == digitCell && a.letters != 1, c.kind == numberCell && a.letters == 0:
	default:
		return 0, false
	}
	if int(value) > a.size {
		return 0, false
	}
	return value, true
}

func (c cell) fault(index, size int) *Fault {
	text := c.text
	if c.blank == minusOneBlank {
		text = "-1"
	} else if text == "" {
		text = strconv.Itoa(int(c.value))
	}
	return &Fault{c.line, c.column, fmt.Sprintf("cell %d: %q is not a digit from 1 to %d or a blank", index+1, text, size)}
}

func faultf(line, column int, format string, args ...any) Record {
	return Record{Line: line, Fault: &Fault{line, column, fmt.Sprintf(format, args...)}}
}

func countFault(line, column, count, want int) Record {
	return faultf(line, column, "%s, want %d", text.Plural(count, "cell"), want)
}

func rowsFault(line, count, size int) Record {
	if count > size {
		return faultf(line, 1, "the block that starts here has %d rows, which do not divide into grids of %d", count, size)
	}
	return faultf(line, 1, "the grid that starts here has %s, want %d", text.Plural(count, "row"), size)
}

// refuseSize is for those who take 9x9 alone.
func (r *Record) refuseSize() {
	if r.size == 0 || r.size == 9 {
		return
	}
	cause := fmt.Sprintf("a %dx%[1]d grid; only 9x9 is supported", r.size)
	if strings.HasPrefix(cause, "a 8") || r.size == 11 || r.size == 18 {
		cause = "an" + cause[1:]
	}
	if r.OneLine {
		cause = fmt.Sprintf("%d cells, want 81: %s", r.size*r.size, cause)
	}
	r.Fault = &Fault{r.Line, 1, cause}
}
