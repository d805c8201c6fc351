package variant

import (
	"strings"
	"testing"

	"github.com/sudoku/sudoku"
)

func TestEveryRuleIsHeldToBruteForce(t *testing.T) {
	for _, row := range ruleTable {
		if ruleMakers[row.of.Name()] == nil {
			t.Errorf("ruleMakers has no %v", row.of)
		}
	}
}

// Brute force holds the solver to Check, and this holds Check to what the rules mean.
func TestLinesAndIndexersByExample(t *testing.T) {
	g := exampleGrid()
	for _, test := range []struct {
		rule    Rule
		message string // or "" if the grid keeps the rule
	}{
		{ModularLine{Cells: cellsAt(1, 1, 1, 2, 1, 3, 1, 4, 1, 5)}, ""},
		{ModularLine{Cells: cellsAt(1, 1, 1, 2, 2, 3, 1, 1)}, ""},
		{ModularLine{Cells: cellsAt(1, 1, 2, 1)}, "modular line at r1c1 r2c1: 1 and 4 differ by a multiple of 3"},
		{Nabner{Cells: cellsAt(1, 1, 2, 1, 2, 3, 1, 1)}, ""},
		{Nabner{Cells: cellsAt(1, 1, 2, 1, 3, 1)}, "nabner at r1c1 r3c1: 1 and 2 differ by less than 2"},
		{ZipperLine{Cells: cellsAt(1, 1, 1, 2, 2, 2, 1, 3, 1, 4)}, ""},
		{ZipperLine{Cells: cellsAt(1, 1, 1, 2, 1, 3, 1, 4)}, ""},
		{ZipperLine{Cells: cellsAt(1, 2, 2, 1, 1, 2)}, ""},
		{ZipperLine{Cells: cellsAt(1, 1, 1, 2)}, ""},
		{ZipperLine{Cells: cellsAt(1, 1, 1, 2, 1, 3)}, "zipper line at r1c1 r1c3: the sum is 4, want 2"},
		{SlowThermometer{Cells: cellsAt(2, 4, 3, 3, 3, 2, 2, 1)}, ""},
		{SlowThermometer{Cells: cellsAt(2, 4, 3, 3, 2, 4)}, ""},
		{SlowThermometer{Cells: cellsAt(1, 1, 2, 1, 3, 1)}, "slow thermometer at r2c1 r3c1: 4 and 2 fall"},
		{DoubleArrow{Cells: cellsAt(1, 1, 1, 2, 1, 3, 1, 4)}, ""},
		{DoubleArrow{Cells: cellsAt(1, 3, 1, 2, 1, 4, 1, 3)}, ""},
		{DoubleArrow{Cells: cellsAt(1, 1, 1, 2)}, ""},
		{DoubleArrow{Cells: cellsAt(1, 1, 1, 2, 1, 3)}, "double arrow at r1c1 r1c2 r1c3: the sum between the ends is 2, want 4"},
		{Lockout{Cells: cellsAt(1, 2, 1, 1, 2, 3, 2, 2)}, ""},
		{Lockout{Cells: cellsAt(1, 1)}, ""},
		{Lockout{Cells: cellsAt(1, 1, 1, 3)}, "lockout at r1c1 r1c3: 1 and 3 differ by less than 3"},
		{Lockout{Cells: cellsAt(1, 1, 2, 1, 1, 4)}, "lockout at r1c1 r2c1 r1c4: 4 is not outside 1 and 4"},
		{Indexer{Kind: sudoku.Column, Cell: cellAt(2, 1)}, ""},
		{Indexer{Kind: sudoku.Column, Cell: cellAt(3, 1)}, "indexer at r3c1 r3c2: 2 points to 3, want 1"},
		{Indexer{Kind: sudoku.Row, Cell: cellAt(3, 3)}, ""},
		{Indexer{Kind: sudoku.Row, Cell: cellAt(2, 1)}, "indexer at r2c1 r4c1: 4 points to 5, want 2"},
		{Indexer{Kind: sudoku.Box, Cell: cellAt(1, 4)}, ""},
		{Indexer{Kind: sudoku.Box, Cell: cellAt(3, 4)}, "indexer at r3c4 r4c5: 5 points to 3, want 1"},
	} {
		message := ""
		if err := Validate(Puzzle{Clues: g, Rules: []Rule{test.rule}}, g); err != nil {
			message = err.Error()
		}
		if message != test.message {
			t.Errorf("%+v: got %q, want %q", test.rule, message, test.message)
		}
	}
}

func TestBoxIndexerCountsAJigsawsCellsInReadingOrder(t *testing.T) {
	p := Puzzle{Clues: NewGrid(4), Regions: Grid{{1, 1, 1, 2}, {1, 3, 2, 2}, {3, 3, 2, 4}, {3, 4, 4, 4}}}
	g, r := NewGrid(4), Indexer{Kind: sudoku.Box, Cell: cellAt(2, 3)}
	g[1][2] = 4
	for d := range uint8(5) {
		if g[2][2] = d; (r.Check(p, g) == nil) != (d == 2) {
			t.Errorf("with %d in the region's fourth cell: %v", d, r.Check(p, g))
		}
	}
}

func TestMalformedLinesAndIndexers(t *testing.T) {
	for message, r := range map[string]Rule{
		"indexer at r1c1: the cell is in no region": Indexer{Kind: sudoku.Box},
		`indexer at r1c1: the kind is ""`:           Indexer{},
		"indexer at r5c1: the cell is off":          Indexer{Kind: sudoku.Row, Cell: cellAt(5, 1)},
		"5 cells are too many":                      Nabner{Cells: cellsAt(1, 1, 1, 2, 1, 3, 1, 4, 2, 1)},
		"lockout: it has no cells":                  Lockout{},
		"double arrow at r0c1: the cell is off":     DoubleArrow{Cells: cellsAt(0, 1)},
	} {
		err := Puzzle{Clues: NewGrid(4), Regions: NewGrid(4), Rules: []Rule{r}}.Validate()
		if err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("got %v, want %q", err, message)
		}
	}
}

func exampleGrid() Grid {
	return Grid{
		{1, 2, 3, 4, 5, 6},
		{4, 5, 6, 1, 2, 3},
		{2, 3, 1, 5, 6, 4},
		{5, 6, 4, 2, 3, 1},
		{3, 1, 2, 6, 4, 5},
		{6, 4, 5, 3, 1, 2},
	}
}
