// Package sudokumaker reads the JSON of SudokuMaker. It has no specification, so whatever may
// mean something other than a rule of ours is refused; docs/links.md lists the evidence.
package sudokumaker

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant/internal/fpuzzles"
)

type (
	object = fpuzzles.Object
	number = fpuzzles.Number
)

var (
	startPattern   = regexp.MustCompile(`^\s*\{\s*"formatVersion"\s*:`)
	cellsPattern   = regexp.MustCompile(`"cells"\s*:\s*\[\s*\{`)
	versionPattern = regexp.MustCompile(`^1\.[2-5]\.\d+$`)
)

// Is reports whether JSON, which may be broken, is SudokuMaker's.
func Is(data []byte) bool { return startPattern.Match(data) && cellsPattern.Match(data) }

// refuse records that the thing which the format describes is not supported.
func refuse(o *object, format string, args ...any) {
	o.Fail(fpuzzles.Unsupported(fmt.Sprintf(format, args...) + " is not supported"))
}

// A converter gathers the puzzle.
type converter struct {
	fpuzzles.Puzzle
	size    int
	squares []fpuzzles.Square // the Grid, in reading order

	used         map[number]int // how many constraints of each type are in force
	dots         map[number]*dots
	singleTotals [][]sudoku.Cell // the region sum lines that have that option
	drawn        int             // the bytes of the Drawings
	unshown      []string        // the kinds of drawing that f-puzzles JSON has no form for
}

// Decode returns the puzzle in SudokuMaker's JSON.
func Decode(data []byte) (fpuzzles.Puzzle, error) {
	var file, puzzle object
	if err := json.Unmarshal(data, &file); err != nil {
		return fpuzzles.Puzzle{}, fmt.Errorf("its JSON is broken: %w", err)
	}
	var version string
	if file.Need("formatVersion", &version); !versionPattern.MatchString(version) {
		refuse(&file, "format version %.20q, which is not from 1.2 to 1.5,", version)
	}
	file.Need("puzzle", &puzzle)
	if err := file.Close("key"); err != nil {
		return fpuzzles.Puzzle{}, err
	}
	c := converter{used: map[number]int{}, dots: map[number]*dots{difference: {}, ratio: {}, xv: {}}}
	c.convert(&puzzle)
	return c.Puzzle, puzzle.Close("key")
}

func (c *converter) convert(o *object) {
	o.Take("name", &c.Title)
	o.Take("author", &c.Author)
	o.Take("comment", &c.Prose)
	o.Drop("export")

	var cells, constraints []object
	o.Need("cells", &cells)
	o.Take("constraints", &constraints)
	isCustom := c.takeBoard(o, len(cells))
	if o.Err() != nil {
		return
	}
	c.takeCells(o, cells)
	for i := 0; i < len(constraints) && o.Err() == nil; i++ {
		o.Fail(c.takeConstraint(&constraints[i], i+1))
	}
	if isCustom && c.used[rowsAndColumns] == 0 {
		refuse(o, "a custom board whose rows and columns may repeat digits")
	}
	if c.used[givens] == 0 && slices.ContainsFunc(c.squares, func(s fpuzzles.Square) bool { return s.Given != 0 }) {
		refuse(o, "a grid whose given digits are switched off")
	}
	c.checkRegionRules(o)
	c.checkExtremes(o)
	c.addNegatives(o)
	c.noteUnshown()
}

// takeBoard sets the size, and reports whether the board is of the kind that has no rules of its own.
func (c *converter) takeBoard(o *object, cells int) (isCustom bool) {
	kind, side := "sudoku", number(math.Sqrt(float64(cells)))
	o.Take("type", &kind)
	o.Take("size", &side)
	width, height := side, side
	o.Take("width", &width)
	o.Take("height", &height)
	least, most := number(1), width
	if isCustom = kind == "custom"; isCustom {
		most = 9
	}
	o.Take("minDigit", &least)
	o.Take("maxDigit", &most)
	switch c.size = int(width); {
	case kind != "sudoku" && !isCustom:
		refuse(o, "a board of the type %.20q", kind)
	case width != height || width < 4 || width > 25:
		refuse(o, "a board %d wide and %d high", width, height)
	case cells != c.size*c.size:
		o.Failf("it has %d cells, want %d", cells, c.size*c.size)
	case least != 1 || most != width:
		refuse(o, "a board of size %d with the digits %d to %d", width, least, most)
	}
	return isCustom
}

