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
	"os/signal"
	"time"
)

func main() {
	c := systemConsole()
	ctx, stop := signal.NotifyContext(context.Background(), stopSignals()...)
	context.AfterFunc(ctx, func() {
		// Waiting for a pipe cannot be cancelled, so run may never return.
		c.discardDraft()
		stop()
		time.Sleep(2 * time.Second)
		os.Exit(int(exitInterrupted))
	})
	surviveClosedPipes()
	os.Exit(int(run(ctx, c, os.Args[1:])))
}
