package stream

import (
	"bytes"
	"sync/atomic"

	"github.com/sudoku/sudoku/cmd/sudoku/internal/files"
)

// A meter measures an input as it is read.
type meter struct {
	*files.Input
	beforeRead   func()
	bytes, lines atomic.Int64
	err          error // A terminal would wait again after its end.
}

func (m *meter) Read(p []byte) (int, error) {
	if m.err != nil {
		return 0, m.err
	}
	m.beforeRead()
	var n int
	n, m.err = m.Input.Read(p)
	m.bytes.Add(int64(n))
	m.lines.Add(int64(bytes.Count(p[:n], []byte("\n"))))
	return n, m.err
}

// share estimates how much of the input lies before the given line, or is 0.
// It goes by lines, since the reading is far ahead of slow work.
func (m *meter) share(line int) float64 {
	lines := m.lines.Load()
	if m.Size == 0 || lines == 0 {
		return 0
	}
	return min(float64(line)/float64(lines)*float64(m.bytes.Load())/float64(m.Size), 1)
}
