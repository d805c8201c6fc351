// Package jsudoku reads the two strings in which JSudoku, SumoCue and the forums write a 9x9 killer.
package jsudoku

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant/internal/fpuzzles"
)

const (
	size     = 9
	cells    = size * size
	mostSum  = 45
	sumRadix = 256 // a number of the long form is a sum times this, plus the cage's own number

	// The characters of the short form. A sum is its index.
	sums     = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij"
	pointers = "<>^v`"
	unread   = "',." // the other diagonal pointers, whose directions no sample shows
)

// Signs are the pointers that no grid has. A string of the short form has at least three.
const Signs = "<>^`"

var (
	longPattern = regexp.MustCompile(`\b\d+x\d+:\w*:k:[\w:]*`)
	runPattern  = regexp.MustCompile("[0-9A-Za-z<>^][0-9A-Za-z<>^`" + unread + "]{11,}")
	wordPattern = regexp.MustCompile("[0-9A-Za-z<>^][0-9A-Za-z<>^`]{11,}")
)

// FindLong returns the span of the first string of the long form in a line, or nil. It may be damaged.
func FindLong(line string) []int { return longPattern.FindStringIndex(line) }

// FindShort is [FindLong] for the short form.
func FindShort(line string) []int {
	for _, at := range runPattern.FindAllStringIndex(line, -1) {
		run := line[at[0]:at[1]]
		if len(run) == cells && isShort(run) {
			return at
		}
		// Here the pointers that are not read are quotes and separators.
		for _, in := range wordPattern.FindAllStringIndex(run, -1) {
			start, end := at[0]+in[0], at[0]+in[1]
			if start > 0 && line[start-1] == '`' && line[end-1] == '`' { // Markdown's quotes
				end--
			}
			if isShort(line[start:end]) {
				return []int{start, end}
			}
		}
	}
	return nil
}

// isShort tells the short form from a grid, from markup and from an ornament: it is rich in
// pointers, several of which follow a sum, and has a sum above 9 and at most one mistyped character.
func isShort(word string) bool {
	var arrows, sure, afterSums, mistyped int
	for i := range len(word) {
		switch b := word[i]; {
		case strings.IndexByte(pointers+unread, b) >= 0:
			if arrows++; i > 0 && strings.IndexByte(sums, word[i-1]) >= 0 {
				afterSums++
			}
			if strings.IndexByte(Signs, b) >= 0 {
				sure++
			}
		case strings.IndexByte(sums, b) < 0:
			mistyped++
		}
	}
	return 4*arrows >= len(word) && sure >= 3 && afterSums >= 3 && mistyped <= 1 && strings.ContainsAny(word, sums[10:])
}

func cellAt(i int) sudoku.Cell { return sudoku.Cell{Row: i / size, Col: i % size} }

// DecodeLong reads "3x3::k:", or "3x3:d:k:" if the diagonals count, and then a number and a colon for each cell.
func DecodeLong(text string) (fpuzzles.Puzzle, error) {
	head, body, _ := strings.Cut(text, ":k:")
	if head != "3x3:" && head != "3x3:d" {
		return fpuzzles.Puzzle{}, fpuzzles.Unsupported(fmt.Sprintf(`it starts %.20q, and only "3x3::k:" and "3x3:d:k:" are read`, head+":k:"))
	}
	var k killer
	seen := map[uint64]int{} // the first cell of each cage, by its number
	for i := range cells {
		field, rest, ended := strings.Cut(body, ":")
		if !ended {
			return fpuzzles.Puzzle{}, fmt.Errorf("it is cut short at %v: want %d numbers, with a colon after each", cellAt(i), cells)
		}
		n, err := strconv.ParseUint(field, 10, 16)
		if err != nil || n/sumRadix > mostSum {
			return fpuzzles.Puzzle{}, fmt.Errorf("%v has %.10q, want a sum up to %d times %d, plus the number of a cage", cellAt(i), field, mostSum, sumRadix)
		}
		if body, k.heads[i], k.sums[i] = rest, i, int(n/sumRadix); k.sums[i] == 0 {
			continue
		}
		if first, ok := seen[n%sumRadix]; !ok {
			seen[n%sumRadix] = i
		} else if k.heads[i] = first; k.sums[first] != k.sums[i] {
			return fpuzzles.Puzzle{}, fmt.Errorf("cage %d has the sum %d at %v and %d at %v", n%sumRadix, k.sums[first], cellAt(first), k.sums[i], cellAt(i))
		}
	}
	if body != "" {
		return fpuzzles.Puzzle{}, fmt.Errorf("%.10q follows the last of %d numbers", body, cells)
	}
	p := k.puzzle()
	if head == "3x3:d" {
		for _, key := range []string{"diagonal-", "diagonal+"} {
			p.Rules = append(p.Rules, fpuzzles.Rule{Form: fpuzzles.Form{Key: key, Shape: fpuzzles.Flag}})
		}
	}
	return p, nil
}

// DecodeShort reads a character for each cell: the sum of its cage, or a pointer to a neighbour in that cage.
func DecodeShort(text string) (fpuzzles.Puzzle, error) {
	if len(text) != cells {
		return fpuzzles.Puzzle{}, fmt.Errorf("it has %d characters, want %d", len(text), cells)
	}
	var k killer
	for i := range cells {
		k.sums[i] = strings.IndexByte(sums, text[i])
	}
	for i := range cells {
		at := i
		for steps := 0; k.sums[at] < 0; steps++ {
			if steps == cells {
				return fpuzzles.Puzzle{}, fmt.Errorf("the pointers from %v go round, and reach no sum", cellAt(i))
			}
			var err error
			if at, err = follow(at, text[at:at+1]); err != nil {
				return fpuzzles.Puzzle{}, err
			}
		}
		k.heads[i] = at
	}
	return k.puzzle(), nil
}

// follow returns the cell that a pointer leads to.
func follow(from int, pointer string) (int, error) {
	c := cellAt(from)
	switch pointer {
	case "<":
		c.Col--
	case ">":
		c.Col++
	case "^":
		c.Row--
	case "v":
		c.Row++
	case "`":
		c.Row, c.Col = c.Row-1, c.Col-1
	default:
		if strings.Contains(unread, pointer) {
			return 0, fpuzzles.Unsupported(fmt.Sprintf("%v has the diagonal pointer %q, which is not read; give the long form", c, pointer))
		}
		return 0, fmt.Errorf("%v has %q, want a sum (0-9, A-Z, a-j) or one of %s", c, pointer, pointers)
	}
	if min(c.Row, c.Col) < 0 || max(c.Row, c.Col) >= size {
		return 0, fmt.Errorf("the %q at %v points off the grid", pointer, cellAt(from))
	}
	return c.Row*size + c.Col, nil
}

// A killer names for each cell the head of its cage, which is the cell that has the sum.
type killer struct{ heads, sums [cells]int }

func (k *killer) puzzle() fpuzzles.Puzzle {
	p := fpuzzles.Puzzle{Grid: slices.Collect(slices.Chunk(make([]fpuzzles.Square, cells), size))}
	var cages [cells][]sudoku.Cell
	for i, head := range k.heads {
		cages[head] = append(cages[head], cellAt(i))
	}
	for i, head := range k.heads {
		// A lone cell without a sum says nothing.
		if cage := cages[head]; cage[0] == cellAt(i) && (len(cage) > 1 || k.sums[head] > 0) {
			p.Rules = append(p.Rules, fpuzzles.Rule{Form: fpuzzles.Form{Key: "killercage", Shape: fpuzzles.Cage}, Cells: cage, Value: k.sums[head]})
		}
	}
	return p
}
