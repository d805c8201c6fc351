package stream

import (
	"bytes"
	"io"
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

// mostPending bounds the memory for a long stretch of input without puzzles.
const mostPending = 16 << 20

// A branch is one of two readers of the same source. Each gets all of it, at its own pace.
type branch struct {
	source   io.Reader
	pending  bytes.Buffer // what the twin has read first
	twin     *branch      // nil once that has been given up
	mayLeave bool         // it gives up a twin that is over mostPending behind
}

func fork(source io.Reader) (leader, follower *branch) {
	leader = &branch{source: source, mayLeave: true}
	leader.twin = &branch{source: source, twin: leader}
	return leader, leader.twin
}

func (b *branch) Read(p []byte) (int, error) {
	if b.pending.Len() > 0 {
		return b.pending.Read(p)
	}
	n, err := b.source.Read(p)
	if b.twin != nil {
		b.twin.pending.Write(p[:n])
		if b.mayLeave && b.twin.pending.Len() > mostPending {
			b.twin = nil
		}
	}
	return n, err
}
