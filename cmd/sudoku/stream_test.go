package main

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/files"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/stream"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

func TestStreamKeepsOrderAndCapsFaults(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	var input, want strings.Builder
	for i := range uint64(5000) {
		shuffled := func(line string) string {
			return sudokutest.Line(sudokutest.Shuffle(sudokutest.FromLine(line), rand.New(rand.NewPCG(i, 0))))
		}
		if puzzle := shuffled(puzzleLine); i%100 == 99 {
			input.WriteString(puzzle[1:] + "\n")
			want.WriteString(",,unreadable\n")
		} else {
			input.WriteString(puzzle + "\n")
			want.WriteString(puzzle + "," + shuffled(solutionLine) + ",solved\n")
		}
	}
	got := pipe(t, input.String())
	got.expect(t, console.Failure, tableHeader+want.String(), "line 2000, column 1: 80 cells", "and 30 more faults", "5000 puzzles: 4950 solved, 50 unreadable")
	if lines := strings.Count(got.Stderr, "\n"); lines != stream.MaxFaults+2 || strings.Contains(got.Stderr, "\r") {
		t.Errorf("%d lines of messages:\n%s", lines, got.Stderr)
	}
}

func TestStreamAnswersBeforeTheInputEnds(t *testing.T) {
	for _, name := range []string{"solve", "count", "shuffle", "canonical"} {
		stdin, questions := io.Pipe()
		answers, stdout := io.Pipe()
		done := make(chan result)
		go func() { done <- runOn(t, &console.Console{Stdin: stdin, Stdout: stdout}, name) }()
		lines := bufio.NewScanner(answers)
		for range 50 {
			if _, err := io.WriteString(questions, puzzleLine+"\n"); err != nil || !lines.Scan() || lines.Text()+"\n" == tableHeader && !lines.Scan() {
				t.Fatalf("%s: got %q, %v", name, lines.Text(), err)
			}
		}
		_ = questions.Close()
		(<-done).expect(t, console.Fine, "", "50 puzzles: 50 ")
	}
}

func TestProgressShowsBeforeTheFirstResult(t *testing.T) {
	for _, args := range []string{"count -limit 0", "generate -seed 1 -min-rating 11.5"} {
		t.Run(args, func(t *testing.T) {
			t.Parallel()
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			screen := files.WriterFunc(func(p []byte) (int, error) {
				if strings.Contains(string(p), "no puzzle finished yet") {
					cancel()
				}
				return len(p), nil
			})
			c := &console.Console{Stdin: strings.NewReader(emptyLine), Stdout: io.Discard, Stderr: screen, StderrIsTerminal: true}
			if status := run(ctx, c, strings.Fields(args)); status != console.Interrupted {
				t.Errorf("no progress was shown; status %d", status)
			}
		})
	}
}

// BenchmarkTwoMillionLines compares solving a file with SolveBatch on the same
// puzzles in memory plus a plain write of the same output, turn by turn.
func BenchmarkTwoMillionLines(b *testing.B) {
	const count = 2_000_000
	set := sudokutest.Puzzles(b, "17-clue")
	puzzles := make([]sudoku.Grid, count)
	var text []byte
	for i := range puzzles {
		puzzles[i] = set[i%len(set)]
		text = append(append(text, puzzles[i].String()...), '\n')
	}
	must := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	path := filepath.Join(b.TempDir(), "puzzles.txt")
	must(os.WriteFile(path, text, 0o600))
	var ratios []float64
	for b.Loop() {
		started := time.Now()
		status := run(b.Context(), &console.Console{Stderr: io.Discard}, []string{path})
		streamed := time.Since(started)
		output, err := os.ReadFile(solutionPath(path))
		must(err)
		must(os.Remove(solutionPath(path)))
		runtime.GC()

		started = time.Now()
		results := sudoku.SolveBatch(b.Context(), puzzles)
		must(os.WriteFile(solutionPath(path), output, 0o600))
		ratios = append(ratios, streamed.Seconds()/time.Since(started).Seconds())
		must(os.Remove(solutionPath(path)))
		last := results[count-1].Solution.String() + ",solved\n"
		if status != console.Fine || bytes.Count(output, []byte("\n")) != count+1 || !bytes.HasSuffix(output, []byte(last)) {
			b.Fatalf("status %d, or the wrong output", status)
		}
		runtime.GC()
	}
	slices.Sort(ratios)
	b.ReportMetric(ratios[len(ratios)/2], "file/memory")
}
