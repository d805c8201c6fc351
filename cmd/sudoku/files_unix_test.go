//go:build unix

package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
)

// shell runs a script in which sudoku is the command.
func shell(t *testing.T, script string) result {
	t.Helper()
	cmd, stderr := process(t, `ulimit -f 1000; sudoku() { "$0" "$@"; }; `+script+"; exit; ")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	return finish(cmd, stderr)
}

func TestNoInputIsHarmed(t *testing.T) {
	const both, twice = "is both an input and the output", "would both be written to"
	for _, c := range []struct{ links, script, message string }{
		{"", "sudoku -f b.txt a.csv a_solution.csv", both},
		{"", "sudoku -f b.txt a.csv - < a_solution.csv", both},
		{"", "sudoku a.csv a_solution.csv >/dev/null; s=$?; rm a_solution_solution.csv; exit $s", "it is an input too"},
		{"ln -s b.txt b_solution.csv", "sudoku -f b.txt", both},
		{"ln -s b.txt b_solution.csv", "sudoku b.txt", "it is an input too"},
		{"ln b.txt b_solution.csv", "sudoku -f b.txt", both},
		{"ln -s a.csv b_solution.csv", "sudoku -f a.csv b.txt", both},
		{"", "sudoku -f -o a.csv < a.csv", both},
		{"", "sudoku -f -o a.csv /dev/stdin < a.csv", both},
		{"", "sudoku print -f -o a.csv - < a.csv", both},
		{"", "sudoku bench -f -svg a.csv - < a.csv", both},
		{"", `sudoku -f a.csv "$PWD/a.txt"`, twice},
		{"ln -s new b_solution.csv; ln -s ./new c_solution.csv", "sudoku -f b.txt c.txt", twice},
		{"", "sudoku -o - b.txt >> b.txt", both},
		{"", "sudoku -o /dev/stdout b.txt >> b.txt", both},
		{"", "sudoku < b.txt >> b.txt", both},
		{"", "sudoku b.txt - < a.csv >> b.txt", both},
		{"", "for c in validate count hint explain rate print bench; do sudoku $c a.csv b.txt >> b.txt; done", both},
		{"", "sudoku b.txt 2>> b.txt", ""},
		{"", "sudoku count b.txt >> b.txt 2>&1", ""},
	} {
		t.Run(c.script, func(t *testing.T) {
			folder{"a.csv": puzzleCSV, "a.txt": puzzleLine, "a_solution.csv": puzzleCSV, "b.txt": puzzleLine + "\n", "c.txt": singlesLine}.enter(t)
			if c.links != "" {
				shell(t, c.links).expect(t, console.Fine, "")
			}
			before := readFolder(t)
			shell(t, c.script).expect(t, console.Failure, "", c.message)
			before.expect(t)
		})
	}
}

func TestHarmlessOverlapsAreAllowed(t *testing.T) {
	folder{"a.csv": puzzleCSV}.enter(t)
	shell(t, "sudoku -f a.csv ./a.csv && sudoku *.csv && sudoku -o /dev/null a.csv > /dev/null").expect(t, console.Fine, "")
	folder{"a.csv": puzzleCSV, "a_solution.csv": solutionCSV, "a_solution_solution.csv": solutionCSV}.expect(t)
}

func TestUnwritableOutputSparesLaterFiles(t *testing.T) {
	folder{"a.csv": puzzleCSV, "b.csv": puzzleCSV, "c.csv": puzzleCSV, "d.csv": puzzleCSV}.enter(t)
	shell(t, "mkdir a_solution.csv; ln -s no/such b_solution.csv; ln -s c_solution.csv c_solution.csv; sudoku -f ?.csv").expect(t, console.Failure, "",
		"a_solution.csv: is a directory", "b_solution.csv: no such file", "c_solution.csv: too many levels", "Wrote d_solution.csv")
}

func TestOutputThroughALink(t *testing.T) {
	folder{"p.csv": puzzleCSV, "target": "old"}.enter(t)
	if err := os.Symlink("target", "link"); err != nil {
		t.Fatal(err)
	}
	pipe(t, "", "p.csv", "-f", "-o", "link").expect(t, console.Fine, "")
	pipe(t, "", "p.csv", "-o", os.DevNull).expect(t, console.Fine, "")
	folder{"p.csv": puzzleCSV, "target": solutionCSV, "link": solutionCSV}.expect(t)
	if info, err := os.Stat("target"); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the file has lost its mode: %v, %v", info, err)
	}
}

func TestOutputThroughDanglingLinks(t *testing.T) {
	folder{"p.csv": puzzleCSV}.enter(t)
	shell(t, `mkdir -p far/away; ln -s far/away near; ln -s ../target near/second; ln -s near/second first
		sudoku p.csv -o first && test -L first && test -L near/second`).expect(t, console.Fine, "", "Wrote first")
	if text, err := os.ReadFile("far/target"); string(text) != solutionCSV {
		t.Errorf("the target holds %q, %v", text, err)
	}
}

func TestFileNamesAreEscaped(t *testing.T) {
	const name, escaped = "a\x1b[2J\n\u009b\u202e.txt", `a\x1b[2J\n\u009b\u202e`
	folder{name: solutionLine + "\n" + conflictLine}.enter(t)
	for _, args := range []string{"solve", "validate", "count", "hint", "explain -json", "rate -json", "bench -n 1", "bench -n 1 -csv", "print -o x" + name[:5]} {
		got := pipe(t, "", append(strings.Fields(args), name, "missing"+name)...)
		if all := got.Stdout + got.Stderr; strings.ContainsAny(all, "\x1b\u009b\u202e") || !strings.Contains(got.Stderr, "missing"+escaped) {
			t.Errorf("%s gives %q", args, all)
		}
	}
	var answer struct{ File string }
	if err := json.NewDecoder(strings.NewReader(pipe(t, "", "rate", "-json", name).Stdout)).Decode(&answer); answer.File != name {
		t.Errorf("JSON gives the name %q, %v", answer.File, err)
	}
}
