package main

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// writeOutput runs write on the file at path, or on standard output for "-".
// The file appears whole, and only if write returns nil. One that exists with
// other content is replaced only if force is set.
func (c *console) writeOutput(path string, force bool, write func(io.Writer) error) error {
	info, err := os.Stat(path)
	switch {
	case path == "-" || path == "/dev/stdout":
		return write(c.results())
	case errors.Is(err, fs.ErrNotExist):
		return c.replaceFile(path, nil, force, write)
	case err != nil:
		return fileError(path, err)
	case !info.Mode().IsRegular():
		return writeDevice(path, write)
	case force:
		return c.replaceFile(path, info, force, write)
	}
	return confirmFile(path, write)
}

// results returns standard output, kept apart from the progress line.
func (c *console) results() io.Writer {
	return writerFunc(func(p []byte) (int, error) {
		if c.stdoutIsTerminal {
			c.showProgress("")
		}
		return named("standard output", c.stdout).Write(p)
	})
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

// named returns w with the given name in its errors.
func named(name string, w io.Writer) io.Writer {
	return writerFunc(func(p []byte) (int, error) {
		n, err := w.Write(p)
		return n, fileError(name, err)
	})
}

func writeAndClose(name string, file *os.File, write func(io.Writer) error) error {
	err := write(named(name, file))
	if closeErr := file.Close(); err == nil {
		err = fileError(name, closeErr)
	}
	return err
}

func writeDevice(path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return fileError(path, err)
	}
	return writeAndClose(path, file, write)
}

// replaceFile writes beside the file, which old describes if it exists, and then renames.
func (c *console) replaceFile(path string, old fs.FileInfo, force bool, write func(io.Writer) error) error {
	target := path
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		target = resolved
	}
	draft := filepath.Join(filepath.Dir(target), ".sudoku-"+rand.Text()[:10]+".tmp")
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return fileError(path, err)
	}
	c.draft.Store(&draft)
	defer c.discardDraft()
	if old != nil {
		_ = file.Chmod(old.Mode().Perm()) // Not every file system has modes.
	}
	if err := writeAndClose(path, file, write); err != nil {
		return err
	}
	if _, err := os.Stat(target); err == nil && !force { // It appeared during the run.
		return existsError(path)
	}
	return fileError(path, os.Rename(draft, target))
}

func (c *console) discardDraft() {
	if draft := c.draft.Load(); draft != nil {
		_ = os.Remove(*draft) // It is gone if it has been renamed.
	}
}

// confirmFile checks that the file already holds what write would put there.
func confirmFile(path string, write func(io.Writer) error) error {
	file, err := os.Open(path)
	if err != nil {
		return fileError(path, err)
	}
	defer file.Close() //nolint:errcheck // it was only read
	var old []byte
	err = write(writerFunc(func(p []byte) (int, error) {
		old = slices.Grow(old[:0], len(p))[:len(p)]
		if _, err := io.ReadFull(file, old); err != nil || !bytes.Equal(old, p) {
			return 0, existsError(path)
		}
		return len(p), nil
	}))
	if n, _ := file.Read(make([]byte, 1)); err == nil && n > 0 {
		return existsError(path)
	}
	return err
}

// existsError is an inputError, since the files of other inputs can still be written.
func existsError(path string) error {
	return inputError{fmt.Errorf("%s exists with other content; use -f to replace it, or -o to write elsewhere", path)}
}

// checkNotInput refuses to write over one of the named inputs, even with -f.
func checkNotInput(path string, inputs []string) error {
	target, err := os.Stat(path)
	if path == "-" || err != nil || !target.Mode().IsRegular() {
		return nil
	}
	for _, name := range inputs {
		if source, err := os.Stat(name); err == nil && os.SameFile(source, target) {
			return usageError(path + " is both an input and the output")
		}
	}
	return nil
}
