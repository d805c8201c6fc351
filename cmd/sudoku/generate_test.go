package main

import (
	"context"
	"io"
	"math"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/console"
	"github.com/sudoku/sudoku/variant"
)

func TestGenerateGivesEachPuzzleTheNextSeed(t *testing.T) {
	var grids, lines []string
	for i := range uint64(7) {
		g, err := sudoku.Generate(t.Context(), math.MaxUint64-2+i, sudoku.GenerateOptions{
			Difficulty: sudoku.Hard, MinRating: 2.6, MaxRating: 4.2, Symmetry: sudoku.Mirror, MinClues: 33,
		})
		if err != nil {
			t.Fatal(err)
		}
		grids, lines = append(grids, sudoku.Format(g)), append(lines, g.String()+"\n")
	}
	args := strings.Fields("generate -n 7 -seed 18446744073709551613 -difficulty Hard -min-rating 2.6 -max-rating 4.2 -symmetry mirror -min-clues 33")
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, cores := range []int{1, 3, 16} {
		runtime.GOMAXPROCS(cores)
		pipe(t, "", args...).expect(t, console.Fine, strings.Join(grids, "\n"))
		if got, want := pipe(t, "", append(args, "-format", "line")...), (result{Stdout: strings.Join(lines, "")}); got != want {
			t.Errorf("on %d cores: %+v, want %+v", cores, got, want)
		}
	}
}

func TestGenerateReportsTheSeedItChose(t *testing.T) {
	first := pipe(t, "", "generate", "-n", "2")
	seed, found := strings.CutPrefix(strings.TrimSpace(first.Stderr), "seed ")
	if !found || first.Stdout == "" || first == pipe(t, "", "generate", "-n", "2") {
		t.Fatalf("without a seed: %+v", first)
	}
	pipe(t, "", "generate", "-n", "2", "-seed", seed).expect(t, console.Fine, first.Stdout)
}

func TestGenerateBadUsage(t *testing.T) {
	for args, message := range map[string]string{
		"-n -1":                          "must not be negative",
		"-seed -1":                       "want a whole number",
		"-format pdf":                    `unknown format "pdf"`,
		"-difficulty evil":               "choose easy, medium",
		"-difficulty easy -min-rating 3": "allow no easy puzzle",
		"-needs magic":                   `"magic"`,
		"out.csv":                        "takes only flags",
	} {
		pipe(t, "", strings.Fields("generate "+args)...).expect(t, console.Failure, "", message)
	}
}

func TestGenerateStops(t *testing.T) {
	runOn(t, &console.Console{Stdout: failingWriter{io.ErrShortWrite}}, "generate", "-n", "1000000000").expect(t, console.Failure, "", "short write")

	ctx, cancel := context.WithCancel(t.Context())
	// No seed meets this order, so the interrupt ends it however early or late it comes.
	time.AfterFunc(10*time.Millisecond, cancel)
	if status := run(ctx, &console.Console{Stdout: io.Discard, Stderr: io.Discard}, []string{"generate", "-min-rating", "11.5"}); status != console.Interrupted {
		t.Errorf("status %d after an interrupt", status)
	}
}

func TestGenerateSeriesAndNeeds(t *testing.T) {
	want, err := sudoku.Generate(t.Context(), 3, sudoku.GenerateOptions{Series: "Daily", Needs: sudoku.Skyscraper})
	if err != nil {
		t.Fatal(err)
	}
	pipe(t, "", "generate", "-seed", "3", "-series", "Daily", "-needs", "Skyscraper").expect(t, console.Fine, sudoku.Format(want))
}

func TestGeneratePassesOnAnOrderForAnyKind(t *testing.T) {
	for flags, opts := range map[string]variant.GenerateOptions{
		"-difficulty easy":                     {Easy: true},
		"-difficulty easy -symmetry none":      {Difficulty: sudoku.Easy},
		"-difficulty Easy -min-clues 20":       {Difficulty: sudoku.Easy, MinClues: 20},
		"-difficulty easy -series Monday":      {Difficulty: sudoku.Easy, Series: "Monday"},
		"-difficulty hard -symmetry Half-Turn": {Difficulty: sudoku.Hard, Symmetry: sudoku.HalfTurn},
		"-difficulty medium":                   {Difficulty: sudoku.Medium},
	} {
		opts.Size, opts.Kind = 6, variant.Jigsaw
		want, err := variant.Generate(t.Context(), 5, opts)
		if err != nil {
			t.Fatal(err)
		}
		pipe(t, "", strings.Fields("generate -seed 5 -size 6 -kind jigsaw "+flags)...).expect(t, console.Fine, jsonOf(t, want))
	}
}

func TestGenerateMaxClues(t *testing.T) {
	want, err := sudoku.Generate(t.Context(), 3, sudoku.GenerateOptions{MaxClues: 22})
	if err != nil {
		t.Fatal(err)
	}
	pipe(t, "", "generate", "-seed", "3", "-max-clues", "22").expect(t, console.Fine, sudoku.Format(want))
}
