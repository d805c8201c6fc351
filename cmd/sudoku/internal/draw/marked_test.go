package draw

import (
	"testing"

	"github.com/sudoku/sudoku"
)

func TestLoneCandidateIsNotDrawnAsFilled(t *testing.T) {
	cell := markedCell{candidates: sudoku.DigitsOf(4)}
	if got := cell.text(false); got != " (4)" {
		t.Errorf("got %q", got)
	}
}
