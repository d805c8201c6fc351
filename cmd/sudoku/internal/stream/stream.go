// Package stream runs a command's work on every puzzle of its inputs, and reports the
// faults, the progress and the totals.
package stream

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/files"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/ordered"
	"github.com/sudoku/sudoku/internal/text"
	"github.com/sudoku/sudoku/variant"
)

// MaxFaults is the number of faults that are shown for one input.
const MaxFaults = 20

// A Worker settles records, unreadable ones included, and appends their results to
// out. It runs on all cores at once.
type Worker func(ctx context.Context, records []Record, out []byte) []byte

// Singly returns a Worker that takes one record at a time, and gives each the timeout
// unless that is 0.
func Singly(timeout time.Duration, work func(ctx context.Context, r *Record, out []byte) []byte) Worker {
	return func(ctx context.Context, records []Record, out []byte) []byte {
		for i := 0; i < len(records) && ctx.Err() == nil; i++ {
			limited, cancel := WithTimeout(ctx, timeout)
			out = work(limited, &records[i], out)
			cancel()
		}
		return out
	}
}

// Accept is the Worker of a command that does its work in [Stream.Collect].
func Accept(_ context.Context, records []Record, out []byte) []byte {
	for i := range records {
		records[i].Outcome = cmp.Or(records[i].Outcome, OK)
	}
	return out
}

// WithTimeout is context.WithTimeout, except that 0 sets no limit.
func WithTimeout(ctx context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	if timeout == 0 {
		return ctx, func() {}
	}
	// Some clocks cannot see a few nanoseconds pass. Rounded down, such a limit is over at once on all.
	return context.WithTimeout(ctx, timeout.Truncate(time.Microsecond))
}

// A Stream works through puzzles on all cores, and writes the results in the order of
// the input. It may be run on several inputs that share one output.
type Stream struct {
	// Annotate, if set, sees each readable record while its reader is still there.
	Annotate func(*Record, *variant.Reader)
	Work     Worker
	// Collect, if set, then sees each record in order. It may change the outcome, and
	// write results in place of Work.
	Collect func(r *Record, out *bufio.Writer) error

	Reading       Reading
	ClassicOnly   string // the command or flag, if any, that cannot take variants
	ClassicFirst  bool   // a classic puzzle with drawings is no variant, and loses them
	InBulk        bool   // after an input's first record, Work may get a Bulk, which Collect does not see
	WithSolutions bool   // read the solution column too
	AllFaults     bool   // show more than MaxFaults
	FaultsAreData bool   // they go to the output, and not to standard error

	records        int // read so far
	decided, table bool
	spareBulks     sync.Pool
}

// Run reads all of in. It shows the faults and the progress, raises the exit status
// and returns the counts. An input that fails or has no puzzles is [files.Spoilt].
func (s *Stream) Run(ctx context.Context, c *console.Console, in *files.Input, out io.Writer) (*Tally, error) {
	defer c.ShowProgress("")
	source, started := &meter{Input: in}, time.Now()
	a := account{Stream: s, console: c, name: in.Name, out: bufio.NewWriter(out)}
	pool := ordered.Pool[Record]{
		Feed:    func(q *ordered.Queue[Record]) error { return s.read(source, q) },
		Work:    s.Work,
		Deliver: a.take,
	}
	if !in.Terminal {
		pool.Tick = func() { c.ShowProgress(console.Progress(a.tally.Total, source.share(a.line), time.Since(started))) }
	}
	err := pool.Run(ctx)
	if a.faults > MaxFaults && !s.AllFaults && (err == nil || errors.As(err, new(files.Spoilt))) {
		c.Sayf("%s: and %s", in.Name, text.Plural(a.faults-MaxFaults, "more fault"))
	}
	if err == nil && a.tally.Total == 0 {
		err = files.Spoilt{Err: errors.New(in.Name + ": no puzzle found")}
	}
	return &a.tally, err
}

// Print runs s on the files that the operands name, with the results on standard output.
func (s *Stream) Print(ctx context.Context, c *console.Console, operands []string) error {
	set, err := files.Gather(ctx, c, operands, files.Standard)
	if err != nil {
		return err
	}
	return s.RunAll(ctx, c, set, c)
}

// RunAll runs s on each input, and closes each that has several puzzles with a summary.
func (s *Stream) RunAll(ctx context.Context, c *console.Console, set *files.Set, out io.Writer) error {
	return set.Each(func(in *files.Input) error {
		counts, err := s.Run(ctx, c, in, out)
		if err == nil && counts.Total > 1 {
			c.Sayf("%s: %v", in.Name, counts)
		}
		return err
	})
}

// An account writes out finished records and keeps count of them.
type account struct {
	*Stream
	console *console.Console
	name    string
	out     *bufio.Writer

	tally               Tally
	faults, notes, line int
}

func (a *account) take(records []Record, text []byte) error {
	if err := a.takeRecords(records); err != nil {
		return err
	}
	_, _ = a.out.Write(text) // Flush repeats any error.
	return a.out.Flush()
}

func (a *account) takeRecords(records []Record) error {
	for i := range records {
		r := &records[i]
		if r.Bulk != nil {
			if err := a.takeBulk(r); err != nil {
				return err
			}
			continue
		}
		if a.Collect != nil {
			if err := a.Collect(r, a.out); err != nil {
				return err
			}
		}
		a.tally.add(r.Outcome, 1)
		a.console.Raise(r.Outcome.Status)
		a.line = r.Line
		if r.Warning != "" {
			a.console.Sayf("%s: line %d: %s", a.name, r.Line, r.Warning)
		}
		if r.Fault != nil {
			a.showFault(r)
		}
		if r.UnreadRules && r.Outcome.Status == console.BadPuzzle && r.Outcome != TimedOut && a.notes < MaxFaults {
			a.notes++
			a.console.Sayf("%s: line %d: some of its rules may be only in its text or drawings, which are not read", a.name, r.Line)
		}
	}
	return nil
}

func (a *account) showFault(r *Record) {
	switch a.faults++; {
	case a.faults > MaxFaults && !a.AllFaults:
	case r.Outcome == Unreadable: // The error has the line.
		a.console.Sayf("%s: %v", a.name, r.Fault)
	case a.FaultsAreData:
		fmt.Fprintln(a.out, text.Escape(fmt.Sprintf("%s: line %d: %s", a.name, r.Line, r.faultText())))
	default:
		a.console.Sayf("%s: line %d: %s", a.name, r.Line, r.faultText())
	}
}

func (r *Record) faultText() string {
	if r.Variant != nil && r.Variant.Assumed != "" {
		return fmt.Sprintf("%v (%s)", r.Fault, r.Variant.Assumed)
	}
	return r.Fault.Error()
}
