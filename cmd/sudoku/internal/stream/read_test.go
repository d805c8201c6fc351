package stream

import (
	"strings"
	"testing"

	"github.com/sudoku/sudoku/cmd/sudoku/internal/files"
)

func TestShareGoesByLines(t *testing.T) {
	m := &meter{Input: &files.Input{Reader: strings.NewReader(strings.Repeat("line\n", 100)), Size: 500}, beforeRead: func() {}}
	if _, err := m.Read(make([]byte, 250)); err != nil || m.share(25) != 0.25 {
		t.Errorf("line 25 of 100 is at %v, %v", m.share(25), err)
	}
}
