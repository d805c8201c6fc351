package fpuzzles

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sudoku/sudoku"
)

// DecodeSolution reads a flat list of digits, or one string of them.
func DecodeSolution(data json.RawMessage, size int) ([][]uint8, error) {
	cells, err := solutionCells(data, size)
	if err != nil {
		return nil, err
	}
	if len(cells) != size*size {
		return nil, fmt.Errorf("the solution has %d cells, want %d", len(cells), size*size)
	}
	digits := make([]uint8, len(cells))
	for i, cell := range cells {
		var n Number
		blank := slices.Contains([]string{"", ".", "null"}, strings.Trim(cell, `" `))
		if !blank && (n.UnmarshalJSON([]byte(cell)) != nil || int(n) > size) {
			return nil, fmt.Errorf("the solution has no digit from 1 to %d at %v", size, sudoku.Cell{Row: i / size, Col: i % size})
		}
		digits[i] = uint8(n)
	}
	return slices.Collect(slices.Chunk(digits, size)), nil
}

func solutionCells(data json.RawMessage, size int) (cells []string, err error) {
	var text string
	if json.Unmarshal(data, &text) == nil {
		return splitSolution(text, size)
	}
	var list []json.RawMessage
	if json.Unmarshal(data, &list) != nil {
		return nil, errors.New("the solution is not a list of digits")
	}
	for _, cell := range list {
		cells = append(cells, string(cell))
	}
	return cells, nil
}

// splitSolution takes numbers with commas or spaces between them, or else a character for each cell.
func splitSolution(text string, size int) ([]string, error) {
	if strings.Contains(text, ",") {
		return strings.Split(strings.Join(strings.Fields(text), " "), ","), nil
	}
	words := strings.Fields(text)
	if len(words) == size*size {
		return words, nil
	}
	cells := strings.Split(strings.Join(words, ""), "")
	if size > 9 && len(cells) > size*size {
		// "112" could be 1 and 12, or 11 and 2.
		return nil, fmt.Errorf("the solution has %d characters for %d cells; put commas between its numbers", len(cells), size*size)
	}
	// A is 10, unless there is a 0: then the digits may count from that.
	if !slices.Contains(cells, "0") {
		for i, cell := range cells {
			if n, err := strconv.ParseUint(cell, 36, 8); err == nil {
				cells[i] = strconv.FormatUint(n, 10)
			}
		}
	}
	return cells, nil
}
