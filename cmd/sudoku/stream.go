package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/sudoku/sudoku"
)

// maxFaults is the number of faults that are shown for one input.
const maxFaults = 20

// A record is one puzzle on its way through a stream.
type record struct {
	grid     sudoku.Grid
	solution sudoku.Grid // the input's, if the stream asks for it; a worker may change it
	line     int
	index    int // among all that the stream has read, from 0

	// The first record that is readable or on one line fixes the stream's layout.
	// It has first set, and from there on table says whether it was on one line.
	first, table bool

	// The worker sets these, but an unreadable record comes with them.
	outcome *outcome
	fault   error // shown to the user
}

// A worker settles a record, unreadable ones included, and appends its result to out.
type worker func(ctx context.Context, r *record, out []byte) []byte

// A stream works through puzzles on all cores, and writes the results in the
// order of the input. It may be run on several inputs that share one output.
type stream struct {
	newWorker     func() worker // called for each core in turn
	withSolutions bool          // read the solution column too
	allFaults     bool          // show more than maxFaults
	faultsAreData bool          // they go to the output, and not to standard error
	collect       func(*record) // if set, it sees each finished record, in order

	records int // read so far
	decided bool
	table   bool
}

// run reads all of in. It shows the faults and the progress, raises the exit
// status and returns the counts. An input without puzzles is an inputError.
func (s *stream) run(ctx context.Context, c *console, in *input, out io.Writer) (*tally, error) {
	p := startPipeline(ctx, s, in)
	defer p.stop()
	defer c.showProgress("")
	var ticks <-chan time.Time
	if c.stderrIsTerminal {
		ticker := time.NewTicker(progressInterval)
		defer ticker.Stop()
		ticks = ticker.C
	}
	a := account{stream: s, console: c, name: in.name, out: out}
	started := time.Now()
	for {
		b, err := p.next(ticks, func() { c.showProgress(progressText(a.tally.total, p.source.share(a.line), time.Since(started))) })
		if b == nil {
			return &a.tally, a.close(err)
		}
		if err := a.take(b); err != nil {
			return &a.tally, err
		}
		p.recycle(b)
	}
}

// summarize runs s on each of the files that the operands name, with the results
// on standard output, and closes each that has several puzzles with a summary.
func (s *stream) summarize(ctx context.Context, c *console, operands []string) error {
	names, err := c.inputNames(ctx, operands)
	if err != nil {
		return err
	}
	return c.eachInput(names, func(in *input) error {
		counts, err := s.run(ctx, c, in, c.results())
		if err == nil && counts.total > 1 {
			c.sayf("%s: %v", in.name, counts)
		}
		return err
	})
}

// An account writes out finished batches and keeps count of them.
type account struct {
	*stream
	console *console
	name    string
	out     io.Writer

	tally        tally
	faults, line int
}

func (a *account) take(b *batch) error {
	for i := range b.records {
		r := &b.records[i]
		a.tally.add(r.outcome)
		a.console.raise(r.outcome.status)
		a.line = r.line
		if r.fault != nil {
			if err := a.showFault(r); err != nil {
				return err
			}
		}
		if a.collect != nil {
			a.collect(r)
		}
	}
	if len(b.out) == 0 {
		return nil
	}
	_, err := a.out.Write(b.out)
	return err
}

func (a *account) showFault(r *record) (err error) {
	switch a.faults++; {
	case a.faults > maxFaults && !a.allFaults:
	case r.outcome == unreadable: // The error has the line.
		a.console.sayf("%s: %v", a.name, r.fault)
	case a.faultsAreData:
		_, err = fmt.Fprintf(a.out, "%s: line %d: %v\n", a.name, r.line, r.fault)
	default:
		a.console.sayf("%s: line %d: %v", a.name, r.line, r.fault)
	}
	return err
}

// close returns the error with which the input ended, if that was not its proper end.
func (a *account) close(err error) error {
	if a.faults > maxFaults && !a.allFaults {
		a.console.sayf("%s: and %s", a.name, plural(a.faults-maxFaults, "more fault"))
	}
	switch {
	case errors.Is(err, context.Canceled):
		return err
	case err != io.EOF: //nolint:errorlint // an error that wraps io.EOF is a failure, not the end
		return inputError{fileError(a.name, err)}
	case a.tally.total == 0:
		return inputError{errors.New(a.name + ": no puzzle found")}
	}
	return nil
}