// takeCells reads the clues. The other digits are the setter's solution, if they fill the grid.
func (c *converter) takeCells(o *object, cells []object) {
	c.squares = make([]fpuzzles.Square, len(cells))
	c.Grid = slices.Collect(slices.Chunk(c.squares, c.size))
	values := make([]number, len(cells))
	for i := range cells {
		cell := &cells[i]
		c.squares[i].HasRegion = true // none, until a constraint gives it one
		if hasValue := cell.Take("value", &values[i]); cell.Take("given", new(bool)) && hasValue {
			c.squares[i].Given = c.digit(cell, values[i])
		}
		cell.Drop("candidates", "cornerPencilMarks", "colors")
		if err := cell.Close("key"); err != nil {
			o.Fail(&sudoku.CellError{Cell: c.cellAt(i), Err: err})
		}
	}
	if !slices.Contains(values, 0) {
		var err error
		c.Solution, err = json.Marshal(values)
		o.Fail(err)
	}
}

func (c *converter) takeConstraint(o *object, position int) error {
	if o.Take("disabled", new(bool)) {
		return o.Err()
	}
	var code number
	var name string
	o.Need("type", &code)
	o.Take("name", &name)
	if o.Err() != nil {
		return fmt.Errorf("constraint %d: %w", position, o.Err())
	}
	kind, known := kinds[code]
	if !known {
		kind.name = fmt.Sprint("type ", code)
	}
	switch isIgnored := o.Take("solverIgnored", new(bool)); {
	case isIgnored && !kind.onlyDraws:
		c.leaveOut(kind.name)
		return o.Err()
	case kind.read == nil:
		refuse(o, "it")
	default:
		c.used[code]++
		kind.read(c, o)
	}
	o.Drop("style")
	err := o.Close("key")
	if err == nil {
		return nil
	}
	if name = cmp.Or(name, definedName(o)); name != "" {
		kind.name += fmt.Sprintf(", named %.40q", name)
	}
	return fmt.Errorf("constraint %d (%s): %w", position, kind.name, err)
}

// definedName returns the name that custom code has, or "".
func definedName(o *object) string {
	var definition struct{ Name string }
	o.Take("definition", &definition)
	return definition.Name
}

// each reads the objects in the list under a key. An error names the one at fault by the noun.
func each(o *object, key, noun string, read func(*object)) {
	var items []object
	o.Take(key, &items)
	for i := 0; i < len(items) && o.Err() == nil; i++ {
		read(&items[i])
		if err := items[i].Close("key"); err != nil {
			o.Failf("%s %d: %w", noun, i+1, err)
		}
	}
}

func (c *converter) digit(o *object, n number) uint8 {
	if n < 1 || int(n) > c.size {
		o.Failf("the digit is %d, want 1 to %d", n, c.size)
	}
	return uint8(n)
}

func (c *converter) cellAt(i int) sudoku.Cell { return sudoku.Cell{Row: i / c.size, Col: i % c.size} }

func (c *converter) regionOf(cell sudoku.Cell) uint8 { return c.Grid[cell.Row][cell.Col].Region }

// cells reads the list under a key.
func (c *converter) cells(o *object, key string) []sudoku.Cell {
	var list []number
	o.Take(key, &list)
	return c.onBoard(o, list)
}

// lists reads the list of lists of cells under a key, without any that is empty.
func (c *converter) lists(o *object, key string) (lists [][]sudoku.Cell) {
	var numbers [][]number
	o.Take(key, &numbers)
	for _, list := range numbers {
		if cells := c.onBoard(o, list); cells != nil {
			lists = append(lists, cells)
		}
	}
	return lists
}

func (c *converter) onBoard(o *object, list []number) (cells []sudoku.Cell) {
	for _, n := range list {
		if int(n) >= len(c.squares) {
			o.Failf("cell %d is off the board, whose cells are 0 to %d", n, len(c.squares)-1)
			return nil
		}
		cells = append(cells, c.cellAt(int(n)))
	}
	return cells
}

func (c *converter) isInside(cell sudoku.Cell) bool {
	return min(cell.Row, cell.Col) >= 0 && max(cell.Row, cell.Col) < c.size
}

func (c *converter) add(key string, shape fpuzzles.Shape, r fpuzzles.Rule) {
	r.Form = fpuzzles.Form{Key: key, Shape: shape}
	c.Rules = append(c.Rules, r)
}
