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

// classicRun is the number of classic grids after which an input is taken to hold nothing else.
const classicRun = 1000

// A feed turns one input into records. The reader of package variant takes every size
// and form. The root's takes classic grids alone, but is faster and knows pencil marks.
// So they go side by side until the input shows which it needs.
type feed struct {
	*Stream
	input *files.Input
	queue *ordered.Queue[Record]
	bulk  *Bulk // being filled
	first int   // the index of the input's first record
}

// errStopped ends the reading when nobody wants more records.
var errStopped = errors.New("stopped")

// read adds a record for each puzzle of the source.
func (s *Stream) read(source *meter, q *ordered.Queue[Record]) error {
	f := &feed{Stream: s, input: source.Input, queue: q, first: s.records}
	source.beforeRead = func() {
		if source.Size == 0 { // A pipe may keep us waiting, and what has been read must not wait too.
			_ = f.sendBulk() // If the pool has stopped, the next record finds that out.
			q.Flush()
		}
	}
	err := f.readAll(source)
	_ = f.sendBulk()
	if err == io.EOF { //nolint:errorlint // an error that wraps io.EOF is a failure, not the end
		return nil
	}
	return files.Spoilt{Err: console.FileError(source.Name, err)}
}

func (f *feed) readAll(source io.Reader) error {
	forGeneral, forClassic := fork(source)
	general, classic := variant.NewReader(forGeneral), sudoku.NewReader(forClassic)
	for run := 0; run < classicRun; {
		p, err := general.Read()
		if endsInput(err) {
			return err
		}
		if err == nil && (!general.IsGrid() || !isClassic(p)) {
			forGeneral.twin = nil
		}
		if forGeneral.twin != nil && general.IsGrid() {
			g, classicErr := classic.Read()
			if classic.Line() != general.Line() || endsInput(classicErr) || classicErr != nil && err == nil {
				forGeneral.twin = nil
			} else if classicErr == nil {
				if err := f.addClassic(classic, &g, nil); err != nil {
					return err
				}
				run++
				continue
			}
		}
		if err := f.addGeneral(general, p, err); err != nil {
			return err
		}
	}
	forClassic.twin = nil
	for {
		g, err := classic.Read()
		if endsInput(err) {
			return err
		}
		if err := f.addClassic(classic, &g, err); err != nil {
			return err
		}
	}
}

func endsInput(err error) bool { return err != nil && !errors.Is(err, sudoku.ErrSyntax) }

func isClassic(p variant.Puzzle) bool {
	return len(p.Clues) == 9 && len(p.Rules) == 0 && p.Regions == nil
}

func (f *feed) addClassic(reader *sudoku.Reader, g *sudoku.Grid, err error) error {
	if f.InBulk && err == nil && f.decided && f.records > f.first && !reader.HasMarks() {
		return f.addToBulk(g, reader.Line())
	}
	return f.add(func(r *Record) {
		r.Grid = *g
		if err == nil && f.WithSolutions {
			r.Solution, err = reader.Solution()
		}
		if reader.HasMarks() {
			if board, err := reader.Board(); err == nil { // Otherwise the clues conflict, as Grid will show.
				r.Board = &board
			}
		}
		f.place(r, reader, err)
	})
}

func (f *feed) addGeneral(reader *variant.Reader, p variant.Puzzle, err error) error {
	r := Record{UnreadRules: p.Prose != "" || len(p.Drawings) > 0}
	var solution variant.Grid
	if err == nil && f.WithSolutions {
		solution, err = reader.Solution()
	}
	switch {
	case err != nil:
	case isClassic(p) && (f.ClassicOnly != "" || len(p.Drawings) == 0):
		r.Grid, r.Solution = Classic(p.Clues), Classic(solution)
	case f.ClassicOnly == "":
		r.Variant = &Variant{p, solution}
	default:
		err = fmt.Errorf("line %d: %s is for classic 9x9 puzzles, and this is a %s", reader.Line(), f.ClassicOnly, Describe(p))
	}
	return f.add(func(added *Record) {
		*added = r
		f.place(added, reader, err)
	})
}

// A Reader is a *sudoku.Reader or a *variant.Reader.
type Reader interface {
	Line() int
	OneLine() bool
	Header() []string
	Fields() []string
}

// place completes a record for which the reader has just given err.
func (f *feed) place(r *Record, from Reader, err error) {
	r.Input, r.Line, r.Index = f.input, from.Line(), f.records
	f.records++
	if !f.decided && (err == nil || from.OneLine()) {
		f.decided, f.table, r.First = true, from.OneLine(), true
	}
	r.Table = f.table
	if err != nil {
		r.Outcome, r.Fault = Unreadable, err
	} else if f.Annotate != nil {
		f.Annotate(r, from)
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
