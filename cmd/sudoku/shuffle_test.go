package main

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
)

func TestShuffleGivesEachResultTheNextSeed(t *testing.T) {
	shuffled := func(line string, seed uint64) sudoku.Grid { return sudoku.Shuffle(sudoku.MustParse(line), seed) }
	pipe(t, puzzleCSV, "shuffle", "-seed", "5", "-n", "2").expect(t, console.Fine, sudoku.Format(shuffled(puzzleLine, 5))+"\n"+sudoku.Format(shuffled(puzzleLine, 6)))
	pipe(t, puzzleLine+"\n"+singlesLine, "shuffle", "-seed", "5", "-n", "2").expect(t, console.Fine,
		fmt.Sprintf("%v\n%v\n%v\n%v\n", shuffled(puzzleLine, 5), shuffled(puzzleLine, 6), shuffled(singlesLine, 7), shuffled(singlesLine, 8)))
	pipe(t, puzzleLine, "shuffle", "-n", "-1").expect(t, console.Failure, "", "-n must not be negative")
}

func TestShuffleMovesTheSolutionAndShowsItsSeed(t *testing.T) {
	got := pipe(t, tableHeader+solvedRow, "shuffle", "-n", "3")
	seed := strings.TrimPrefix(strings.TrimSpace(got.Stderr), "seed ")
	pipe(t, tableHeader+solvedRow, "shuffle", "-n", "3", "-seed", seed).expect(t, console.Fine, got.Stdout)
	pipe(t, got.Stdout, "validate").expect(t, console.Fine, "standard input: 3 puzzles: 3 valid\n")
}

func TestShuffleWritesAsItGoes(t *testing.T) {
	c := &console.Console{Stdin: strings.NewReader(puzzleLine), Stdout: failingWriter{io.ErrShortWrite}}
	runOn(t, c, "shuffle", "-n", "2000000000").expect(t, console.Failure, "", "short write")
}
