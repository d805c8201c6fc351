package sudoku_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

func TestChangingOneCellFailsValidation(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		solution := sudoku.Grid(sudokutest.Solved(t))
		if err := sudoku.Validate(solution); err != nil {
			t.Fatal(err)
		}
		changed := solution
		cell := rapid.SampledFrom(slices.Collect(sudoku.AllCells())).Draw(t, "cell")
		value := rapid.ByteMax(11).Filter(func(v byte) bool { return v != solution[cell.Row][cell.Col] }).Draw(t, "value")
		changed[cell.Row][cell.Col] = value

		err := sudoku.Validate(changed)
		var conflict *sudoku.ConflictError
		var fault *sudoku.CellError
		switch {
		case errors.As(err, &conflict):
			cells := new(sudoku.Board).Cells(conflict.Unit)
			for _, c := range conflict.Cells {
				if changed[c.Row][c.Col] != value || !slices.Contains(cells[:], c) {
					t.Fatalf("%v is not true of %v", err, changed)
				}
			}
			if conflict.Digit != value || conflict.Cells[0] == conflict.Cells[1] || !slices.Contains(conflict.Cells[:], cell) {
				t.Fatalf("%v, but the change is %d in %v", err, value, cell)
			}
		case !errors.As(err, &fault) || fault.Cell != cell || 0 < value && value <= 9:
			t.Fatalf("Validate with %d in %v: %v", value, cell, err)
		case errors.Is(err, sudoku.ErrRange) != (value > 9) || errors.Is(err, sudoku.ErrIncomplete) != (value == 0):
			t.Fatalf("Validate with %d in %v: %v", value, cell, err)
		}
	})
}

func TestValidationMessages(t *testing.T) {
	solution := gridOf("135297864982416753764385192218739645597864231643152978426571389359628417871943526")
	for _, test := range []struct {
		err  error
		want string
	}{
		{sudoku.ValidatePartial(sudoku.Grid{1: {3, 8: 3}}), "row 2 has 3 twice, at r2c1 and r2c9"},
		{sudoku.ValidatePartial(sudoku.Grid{{2: 4}, 8: {2: 4}}), "column 3 has 4 twice, at r1c3 and r9c3"},
		{sudoku.ValidatePartial(sudoku.Grid{3: {8: 9}, 5: {6: 9}}), "box 6 has 9 twice, at r4c9 and r6c7"},
		{sudoku.Validate(sudoku.Grid{{1, 1}, {10}}), "r2c1: value is above 9"},
		{sudoku.ValidateSolution(sudoku.Grid{{1, 4}}, solution), "r1c2: clue was changed"},
		{sudoku.ValidateSolution(sudoku.Grid{{12}}, solution), "r1c1: value is above 9"},
		{sudoku.ValidateSolution(solution, sudoku.Grid{{12}}), "r1c1: value is above 9"},
		{sudoku.ValidateSolution(easyPuzzle, easyPuzzle), "r1c1: cell is empty"},
	} {
		if test.err == nil || test.err.Error() != test.want {
			t.Errorf("got %v, want %s", test.err, test.want)
		}
	}
	allocations := sudokutest.Allocations(func() {
		if err := errors.Join(sudoku.Validate(solution), sudoku.ValidateSolution(easyPuzzle, solution)); err != nil {
			t.Error(err)
		}
	})
	if allocations != 0 {
		t.Errorf("validating a solution allocates %v times", allocations)
	}
}

func TestConflicts(t *testing.T) {
	t.Parallel()
	g := sudoku.Grid{{5, 0, 0, 0, 10, 10, 5}, {0, 5, 7}, 4: {3: 7}, 8: {2: 7}}
	want := []sudoku.Cell{{Row: 0, Col: 0}, {Row: 0, Col: 6}, {Row: 1, Col: 1}, {Row: 1, Col: 2}, {Row: 8, Col: 2}}
	if diff := cmp.Diff(want, sudoku.Conflicts(g)); diff != "" {
		t.Errorf("Conflicts (-want +got):\n%s", diff)
	}
	if got := sudoku.Conflicts(easyPuzzle); got != nil {
		t.Errorf("Conflicts of a proper puzzle = %v", got)
	}
}
