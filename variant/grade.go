package variant

import (
	"context"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant/internal/tutor"
)

// A Grading says how hard a puzzle is for a person.
type Grading struct {
	_          [0]func()
	Difficulty sudoku.Difficulty
	Hardest    Technique // of the steps that [Board.Explain] takes; "" for a full grid

	// Effort orders the puzzles of one size, within a level and across levels. It is from 1 up to
	// 2 for an easy puzzle, and so on up to 5. A later release may refine its fraction.
	Effort float64
}

// Grade says how hard p is. Each Difficulty is a fixed set of deductions, which docs/variant-hints.md
// lists, and p has the lowest whose set finishes it. If none does it is [sudoku.Diabolical], even
// if no what-if helps either.
//
// A plain 9x9 has the Difficulty that [sudoku.Rate] gives it. Its Hardest and Effort are found
// as for any other puzzle, and need not agree with that.
//
// The puzzle must have one solution; otherwise the error is [Solve]'s.
func Grade(ctx context.Context, p Puzzle) (Grading, error) {
	if _, err := Solve(ctx, p); err != nil {
		return Grading{}, err
	}
	b, err := NewBoard(p)
	if err != nil {
		return Grading{}, err
	}
	found, err := tutor.Grade(ctx, &b.position)
	if err != nil {
		return Grading{}, err
	}
	difficulty := [...]sudoku.Difficulty{sudoku.Easy, sudoku.Medium, sudoku.Hard, sudoku.Diabolical}[found.Level]
	if classic, ok := p.classic(); ok {
		rating, err := sudoku.Rate(ctx, classic)
		if err != nil {
			return Grading{}, err
		}
		difficulty = rating.Difficulty()
	}
	return Grading{Difficulty: difficulty, Hardest: Technique(found.Hardest), Effort: found.Effort}, nil
}
