package stream

import (
	"errors"
	"fmt"
	"io"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/files"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/ordered"
	"github.com/sudoku/sudoku/variant"
)

// A feed turns one input into records.
type feed struct {
	*Stream
	input  *files.Input
	reader *variant.Reader
	queue  *ordered.Queue[Record]
	bulk   *Bulk // being filled
	first  int   // the index of the input's first record

	lineSize int  // of the last grid that stood on one line
	warned   bool // that this size has changed
}

// errStopped ends the reading when nobody wants more records.
var errStopped = errors.New("stopped")

// read adds a record for each puzzle of the source.
func (s *Stream) read(source *meter, q *ordered.Queue[Record]) error {
	f := &feed{Stream: s, input: source.Input, reader: variant.NewReader(source), queue: q, first: s.records}
	source.beforeRead = func() {
		if source.Size == 0 { // A pipe may keep us waiting, and what has been read must not wait too.
			_ = f.sendBulk() // If the pool has stopped, the next record finds that out.
			q.Flush()
		}
	}
	err := s.Reading.prepare(f.reader)
	for err == nil {
		if err = f.reader.Next(); err == nil || errors.Is(err, sudoku.ErrSyntax) {
			err = f.addRecord(err)
		}
	}
	_ = f.sendBulk()
	if err == io.EOF { //nolint:errorlint // an error that wraps io.EOF is a failure, not the end
		return nil
	}
	return files.Spoilt{Err: console.FileError(source.Name, err)}
}

// addRecord adds the record for which the reader has just given err.
func (f *feed) addRecord(err error) error {
	g, isClassic := f.reader.Classic()
	isClassic = isClassic && f.reader.IsGrid() && f.Reading.isUsual()
	if isClassic && f.suitsBulk() {
		return f.addToBulk(&g, f.reader.Line())
	}
	return f.add(func(r *Record) {
		switch {
		case isClassic:
			f.noteSize(r, classicSize)
			err = f.fillClassic(r, &g)
		case err == nil:
			err = f.fillOther(r)
		}
		f.place(r, err)
	})
}

// suitsBulk reports whether a classic record needs nothing but its grid.
func (f *feed) suitsBulk() bool {
	keepsSize := f.lineSize == classicSize || !f.reader.OneLine()
	return f.InBulk && f.decided && f.records > f.first && !f.reader.HasMarks() && keepsSize
}

const classicSize = len(sudoku.Grid{})

// fillOther makes r a puzzle that came as anything but a classic grid. It is a
// variant, unless it turns out to have only the classic rules.
func (f *feed) fillOther(r *Record) error {
	v, err := f.Reading.variant(f.reader)
	if err != nil {
		return fmt.Errorf("line %d: %w", f.reader.Line(), err)
	}
	p := v.Puzzle
	f.noteSize(r, len(p.Clues))
	r.UnreadRules = p.Prose != "" || len(p.Drawings) > 0
	switch isClassic := len(p.Clues) == classicSize && len(p.Rules) == 0 && p.Regions == nil && p.Symbols == ""; {
	case isClassic && (f.ClassicOnly != "" || f.ClassicFirst || len(p.Drawings) == 0):
		g := Classic(p.Clues)
		return f.fillClassic(r, &g)
	case f.ClassicOnly != "":
		return fmt.Errorf("line %d: %w", f.reader.Line(), NotClassic(f.ClassicOnly, p))
	case f.reader.HasMarks():
		return fmt.Errorf("line %d: pencil marks are for classic puzzles, and cannot go with -regions or a list of -symbols", f.reader.Line())
	case f.WithSolutions:
		if v.Solution, err = f.reader.Solution(); err != nil {
			return err
		}
	}
	r.Variant = v
	return nil
}

func (f *feed) fillClassic(r *Record, g *sudoku.Grid) (err error) {
	if f.WithSolutions {
		if r.Solution, err = f.reader.ClassicSolution(); err != nil {
			return err
		}
	}
	r.Grid = *g
	if f.reader.HasMarks() {
		if board, err := f.reader.Board(); err == nil { // Otherwise the clues conflict, as Grid will show.
			r.Board = &board
		}
	}
	return nil
}

// noteSize warns of the first line whose grid has another size than the one before. A line
// of 81 cells that is cut to 64 reads as an 8x8, and nothing else would show that.
func (f *feed) noteSize(r *Record, size int) {
	if !f.reader.OneLine() {
		return
	}
	if f.lineSize != 0 && f.lineSize != size && !f.warned {
		f.warned = true
		r.Warning = fmt.Sprintf("this line is read as %dx%[1]d, and the one before as %dx%[2]d; check that neither is cut short", size, f.lineSize)
	}
	f.lineSize = size
}

// place completes a record, which is unreadable if there is an error.
func (f *feed) place(r *Record, err error) {
	r.Input, r.Line, r.Index = f.input, f.reader.Line(), f.records
	f.records++
	if !f.decided && (err == nil || f.reader.OneLine()) {
		f.decided, f.table, r.First = true, f.reader.OneLine(), true
	}
	r.Table = f.table
	if err != nil {
		r.Outcome, r.Fault = Unreadable, err
	} else if f.Annotate != nil {
		f.Annotate(r, f.reader)
	}
}

func (f *feed) add(fill func(*Record)) error {
	if err := f.sendBulk(); err != nil {
		return err
	}
	if !f.queue.Add(fill) {
		return errStopped
	}
	return nil
}
