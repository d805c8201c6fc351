package main

import (
	"bufio"
	"bytes"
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
	got.expect(t, exitFailure, tableHeader+want.String(), "line 2000, column 1: 80 cells", "and 30 more faults", "5000 puzzles: 4950 solved, 50 unreadable")
	if lines := strings.Count(got.Stderr, "\n"); lines != maxFaults+2 || strings.Contains(got.Stderr, "\r") {
		t.Errorf("%d lines of messages:\n%s", lines, got.Stderr)
	}
}

func TestStreamAnswersBeforeTheInputEnds(t *testing.T) {
	stdin, questions := io.Pipe()
	answers, stdout := io.Pipe()
	done := make(chan result)
	go func() { done <- runOn(t, &console{stdin: stdin, stdout: stdout}, "count") }()
	lines := bufio.NewScanner(answers)
	for range 50 {
		if _, err := io.WriteString(questions, puzzleLine+"\n"); err != nil || !lines.Scan() || lines.Text() != "1" {
			t.Fatalf("got %q, %v", lines.Text(), err)
		}
	}
	_ = questions.Close()
	(<-done).expect(t, exitFine, "", "50 puzzles: 50 unique")
}

func TestProgress(t *testing.T) {
	for want, got := range map[string]string{
		"": progressText(100, 0.5, progressDelay/2),
		"600 puzzles, 25%, 200 a second, 9s left": progressText(600, 0.25, 3*time.Second),
		"1 puzzle, 0.5 a second":                  progressText(1, 0, 2*time.Second),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	m := &meter{input: &input{Reader: strings.NewReader(strings.Repeat("line\n", 100)), size: 500}, beforeRead: func() {}}
	if _, err := m.Read(make([]byte, 250)); err != nil || m.share(25) != 0.25 {
		t.Errorf("line 25 of 100 is at %v, %v", m.share(25), err)
	}
	var screen bytes.Buffer
	c := &console{stderr: &screen}
	c.showProgress("half")
	c.sayf("done")
	if want := "\rhalf\r\r    \rdone\n"; screen.String() != want {
		t.Errorf("got %q, want %q", screen.String(), want)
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
		status := run(b.Context(), &console{stderr: io.Discard}, []string{path})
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
		if status != exitFine || bytes.Count(output, []byte("\n")) != count+1 || !bytes.HasSuffix(output, []byte(last)) {
			b.Fatalf("status %d, or the wrong output", status)
		}
		runtime.GC()
	}
	slices.Sort(ratios)
	b.ReportMetric(ratios[len(ratios)/2], "file/memory")
}
