package solo

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/sudoku/sudoku"
)

// numbers reads a number up to most, or a blank, for each cell. The letters a to z are 1 to
// 26 blanks, and an underscore stands between two numbers.
func (k kind) numbers(field string, most int) (numbers []int, _ error) {
	want := k.size * k.size
	for rest := field; rest != ""; {
		if len(numbers) >= want {
			return nil, fmt.Errorf("%.10q follows the last of %d cells", rest, want)
		}
		digits := len(rest) - len(strings.TrimLeft(rest, "0123456789"))
		switch symbol := rest[0]; {
		case digits > 0:
			n, err := strconv.Atoi(rest[:digits])
			if err != nil || n < 1 || n > most {
				return nil, fmt.Errorf("%v has %.10s, want 1 to %d", k.cell(len(numbers)), rest[:digits], most)
			}
			numbers, rest = append(numbers, n), strings.TrimPrefix(rest[digits:], "_")
		case 'a' <= symbol && symbol <= 'z':
			numbers, rest = append(numbers, make([]int, symbol-'a'+1)...), rest[1:]
		default:
			return nil, fmt.Errorf("%v has %.1q, want a number or a letter from a to z", k.cell(len(numbers)), rest)
		}
	}
	if len(numbers) != want {
		return nil, fmt.Errorf("%d cells, want %d", len(numbers), want)
	}
	return numbers, nil
}

// walls reads, for each side that two cells share, whether it is a wall. An underscore is a
// wall, a to y are 1 to 25 open sides and a wall, and z is 25 open sides. One more wall ends the field.
func (k kind) walls(field string) (walls []bool, _ error) {
	want := 2 * k.size * (k.size - 1)
	for i, symbol := range field {
		switch {
		case len(walls) > want:
			return nil, fmt.Errorf("%.10q follows the last wall", field[i:])
		case symbol == '_':
			walls = append(walls, true)
		case symbol == 'z':
			walls = append(walls, make([]bool, 25)...)
		case 'a' <= symbol && symbol < 'z':
			walls = append(append(walls, make([]bool, symbol-'a'+1)...), true)
		default:
			return nil, fmt.Errorf("character %d is %q, want _ or a letter from a to z", i+1, symbol)
		}
	}
	if len(walls) != want+1 || !walls[want] {
		return nil, fmt.Errorf("the walls do not end with the last of the grid's %d inner sides", want)
	}
	return walls[:want], nil
}

// side returns the two cells at a side. The upright sides come row by row, and then the
// level ones column by column.
func (k kind) side(i int) (a, b int) {
	line, place := i/(k.size-1), i%(k.size-1)
	if line < k.size {
		a = line*k.size + place
		return a, a + 1
	}
	a = place*k.size + line - k.size
	return a, a + k.size
}

// areas returns the groups of cells that a field's walls enclose, all in reading order.
func (k kind) areas(field string) (areas [][]sudoku.Cell, _ error) {
	walls, err := k.walls(field)
	if err != nil {
		return nil, err
	}
	// Each cell leads to an earlier one of its area, and the first to itself.
	earlier := make([]int, k.size*k.size)
	for i := range earlier {
		earlier[i] = i
	}
	first := func(i int) int {
		for earlier[i] != i {
			i = earlier[i]
		}
		return i
	}
	for i, isWall := range walls {
		if a, b := k.side(i); !isWall {
			a, b = first(a), first(b)
			earlier[max(a, b)] = min(a, b)
		}
	}
	for i, isWall := range walls {
		if a, b := k.side(i); isWall && first(a) == first(b) {
			return nil, fmt.Errorf("the wall between %v and %v encloses nothing", k.cell(a), k.cell(b))
		}
	}
	areaAt := map[int]int{}
	for i := range earlier {
		if first(i) == i {
			areaAt[i], areas = len(areas), append(areas, nil)
		}
		area := &areas[areaAt[first(i)]]
		*area = append(*area, k.cell(i))
	}
	return areas, nil
}
