package scan

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sudoku/sudoku/internal/text"
)

// maxSmall is the largest size whose grids have fewer cells than minGridText.
const maxSmall = 6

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
	Claim    *Claim  // in place of a grid, if the record is the Guest's

	Marks         *[81]uint16 // the candidates of each empty cell, bit d-1 for digit d; nil if there are none
	Clues, Played *Grid       // without and with the player's entries; nil if the same as Grid

	size      int     // 0 if the text has the shape of no grid
	cells     []uint8 // for any size but 9
	alphabet  alphabet
	lastLine  int // of a grid of rows
	role      role
	doubt     doubt
	text      []byte // of a OneLine record
	delimiter byte
	header    *header
}

// A doubt is what else a record may turn out to be, once the next one is known.
type doubt uint8

const (
	noDoubt       doubt = iota
	maybeTitle          // a bad line of a table, or the title of what follows
	maybeCaption        // a puzzle that is not read, or a remark on a grid that it touches
	maybeSource         // a puzzle that is not read, or the source of the grids around it
	maybeSolution       // a full grid, or the solution of a puzzle that is lost
)

const lostPuzzle = "the line has a solution but no puzzle"

// A Fault says where and why text is not a grid. Line and Column count from 1,
// and Column counts characters.
type Fault struct {
	Line, Column int
	Cause        string
}

// end returns the last line of a grid of rows, and the first of any other record.
func (r *Record) end() int { return max(r.Line, r.lastLine) }

// Size returns the number of rows, or 0 if the text has the shape of no grid.
func (r *Record) Size() int { return r.size }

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

// isOpen reports whether r has both clues and cells to fill.
func (r *Record) isOpen() bool { return !r.isFull() && r.holes() < r.size*r.size }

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
	r.alphabet = alphabetOf(cells, size)
	for i, c := range cells {
		value, ok := r.alphabet.value(c)
		if !ok && r.Fault == nil {
			r.Fault = r.alphabet.fault(c, i%stretch)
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
	if side := oversideOf(len(cells)); side > 0 {
		return oversizeFault(cells[0].line, cells[0].column, side)
	}
	if i := slices.IndexFunc(cells, func(c cell) bool { return !c.fits(max(9, min(len(cells)/10, maxSize))) }); i >= 0 {
		return Record{Line: cells[0].line, Fault: cells[i].fault(i, 9)}
	}
	want, side := 81, int(math.Round(math.Sqrt(float64(len(cells)))))
	if isNearly := max(side*side-len(cells), len(cells)-side*side) <= 3; isNearly && side >= 12 && side <= maxSize {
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

func faultf(line, column int, format string, args ...any) Record {
	return Record{Line: line, Fault: &Fault{line, column, fmt.Sprintf(format, args...)}}
}

// oversideOf returns the size of a grid with so many cells if that is beyond the largest, or 0.
// It leaves out 27, since those 729 cells are likelier a 9x9's candidates.
func oversideOf(count int) int {
	if size := int(math.Sqrt(float64(count))); size*size == count && size > maxSize && size != 27 {
		return size
	}
	return 0
}

func oversizeFault(line, column, size int) Record {
	return faultf(line, column, "the grid that starts here is %dx%[1]d; no size above %dx%[2]d is supported", size, maxSize)
}

// isWideRow reports whether the cells can be one row of a grid beyond the largest size,
// and are no shorter row with padding after it.
func isWideRow(cells []cell) bool {
	const farRight = 20
	isWritten := func(c cell) bool { return !c.isBlank() }
	isSpreadOut := len(cells) > maxSize && slices.ContainsFunc(cells[farRight:], isWritten)
	return isSpreadOut && count(cells, isWritten) >= minSize && !repeatsSymbols(cells)
}

// repeatsSymbols tells the cells of a whole grid from those of a row. An index may repeat one.
func repeatsSymbols(cells []cell) bool {
	symbols, written := map[cell]bool{}, 0
	for _, c := range cells {
		if !c.isBlank() {
			symbols[c.spelling()], written = true, written+1
		}
	}
	return written > len(symbols)+1
}

func countFault(line, column, count, want int) Record {
	if side := oversideOf(count); side > 0 {
		return oversizeFault(line, column, side)
	}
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

// fillsSmallGrid reports whether so many cells make a grid of up to maxSmall.
func fillsSmallGrid(count int) bool { return count <= maxSmall*maxSmall && sideOf(count) > 0 }

func isSmall(cells []cell) bool {
	size := sideOf(len(cells))
	return fillsSmallGrid(len(cells)) && !slices.ContainsFunc(cells, func(c cell) bool { return !c.fits(size) })
}

func isShaped(r Record) bool { return r.size > 0 }

// Fields returns the columns of a OneLine record as they came, without quotes and surrounding spaces.
func (r *Record) Fields() []string {
	if !r.OneLine {
		return nil
	}
	l := newLine(r.Line, string(r.text))
	fields, _ := l.whole().split(r.delimiter)
	return l.texts(fields)
}

// Header returns the names of the Fields, or nil if they have none.
func (r *Record) Header() []string {
	if r.header == nil {
		return nil
	}
	fields := r.Fields()
	hasSpareField := len(fields) == len(r.header.names)+1 && fields[len(fields)-1] != ""
	if hasSpareField && digits.spans(fields[0]) { // R's row names
		return append([]string{""}, r.header.names...)
	}
	return slices.Clone(r.header.names)
}

// Text returns the line of a OneLine record, and that of its header, as they came.
func (r *Record) Text() (header, record string) {
	if r.header != nil {
		header = r.header.raw
	}
	return header, string(r.text)
}
