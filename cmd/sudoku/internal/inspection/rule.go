package inspection

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/draw"
	"github.com/sudoku/sudoku/variant"
)

// A Description tells a person which of a puzzle's rules is meant.
type Description struct {
	Index int           `json:"index"`
	Name  string        `json:"name"`
	Cells []sudoku.Cell `json:"cells"`
	Text  string        `json:"text"` // "cage at r1c1 r1c2, sum 10"
}

var directions = map[variant.Direction]struct {
	words       string
	down, right int
}{
	variant.UpLeft:    {"up and left", -1, -1},
	variant.UpRight:   {"up and right", -1, 1},
	variant.DownLeft:  {"down and left", 1, -1},
	variant.DownRight: {"down and right", 1, 1},
}

// Describe says where one of p's rules lies. It goes by the fields of the rule's struct, so that
// a new rule needs nothing here.
func Describe(p variant.Puzzle, index int) Description {
	rule := p.Rules[index]
	name, _, _ := strings.Cut((&variant.RuleError{Rule: rule}).Error(), ":")
	d := Description{Index: index, Name: name, Cells: []sudoku.Cell{}}
	var places, values string
	fields := reflect.Indirect(reflect.ValueOf(rule))
	for _, field := range reflect.VisibleFields(fields.Type()) {
		if !field.IsExported() {
			continue
		}
		label, value := strings.ToLower(field.Name), fields.FieldByIndex(field.Index)
		switch cells := cellsIn(value); {
		case cells == nil:
			if words := valueWords(p, rule, label, value); words != "" {
				values += ", " + words
			}
		case places == "":
			d.Cells, places = cells, " "+placeWords(cells, len(p.Clues))
		default:
			d.Cells, places = slices.Concat(d.Cells, cells), places+", "+label+" "+placeWords(cells, len(p.Clues))
		}
	}
	d.Text = name + places + values
	if len(d.Cells) == 1 && !onBoard(d.Cells[0], len(p.Clues)) {
		d.Cells = seenFrom(d.Cells[0], rule, len(p.Clues))
	}
	return d
}

func onBoard(c sudoku.Cell, size int) bool { return min(c.Row, c.Col) >= 0 && max(c.Row, c.Col) < size }

// seenFrom returns the line of cells that a rule outside the grid looks along.
func seenFrom(at sudoku.Cell, rule variant.Rule, size int) (cells []sudoku.Cell) {
	inside := nearest(at, size)
	down, right := inside.Row-at.Row, inside.Col-at.Col
	if killer, ok := rule.(variant.LittleKiller); ok {
		down, right = directions[killer.Direction].down, directions[killer.Direction].right
	}
	for {
		if at.Row, at.Col = at.Row+down, at.Col+right; !onBoard(at, size) {
			return cells
		}
		cells = append(cells, at)
	}
}

// nearest returns the cell of the board that is nearest to c.
func nearest(c sudoku.Cell, size int) sudoku.Cell {
	return sudoku.Cell{Row: min(max(c.Row, 0), size-1), Col: min(max(c.Col, 0), size-1)}
}

// cellsIn returns the cells of a field that is one or a list of them.
func cellsIn(v reflect.Value) (cells []sudoku.Cell) {
	if c, ok := v.Interface().(sudoku.Cell); ok {
		return []sudoku.Cell{c}
	}
	if v.Kind() == reflect.Slice || v.Kind() == reflect.Array {
		for i := range v.Len() {
			cells = append(cells, cellsIn(v.Index(i))...)
		}
	}
	return cells
}

// placeWords gives "at r1c1 r1c2", or for a clue outside the grid "above c3".
func placeWords(cells []sudoku.Cell, size int) string {
	c := cells[0]
	switch inRow, inColumn := 0 <= c.Row && c.Row < size, 0 <= c.Col && c.Col < size; {
	case inRow && c.Col < 0:
		return fmt.Sprint("left of r", c.Row+1)
	case inRow && !inColumn:
		return fmt.Sprint("right of r", c.Row+1)
	case inColumn && c.Row < 0:
		return fmt.Sprint("above c", c.Col+1)
	case inColumn && !inRow:
		return fmt.Sprint("below c", c.Col+1)
	case !inRow:
		return fmt.Sprint("outside the corner ", nearest(c, size))
	}
	return "at " + strings.Trim(fmt.Sprint(cells), "[]")
}

// valueWords gives "sum 10", or nothing for a field that is not set.
func valueWords(p variant.Puzzle, rule variant.Rule, label string, v reflect.Value) string {
	switch rule := rule.(type) { // The zero of these says something.
	case variant.Sandwich:
		return fmt.Sprint("sum ", rule.Sum)
	case variant.Diagonal:
		return map[bool]string{true: "rising", false: "falling"}[rule.Rising]
	}
	if v.IsZero() {
		return ""
	}
	switch value := v.Interface().(type) {
	case variant.Direction:
		return "pointing " + directions[value].words
	case []uint8:
		return label + " " + strings.Join(draw.Spell(p, value...), " ")
	default:
		return fmt.Sprint(label, " ", value)
	}
}
