package main

import (
	"bytes"
	"errors"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
)

const (
	puzzleLine   = "....3....4.2...........8.3..2.4....8.7.3...9...1.95..7.98..1.72...9...4........81"
	solutionLine = "587134269432769815169258734923476158875312496641895327398541672216987543754623981"
	tableHeader  = "puzzle,solution,status\n"
	solvedRow    = puzzleLine + "," + solutionLine + ",solved\n"
)

var (
	puzzleCSV      = sudoku.Format(sudoku.MustParse(puzzleLine))
	solutionCSV    = sudoku.Format(sudoku.MustParse(solutionLine))
	emptyLine      = strings.Repeat(".", 81)
	conflictLine   = "33" + emptyLine[2:]
	unsolvableLine = "1" + puzzleLine[1:]
)

// notFound is how this system says that a file does not exist.
var notFound = readError("missing.txt")

// readError returns the system's words for why the file cannot be read.
func readError(name string) string {
	_, err := os.ReadFile(name)
	return errors.Unwrap(err).Error()
}

// asCommand in the environment makes the test binary act as the command.
const asCommand = "SUDOKU_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
	}
	m.Run()
}

// A result is what a run of the command leaves behind.
type result struct {
	Stdout, Stderr string
	Status         console.Status
}

// runOn runs the command in this process. It supplies the streams that c lacks.
func runOn(t *testing.T, c *console.Console, args ...string) result {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if c.Stdin == nil {
		c.Stdin = strings.NewReader("")
	}
	if c.Stdout == nil {
		c.Stdout = &stdout
	}
	c.Stderr = &stderr
	status := run(t.Context(), c, args)
	return result{stdout.String(), stderr.String(), status}
}

// pipe runs the command with the given standard input.
func pipe(t *testing.T, stdin string, args ...string) result {
	t.Helper()
	return runOn(t, &console.Console{Stdin: strings.NewReader(stdin)}, args...)
}

// expect checks the status, all of standard output, and pieces of standard error.
func (r result) expect(t *testing.T, status console.Status, stdout string, messages ...string) {
	t.Helper()
	if diff := cmp.Diff(stdout, r.Stdout); diff != "" || r.Status != status {
		t.Errorf("status %d, want %d; messages %q; output (-want +got):\n%s", r.Status, status, r.Stderr, diff)
	}
	for _, message := range messages {
		if !strings.Contains(r.Stderr, message) {
			t.Errorf("%q is not among the messages:\n%s", message, r.Stderr)
		}
	}
}

type folder map[string]string

// enter makes a new folder with the files the working directory.
func (f folder) enter(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range f {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// readFolder returns the files of the working directory. A dangling link reads as its error.
func readFolder(t *testing.T) folder {
	t.Helper()
	entries, err := os.ReadDir(".")
	if err != nil {
		t.Fatal(err)
	}
	got := folder{}
	for _, entry := range entries {
		text, err := os.ReadFile(entry.Name())
		if got[entry.Name()] = string(text); err != nil {
			got[entry.Name()] = err.Error()
		}
	}
	return got
}

// expect checks that the working directory has exactly these files.
func (f folder) expect(t *testing.T) {
	t.Helper()
	if diff := cmp.Diff(f, readFolder(t)); diff != "" {
		t.Errorf("files (-want +got):\n%s", diff)
	}
}

type failingWriter struct{ err error }

func (w failingWriter) Write([]byte) (int, error) { return 0, w.err }

func TestEveryCommandHasHelp(t *testing.T) {
	overview := pipe(t, "", "-h")
	for _, cmd := range commands() {
		got := pipe(t, "", cmd.name, "-h")
		if got.Status != console.Fine || !strings.Contains(got.Stdout, "Usage: sudoku "+cmd.name) || !strings.Contains(got.Stdout, cmd.examples[0].line) {
			t.Errorf("%s -h gives %+v", cmd.name, got)
		}
		pipe(t, "", "help", cmd.name).expect(t, console.Fine, got.Stdout)
		if !strings.Contains(overview.Stdout, cmd.summary) {
			t.Errorf("%s is not in the overview", cmd.name)
		}
	}
	pipe(t, "", "-version").expect(t, console.Fine, "sudoku "+version()+"\n")
}

func TestBadUsage(t *testing.T) {
	folder{}.enter(t)
	for args, message := range map[string]string{
		"-nonsense":                "not defined: -nonsense\nRun 'sudoku solve -h'",
		"-strategies search,magic": `unknown strategy "magic"; choose from only-choice, `,
		"-strategies ,":            `unknown strategy ""`,
		"-timeout soon":            "want a duration",
		"count -limit -1":          "must not be negative",
		"slove":                    "slove: no such file or command",
		"-f count":                 "a command must come before",
		"missing.csv":              "sudoku: missing.csv: " + notFound,
		".":                        "sudoku: .: " + readError("."),
		"-- -f":                    "-f: no such file",
		"validate":                 "standard input: no puzzle found",
	} {
		pipe(t, "", strings.Fields(args)...).expect(t, console.Failure, "", message)
	}
	folder{}.expect(t)
}

func TestFailedWriteIsReported(t *testing.T) {
	for _, name := range []string{"solve", "validate", "count"} {
		c := &console.Console{Stdin: strings.NewReader(puzzleLine), Stdout: failingWriter{io.ErrShortWrite}}
		runOn(t, c, name).expect(t, console.Failure, "", "standard output: short write")
	}
}

func TestAsksForTheFileAtATerminal(t *testing.T) {
	for _, typed := range []string{"my p.csv\n", " 'my p.csv' \r\n", `my\ p.csv`} {
		folder{"my p.csv": puzzleCSV}.enter(t)
		runOn(t, &console.Console{Stdin: strings.NewReader(typed), StdinIsTerminal: true}).expect(t, console.Fine, "", "Puzzle file: ", "Wrote my p_solution.csv")
	}
	runOn(t, &console.Console{StdinIsTerminal: true}).expect(t, console.Failure, "", "no file named")
}
