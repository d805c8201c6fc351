// Package files opens the command's inputs and writes its outputs, so that no input is
// ever harmed and an output appears whole or not at all.
package files

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/variant"
)

// Standard is the name of standard input among inputs, and of standard output among outputs.
const Standard = "-"

// An Input is an open source of puzzles.
type Input struct {
	io.Reader
	Operand  string // as the user gave it
	Name     string // for messages
	Regular  bool   // it is a regular file with a name, so that results can go beside it
	Terminal bool   // someone is typing it
	Size     int64  // 0 if unknown
}

// A Set is the files of one run.
type Set struct {
	Operands []string

	console         *console.Console
	inputs, written identities
}

// Gather returns the files to read: the operands, or else standard input, or at a
// terminal the file that the user names. It fails if one of the outputs is among them.
func Gather(ctx context.Context, c *console.Console, operands []string, outputs ...string) (*Set, error) {
	if len(operands) == 0 {
		name, err := ask(ctx, c)
		if err != nil {
			return nil, err
		}
		operands = []string{name}
	}
	s := &Set{Operands: expand(operands), console: c, inputs: identities{}, written: identities{}}
	for _, name := range s.Operands {
		s.inputs.add(stat(name, c.Stdin), name)
	}
	if err := s.check(outputs); err != nil {
		return nil, err
	}
	return s, nil
}

// expand puts the files that match in place of a pattern such as *.csv, which the shells of
// Windows leave to the program. The name of a file, and a pattern that matches none, stay as they are.
func expand(operands []string) (names []string) {
	for _, name := range operands {
		var matches []string
		if _, err := os.Lstat(name); err != nil && strings.ContainsAny(name, "*?") {
			// On Windows a bracket is an ordinary character. A bad pattern matches nothing.
			matches, _ = filepath.Glob(strings.ReplaceAll(name, "[", "[[]"))
		}
		if matches == nil {
			matches = []string{name}
		}
		names = append(names, matches...)
	}
	return names
}

func ask(ctx context.Context, c *console.Console) (string, error) {
	if !c.StdinIsTerminal {
		return Standard, nil
	}
	fmt.Fprint(c.Stderr, "Puzzle file: ")
	answer := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(c.Stdin).ReadString('\n') // After an error, the name is empty.
		answer <- line
	}()
	select {
	case <-ctx.Done():
		c.Sayf("")
		return "", ctx.Err()
	case line := <-answer:
		if !strings.HasSuffix(line, "\n") {
			c.Sayf("")
		}
		if name := typedPath(line); name != "" {
			return name, nil
		}
		return "", console.UsageError("no file named")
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

// A Spoilt error concerns one input alone, and leaves the others to be read.
type Spoilt struct{ Err error }

func (e Spoilt) Error() string { return e.Err.Error() }
func (e Spoilt) Unwrap() error { return e.Err }

// Each opens the inputs in turn. It reports a [Spoilt] error and goes on, and returns
// any other.
func (s *Set) Each(use func(*Input) error) error {
	for i := range s.Operands {
		if err := s.with(i, use); errors.As(err, new(Spoilt)) {
			s.console.Report(err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (s *Set) with(index int, use func(*Input) error) error {
	name := s.Operands[index]
	in := &Input{Reader: s.console.Stdin, Operand: name, Name: "standard input", Terminal: s.console.StdinIsTerminal}
	if name != Standard {
		file, err := os.Open(name)
		if err != nil && holdsPuzzle(name) {
			return use(&Input{Reader: strings.NewReader(name), Operand: name, Name: fmt.Sprintf("argument %d", index+1)})
		}
		if err != nil {
			return Spoilt{openError(name, err)}
		}
		defer file.Close() //nolint:errcheck // it was only read
		in = &Input{Reader: file, Operand: name, Name: name}
	}
	if info := statStream(in.Reader); info != nil {
		in.Size, in.Regular = info.Size(), !isStdin(name)
	}
	return use(in)
}

// holdsPuzzle reports whether an argument that names no file is a puzzle or a link, or
// so like one that a reader's complaint will help more than "no such file".
func holdsPuzzle(argument string) bool {
	const shortestMistyped = 30
	if _, err := variant.Parse(argument); err == nil || errors.Is(err, errors.ErrUnsupported) || gameID.MatchString(argument) {
		return true
	}
	return strings.Contains(argument, "://") || strings.Contains(argument, "?load=") || strings.IndexAny(argument, "{[") == 0 ||
		len(argument) >= shortestMistyped && !strings.ContainsAny(argument, `/\`) && mostlyCells(argument)
}

// gameID is the start of a string of Solo or JSudoku.
var gameID = regexp.MustCompile(`^\d+[xjk]\w*:`)

func mostlyCells(text string) bool {
	others := 0
	for _, r := range text {
		if !strings.ContainsRune("0123456789._-*,;| \n", r) {
			others++
		}
	}
	return others <= len(text)/16
}

func isStdin(name string) bool { return name == Standard || name == "/dev/stdin" }

func openError(name string, err error) error {
	if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(name, `./\`) {
		return fmt.Errorf("%s: no such file or command; a command must come before its flags and files, and 'sudoku -h' lists them", name)
	}
	return console.FileError(name, err)
}
