package stream

import (
	"bytes"
	"errors"
	"io"
	"sync/atomic"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/files"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/ordered"
)

// read adds a record for each puzzle of the source.
func (s *Stream) read(source *meter, q *ordered.Queue[Record]) error {
	// Any read may have to wait, and what has been read must not wait with it.
	source.beforeRead = q.Flush
	reader := sudoku.NewReader(source)
	for {
		g, err := reader.Read()
		if err == io.EOF { //nolint:errorlint // an error that wraps io.EOF is a failure, not the end
			return nil
		}
		if err != nil && !errors.Is(err, sudoku.ErrSyntax) {
			return files.Spoilt{Err: console.FileError(source.Name, err)}
		}
		r := Record{Grid: g, Input: source.Input, Line: reader.Line(), Index: s.records}
		s.records++
		if !s.decided && (err == nil || reader.OneLine()) {
			s.decided, s.table, r.First = true, reader.OneLine(), true
		}
		r.Table = s.table
		if err == nil && s.WithSolutions {
			r.Solution, err = reader.Solution()
		}
		if err != nil {
			r.Outcome, r.Fault = Unreadable, err
		}
		if !q.Add(r) {
			return nil
		}
	}
}

// A meter measures an input as it is read.
type meter struct {
	*files.Input
	beforeRead   func()
	bytes, lines atomic.Int64
}

func (m *meter) Read(p []byte) (int, error) {
	m.beforeRead()
	n, err := m.Input.Read(p)
	m.bytes.Add(int64(n))
	m.lines.Add(int64(bytes.Count(p[:n], []byte("\n"))))
	return n, err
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
