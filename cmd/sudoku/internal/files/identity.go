package files

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
)

// CheckOutput fails if path is one of the inputs, by whatever name, link or redirection.
func (s *Set) CheckOutput(path string) error {
	name, ok := s.inputs.find(stat(path, s.console.Stdout))
	switch {
	case !ok:
		return nil
	case name == Standard:
		name = "standard input"
	}
	if path == Standard {
		path = "standard output"
	}
	if name != path {
		return console.Usagef("%s is both an input and the output, as %s", name, path)
	}
	return console.Usagef("%s is both an input and the output", name)
}

// Protect counts one more file among the inputs, though it holds no puzzles. It fails if that is one of the outputs.
func (s *Set) Protect(name string, outputs ...string) error {
	s.inputs.add(regular(os.Stat(name)), name)
	return s.check(outputs)
}

func (s *Set) check(outputs []string) error {
	if err := s.checkMessages(); err != nil {
		return err
	}
	for _, path := range outputs {
		if err := s.CheckOutput(path); err != nil {
			return err
		}
	}
	return nil
}

// checkMessages fails if messages would be added to an input. The complaint would be
// one of them, so it goes to standard output if that is a terminal, and else nowhere.
// An empty file has nothing to lose.
func (s *Set) checkMessages() error {
	c := s.console
	info := statStream(c.Stderr)
	name, ok := s.inputs.find(info)
	if !ok {
		return nil
	}
	if c.StdoutIsTerminal {
		c.Stderr = c.Stdout
	} else if info.Size() > 0 {
		c.Stderr = io.Discard
	}
	return console.Usagef("%s is both an input and standard error", name)
}

// CheckBeside is for a command that writes the results of each regular file to
// outputOf its name, and the rest to standard output. It fails if that would change an
// input, or replace the results of another. Only force lets a file be replaced at all.
func (s *Set) CheckBeside(outputOf func(input string) string, force bool) error {
	folders := map[string]identities{} // by the name in the folder, since the files need not exist
	for _, name := range s.Operands {
		input := stat(name, nil)
		if input == nil || isStdin(name) {
			if err := s.CheckOutput(Standard); err != nil {
				return err
			}
			continue
		}
		if !force {
			continue
		}
		path := outputOf(name)
		if err := s.CheckOutput(path); err != nil {
			return err
		}
		dir, base := filepath.Split(followLinks(path))
		folder, err := os.Stat(dir + ".")
		if err != nil {
			continue // Nothing can be written there.
		}
		if other, ok := folders[base].find(folder); ok && !os.SameFile(input, stat(other, nil)) {
			return console.Usagef("%s and %s would both be written to %s", other, name, path)
		}
		if folders[base] == nil {
			folders[base] = identities{}
		}
		folders[base].add(folder, name)
	}
	return nil
}

// A stream is an io.Reader or an io.Writer, which may be a file.
type stream any

// stat describes the regular file at path, or behind standard if path names that. It
// gives nil for anything else: a device or a pipe keeps nothing that could be lost.
func stat(path string, standard stream) fs.FileInfo {
	if path == Standard {
		return statStream(standard)
	}
	return regular(os.Stat(path))
}

func statStream(s stream) fs.FileInfo {
	if file, ok := s.(*os.File); ok {
		return regular(file.Stat())
	}
	return nil
}

func regular(info fs.FileInfo, err error) fs.FileInfo {
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	return info
}

// identities holds a name for each of some files. The key only shortens the search.
type identities map[uint64][]identity

type identity struct {
	info fs.FileInfo
	name string
}

func (m identities) add(info fs.FileInfo, name string) {
	if info != nil {
		m[fileNumber(info)] = append(m[fileNumber(info)], identity{info, name})
	}
}

func (m identities) find(info fs.FileInfo) (name string, ok bool) {
	if info != nil {
		for _, known := range m[fileNumber(info)] {
			if os.SameFile(known.info, info) {
				return known.name, true
			}
		}
	}
	return "", false
}
