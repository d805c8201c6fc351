package draw

import (
	"slices"
	"strings"
	"testing"

	"github.com/sudoku/sudoku/internal/text"
	"github.com/sudoku/sudoku/variant"
)

func TestPossibleFitsAPageAtEverySize(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		size          int
		symbols, want string
		parts         int
	}{
		{4, "春夏秋冬", "春秋冬", 1},
		{9, "", "13456789", 1},
		{12, "", "1,3-12", 1},
		{16, "0123456789ABCDEF", "023456789ABCDE", 4},
		{23, "", "1,3-23", 2},
		{25, "", "1,3-25", 3},
	} {
		allButTwo := []uint8{1}
		for d := 3; d <= c.size; d++ {
			allButTwo = append(allButTwo, uint8(d))
		}
		digits := slices.Repeat([][][]uint8{slices.Repeat([][]uint8{allButTwo}, c.size)}, c.size)
		chart := Possible(variant.Puzzle{Clues: variant.NewGrid(c.size), Symbols: c.symbols}, digits, false)
		if len(slices.DeleteFunc(strings.Fields(chart), func(word string) bool { return word != c.want })) != c.size*c.size || strings.Count(chart, "┌") != c.parts {
			t.Errorf("want %s in each cell, and %d parts:\n%s", c.want, c.parts, chart)
		}
		width := 0
		for line := range strings.SplitSeq(chart, "\n") {
			if strings.Contains(line, "┌") {
				width = text.Width(line)
			}
			if strings.Contains(line, "│") && text.Width(line) != width || width > pageWidth {
				t.Fatalf("%q is out of line:\n%s", line, chart)
			}
		}
	}
}
