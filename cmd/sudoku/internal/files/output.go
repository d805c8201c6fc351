package files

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

	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
)

// ErrOtherContent means that a file was kept, since it differs from what was to be written.
var ErrOtherContent = errors.New("exists with other content")

// Write runs write on the file at path, or on standard output for [Standard]. The
// file appears whole, and only if write returns nil. One that exists with other
// content is replaced only if force is set. A symbolic link is followed.
func Write(c *console.Console, path string, force bool, write func(io.Writer) error) error {
	info, err := os.Stat(path)
	switch {
	case isStdout(path):
		return write(c)
	case errors.Is(err, fs.ErrNotExist):
		return replaceFile(c, path, nil, force, write)
	case err != nil:
		return console.FileError(path, err)
	case !info.Mode().IsRegular():
		return writeDevice(path, write)
	case force:
		return replaceFile(c, path, info, force, write)
	}
	return confirmFile(path, write)
}

// Write is the function [Write], but never replaces an input or an earlier output of s.
func (s *Set) Write(path string, force bool, write func(io.Writer) error) error {
	advice, old := "use -f to replace it, or -o to write elsewhere", stat(path, s.console.Stdout)
	if _, ok := s.inputs.find(old); ok {
		force, advice = false, "it is an input too, so use -o to write elsewhere"
	} else if _, ok := s.written.find(old); ok {
		force, advice = false, "it holds the results of another input, so use -o to write elsewhere"
	}
	err := Write(s.console, path, force, write)
	if errors.Is(err, ErrOtherContent) {
		return fmt.Errorf("%w; %s", err, advice)
	}
	if err == nil {
		s.written.add(stat(path, s.console.Stdout), path)
	}
	return err
}

func isStdout(path string) bool { return path == Standard || path == "/dev/stdout" }

// A WriterFunc is a function as an io.Writer.
type WriterFunc func([]byte) (int, error)

func (f WriterFunc) Write(p []byte) (int, error) { return f(p) }

func writeAndClose(name string, file *os.File, write func(io.Writer) error) error {
	err := write(WriterFunc(func(p []byte) (int, error) {
		n, err := file.Write(p)
		return n, console.FileError(name, err)
	}))
	if closeErr := file.Close(); err == nil {
		err = console.FileError(name, closeErr)
	}
	return err
}

func writeDevice(path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return console.FileError(path, err)
	}
	return writeAndClose(path, file, write)
}

// replaceFile writes a draft beside the file, which old describes if it exists, and then renames it.
func replaceFile(c *console.Console, path string, old fs.FileInfo, force bool, write func(io.Writer) error) error {
	target := followLinks(path)
	folder, _ := filepath.Split(target)
	draft, err := os.OpenFile(folder+".sudoku-"+rand.Text()[:10]+".tmp", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return console.FileError(path, err)
	}
	defer c.Cleanup(func() { // Both fail once the draft has been renamed.
		_ = draft.Close() // Windows does not remove an open file.
		_ = os.Remove(draft.Name())
	})()
	if old != nil {
		_ = draft.Chmod(old.Mode().Perm()) // Not every file system has modes.
	}
	if err := writeAndClose(path, draft, write); err != nil {
		return err
	}
	if _, err := os.Stat(target); err == nil && !force { // It appeared during the run.
		return existsError(path)
	}
	return console.FileError(path, os.Rename(draft.Name(), target))
}

// followLinks returns the name that path leads to, which need not exist. It cleans no
// path, since ".." after a linked folder is not what it seems.
func followLinks(path string) string {
	const mostLinks = 255
	for range mostLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if folder, _ := filepath.Split(path); !filepath.IsAbs(target) {
			target = folder + target
		}
		path = target
	}
	return path
}

// confirmFile checks that the file already holds what write would put there.
func confirmFile(path string, write func(io.Writer) error) error {
	file, err := os.Open(path)
	if err != nil {
		return console.FileError(path, err)
	}
	defer file.Close() //nolint:errcheck // it was only read
	var old []byte
	err = write(WriterFunc(func(p []byte) (int, error) {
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

func existsError(path string) error { return fmt.Errorf("%s %w", path, ErrOtherContent) }
