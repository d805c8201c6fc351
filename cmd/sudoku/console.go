package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"sync/atomic"
)

// An exitStatus is the worst thing that has happened. The last two are what a
// shell shows for a program that the signal ended.
type exitStatus int

const (
	exitFine        exitStatus = 0
	exitBadPuzzle   exitStatus = 1
	exitFailure     exitStatus = 2 // bad usage, unreadable input or a failed write
	exitInterrupted exitStatus = 130
	exitClosedPipe  exitStatus = 141
)

// A console is the command's link to its user. Only one goroutine may use it.
type console struct {
	stdin          io.Reader
	stdout, stderr io.Writer

	stdinIsTerminal, stdoutIsTerminal, stderrIsTerminal bool
	color                                               bool // stdout may use it

	status        exitStatus
	progressWidth int // of the progress line on the screen

	draft atomic.Pointer[string] // the unfinished output file, which any goroutine may discard
}

func systemConsole() *console {
	c := &console{
		stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr,
		stdinIsTerminal: isTerminal(os.Stdin), stdoutIsTerminal: isTerminal(os.Stdout), stderrIsTerminal: isTerminal(os.Stderr),
	}
	c.color = c.stdoutIsTerminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && enableColor(os.Stdout)
	return c
}

func (c *console) raise(status exitStatus) { c.status = max(c.status, status) }

// sayf writes a line to standard error.
func (c *console) sayf(format string, args ...any) {
	c.showProgress("")
	fmt.Fprintf(c.stderr, format+"\n", args...)
}

// report tells the user of err, if it is not nil, and raises the exit status.
func (c *console) report(err error) {
	switch {
	case err == nil:
	case errors.Is(err, context.Canceled):
		c.sayf("sudoku: interrupted")
		c.raise(exitInterrupted)
	case isClosedPipe(err): // The reader has had enough, as head does.
		c.raise(exitClosedPipe)
	default:
		c.sayf("sudoku: %v", err)
		c.raise(exitFailure)
	}
}

// showProgress replaces the progress line. An empty text removes it.
func (c *console) showProgress(text string) {
	if text == "" && c.progressWidth == 0 {
		return
	}
	fmt.Fprintf(c.stderr, "\r%s%s\r", text, strings.Repeat(" ", max(c.progressWidth-len(text), 0)))
	c.progressWidth = len(text)
}

// fileError puts the name that the user knows in place of the system call and its path.
func fileError(name string, err error) error {
	var pathErr *fs.PathError
	var linkErr *os.LinkError
	switch {
	case err == nil:
		return nil
	case errors.As(err, &pathErr):
		err = pathErr.Err
	case errors.As(err, &linkErr):
		err = linkErr.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}
