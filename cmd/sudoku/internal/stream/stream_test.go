package stream

import (
	"strings"
	"testing"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/files"
)

func TestShareGoesByLines(t *testing.T) {
	m := &meter{Input: &files.Input{Reader: strings.NewReader(strings.Repeat("line\n", 100)), Size: 500}, beforeRead: func() {}}
	if _, err := m.Read(make([]byte, 250)); err != nil || m.share(25) != 0.25 {
		t.Errorf("line 25 of 100 is at %v, %v", m.share(25), err)
	}
}

func TestAppendCellsIsString(t *testing.T) {
	for digit := range uint8(10) {
		for c := range sudoku.AllCells() {
			g := sudoku.Grid{{9, 1}, 8: {7: 9}}
			g[c.Row][c.Col] = digit
			if got := string(AppendCells([]byte("x"), &g)); got != "x"+g.String() {
				t.Fatalf("got %s, want x%v", got, g)
			}
		}
	}
}
