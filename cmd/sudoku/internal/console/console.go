// Package console is the command's link to its user: the three streams, messages,
// the progress line, the exit status and signals.
package console

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"golang.org/x/term"

	"github.com/sudoku/sudoku/internal/text"
)

// A Status is the worst thing that has happened.
type Status int

// The last two are what a shell shows for a program that was ended by that signal.
const (
	Fine        Status = 0
	BadPuzzle   Status = 1
	Failure     Status = 2 // bad usage, unreadable input or a failed write
	Interrupted Status = 130
	ClosedPipe  Status = 141
)

// A Console is for one goroutine at a time.
type Console struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer

	StdinIsTerminal, StdoutIsTerminal, StderrIsTerminal bool
	Color                                               bool // Stdout may use it

	status        Status
	progressWidth int // of the progress line on the screen
	cleanups      cleanups
}

func system() *Console {
	isTerminal := func(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }
	c := &Console{
		Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr,
		StdinIsTerminal: isTerminal(os.Stdin), StdoutIsTerminal: isTerminal(os.Stdout), StderrIsTerminal: isTerminal(os.Stderr),
	}
	c.Color = c.StdoutIsTerminal && EnableEscapes(os.Stdout) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	return c
}

// Raise makes the exit status at least the given one.
func (c *Console) Raise(status Status) { c.status = max(c.status, status) }

// Status returns the exit status so far.
func (c *Console) Status() Status { return c.status }

// Sayf writes one line to standard error, through [text.Escape].
func (c *Console) Sayf(format string, args ...any) {
	c.ShowProgress("")
	fmt.Fprintln(c.Stderr, text.Escape(fmt.Sprintf(format, args...)))
}

// Report tells the user of err, if it is not nil, and raises the exit status.
func (c *Console) Report(err error) {
	switch {
	case err == nil:
	case errors.Is(err, context.Canceled):
		c.Sayf("sudoku: interrupted")
		c.Raise(Interrupted)
	case isClosedPipe(err): // The reader has had enough, as head does.
		c.Raise(ClosedPipe)
	default:
		c.Sayf("sudoku: %v", err)
		c.Raise(Failure)
	}
}

// Write writes results to standard output, and keeps them apart from the progress line.
func (c *Console) Write(p []byte) (int, error) {
	if c.StdoutIsTerminal {
		c.ShowProgress("")
	}
	n, err := c.Stdout.Write(p)
	return n, FileError("standard output", err)
}

// A UsageError is reported with a pointer to the help.
type UsageError string

func (e UsageError) Error() string { return string(e) }

// Usagef formats a [UsageError].
func Usagef(format string, args ...any) error { return UsageError(fmt.Sprintf(format, args...)) }

// FileError puts the name that the user knows in place of the system call and its path.
func FileError(name string, err error) error {
	if err == nil {
		return nil
	}
	var pathErr *fs.PathError
	var linkErr *os.LinkError
	switch {
	case errors.As(err, &pathErr):
		err = pathErr.Err
	case errors.As(err, &linkErr):
		err = linkErr.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}
