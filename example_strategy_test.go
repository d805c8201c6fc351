package sudoku_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sudoku/sudoku"
)

// lastCell fills the only empty cell of a unit.
type lastCell struct{}

func (lastCell) Name() string { return "last-cell" }

func (lastCell) Find(_ context.Context, b sudoku.Board) (sudoku.Step, bool) {
	for unit := range b.Units() {
		var empty []sudoku.Candidate
		for _, cell := range b.Cells(unit) {
			if digits := b.Candidates(cell); digits != 0 {
				empty = append(empty, sudoku.Candidate{Cell: cell, Digit: digits.Min()})
			}
		}
		if len(empty) == 1 {
			return sudoku.Step{Place: empty, Units: []sudoku.Unit{unit}}, true
		}
	}
	return sudoku.Step{}, false
}

// Write your own strategy, and count the steps that it takes.
func ExampleStrategy() {
	puzzle := sudoku.MustParse("....3....4.2...........8.3..2.4....8.7.3...9...1.95..7.98..1.72...9...4........81")
	var stats sudoku.Stats
	_, err := sudoku.Solve(puzzle,
		sudoku.WithStrategies(lastCell{}, sudoku.Elimination, sudoku.OnlyChoice, sudoku.Search),
		sudoku.WithStats(&stats))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(stats.Steps["last-cell"], "steps were ours")
	// Output:
	// 21 steps were ours
}
