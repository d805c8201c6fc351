package scan

import (
	"fmt"
	"strconv"
	"unicode/utf8"
)

// maxRecord bounds a line, and a record that spans several.
const maxRecord = 1 << 20

// A Fault says where and why text is not a grid. Line and Column count from 1,
// and Column counts characters.
type Fault struct {
	Line, Column int
	Cause        string
}

func faultf(line, column int, format string, args ...any) *Fault {
	return &Fault{line, column, fmt.Sprintf(format, args...)}
}

func sizeFault(line, size int) *Fault {
	return faultf(line, 1, "a %dx%d grid; only 9x9 is supported", size, size)
}

func countFault(line, column, count, want int) *Fault {
	return faultf(line, column, "%s, want %d", plural(count, "cell"), want)
}

// lengthFault describes a whole grid in one piece that has not 81 cells.
func lengthFault(line, column, count int) *Fault {
	for _, size := range []int{4, 6, 12, 16, 25} {
		if count == size*size {
			return faultf(line, column, "%d cells, want 81: a %dx%d grid; only 9x9 is supported", count, size, size)
		}
	}
	return countFault(line, column, count, 81)
}

func rowsFault(line, count int) *Fault {
	if count > 9 {
		return faultf(line, 1, "the block that starts here has %d rows, which do not divide into grids of 9", count)
	}
	return faultf(line, 1, "the grid that starts here has %s, want 9", plural(count, "row"))
}

// digitFault describes c, the cell with the given index in its row or line.
func digitFault(line, index int, c cell) *Fault {
	return faultf(line, int(c.column), "cell %d: %s is not a digit from 1 to 9 or a blank", index+1, strconv.Quote(c.text))
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// excerpt returns as much of raw as a message may quote.
func excerpt(raw []byte) string {
	const limit = 20
	if len(raw) <= limit {
		return string(raw)
	}
	n := limit
	for n > limit-utf8.UTFMax && !utf8.RuneStart(raw[n]) {
		n--
	}
	return string(raw[:n]) + "..."
}
