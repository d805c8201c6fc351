// Sudoku solves, checks, explains, rates, makes and prints sudoku puzzles, and
// reads them from files of almost any form.
//
// Usage:
//
//	sudoku puzzle.csv              write puzzle_solution.csv
//	sudoku COMMAND [flags] FILE...
//
// Run "sudoku -h" for the commands, and "sudoku COMMAND -h" for flags and examples.
package main

import (
	"context"
	"os"

	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
)

func main() {
	console.Main(func(ctx context.Context, c *console.Console) console.Status { return run(ctx, c, os.Args[1:]) })
}
