package scan_test

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant"
)

var update = flag.Bool("update", false, "record today's results in testdata/edges.txt")

// TestEdges holds the readers to their results on odd and damaged inputs. In the file, a quoted
// line is an input, and the indented lines below it are its records.
func TestEdges(t *testing.T) {
	t.Parallel()
	const path = "testdata/edges.txt"
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	cases := strings.Split(strings.TrimSpace(string(data)), "\n\n")
	for i, want := range cases[1:] { // The first says what the file is.
		quoted, _, _ := strings.Cut(want, "\n")
		text, err := strconv.Unquote(quoted)
		if err != nil {
			t.Fatalf("%s: %v", quoted, err)
		}
		if cases[i+1] = strings.Join(append([]string{quoted}, records(text)...), "\n\t"); cases[i+1] != want && !*update {
			t.Errorf("got\n%s\nwant\n%s", cases[i+1], want)
		}
	}
	if *update {
		if err := os.WriteFile(path, []byte(strings.Join(cases, "\n\n")+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// records describes what variant's Reader gives, and then each error in which the root's differs.
func records(text string) (list []string) {
	faults := map[string]bool{}
	for r := variant.NewReader(strings.NewReader(text)); ; {
		p, err := r.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		record := fmt.Sprintf("line %d: %s", r.Line(), cells(p, p.Clues))
		if err != nil {
			record, faults[err.Error()] = fmt.Sprintf("from line %d: %v", r.Line(), err), true
		}
		list = append(list, record+extras(r, p))
	}
	for r := sudoku.NewReader(strings.NewReader(text)); ; {
		switch _, err := r.Read(); {
		case errors.Is(err, io.EOF):
			return list
		case err != nil && !faults[err.Error()]:
			list = append(list, "as 9x9: "+err.Error())
		}
	}
}

// extras describes all that the Reader has of its last record besides the clues.
func extras(r *variant.Reader, p variant.Puzzle) (text string) {
	if r.OneLine() {
		text += fmt.Sprintf("; fields %d, header %.40s", len(r.Fields()), strings.Join(r.Header(), ","))
	}
	if solution, err := r.Solution(); err != nil {
		text += "; " + err.Error()
	} else if solution != nil {
		text += "; solution " + cells(p, solution)
	}
	if clues, played := r.Game(); clues != played {
		text += fmt.Sprintf("; clues %v, played %v", clues, played)
	}
	if board, err := r.Board(); r.HasMarks() && err == nil {
		marks, _ := board.MarshalText()
		text += "; without " + strings.Split(string(marks), ":")[4]
	}
	return strings.TrimSuffix(strings.TrimSpace(text), ", header")
}

// cells writes a grid on one line, with a slash after each row.
func cells(p variant.Puzzle, g variant.Grid) string {
	separator := " "
	if len(g) <= 9 {
		separator = ""
	}
	return strings.NewReplacer(",", separator, "\n", "/").Replace(p.Format(g))
}
