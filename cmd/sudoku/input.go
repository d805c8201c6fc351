package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// An input is an open source of puzzles.
type input struct {
	io.Reader
	name  string // for messages
	piped bool   // it is not a named, regular file
	size  int64  // 0 if unknown
}

// inputNames returns the files to read: the operands, or else standard input,
// or at a terminal the file that the user names.
func (c *console) inputNames(ctx context.Context, operands []string) ([]string, error) {
	if len(operands) > 0 {
		return operands, nil
	}
	if !c.stdinIsTerminal {
		return []string{"-"}, nil
	}
	fmt.Fprint(c.stderr, "Puzzle file: ")
	answer := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(c.stdin).ReadString('\n') // After an error, the name is empty.
		answer <- line
	}()
	select {
	case <-ctx.Done():
		c.sayf("")
		return nil, ctx.Err()
	case line := <-answer:
		if !strings.HasSuffix(line, "\n") {
			c.sayf("")
		}
		if name := typedPath(line); name != "" {
			return []string{name}, nil
		}
		return nil, usageError("no file named")
	}
}

// typedPath does for a typed or dragged-in name what a shell would have done.
func typedPath(line string) string {
	name := strings.TrimSpace(line)
	if _, err := os.Stat(name); err == nil {
		return name
	}
	if n := len(name); n >= 2 && name[0] == name[n-1] && (name[0] == '"' || name[0] == '\'') {
		return name[1 : n-1]
	}
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			name = filepath.Join(home, rest)
		}
	}
	return strings.NewReplacer(`\ `, " ", `\(`, "(", `\)`, ")").Replace(name)
}

// An inputError spoils one input, and leaves the others to be read.
type inputError struct{ error }

func (e inputError) Unwrap() error { return e.error }

// eachInput opens the named files in turn. It reports an inputError and goes
// on, and returns any other error.
func (c *console) eachInput(names []string, use func(*input) error) error {
	for _, name := range names {
		err := c.withInput(name, use)
		if spoilt := (inputError{}); errors.As(err, &spoilt) {
			c.report(err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (c *console) withInput(name string, use func(*input) error) error {
	in := &input{Reader: c.stdin, name: "standard input", piped: true}
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return inputError{openError(name, err)}
		}
		defer file.Close() //nolint:errcheck // it was only read
		in.Reader, in.name = file, name
	}
	if file, ok := in.Reader.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			in.size, in.piped = info.Size(), name == "-" || name == "/dev/stdin"
		}
	}
	return use(in)
}

func openError(name string, err error) error {
	if _, isCommand := findCommand(name); isCommand {
		return fmt.Errorf("%w; a command must come before its flags and files", fileError(name, err))
	}
	if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(name, `./\`) {
		return fmt.Errorf("%s: no such file or command; run 'sudoku -h' for help", name)
	}
	return fileError(name, err)
}
