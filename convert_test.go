package sudoku_test

import (
	"encoding/json"
	"errors"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/conformance"
)

func TestFinsSetsAndGroups(t *testing.T) {
	t.Parallel()
	const stored = `{"technique":"mine","remove":[{"cell":{"row":0,"col":8},"digit":5}],` +
		`"fins":[{"cell":{"row":4,"col":4},"digit":5}],"sets":[[{"cell":{"row":5,"col":5},"digit":5}]],"chains":[[` +
		`{"candidate":{"cell":{"row":0,"col":8},"digit":5},"on":true},` +
		`{"candidate":{"cell":{"row":0,"col":0},"digit":5},"group":[{"cell":{"row":0,"col":1},"digit":5}],"on":false,"from":[0]},` +
		`{"candidate":{"cell":{"row":1,"col":0},"digit":5},"group":[{"cell":{"row":1,"col":2},"digit":5}],"on":true,"from":[1],"unit":{"kind":"box","index":0}}]]}`
	const want = "if r1c9 is 5, then r1c1 and r1c2 are not 5, so r2c1 or r2c3 is (box 1), so remove 5 from r1c9"
	var s sudoku.Step
	if err := json.Unmarshal([]byte(stored), &s); err != nil || s.String() != want {
		t.Fatalf("got %q, %v; want %q", s, err, want)
	}
	if got, err := json.Marshal(s); string(got) != stored {
		t.Errorf("got %s, %v\nwant %s", got, err, stored)
	}
	b, _ := sudoku.NewBoard(sudoku.Grid{})
	for cause, c := range map[string]*sudoku.Candidate{"0 in r5c5": &s.Fins[0], "0 in r6c6": &s.Sets[0][0], "0 in r1c2": &s.Chains[0][1].Group[0]} {
		c.Digit = 0
		if err := b.Apply(s); !errors.Is(err, sudoku.ErrBadStep) || !strings.Contains(err.Error(), cause+" is out of range") {
			t.Errorf("got %v, want %s out of range", err, cause)
		}
		c.Digit = 5
	}
}

// nest returns a step so many levels deep. At each, two links rest on the next.
func nest(depth int) (s *sudoku.Step) {
	x, y := sudoku.Candidate{Digit: 1}, sudoku.Candidate{Digit: 2}
	for range depth {
		s = &sudoku.Step{Remove: []sudoku.Candidate{x}, Chains: [][]sudoku.Link{{
			{Candidate: x, On: true}, {Candidate: y, From: []int{0}, Because: s}, {Candidate: x, From: []int{0}, Because: s},
		}}}
	}
	return s
}

func TestSentencesCostInProportionToTheirNesting(t *testing.T) {
	bytesFor := func(depth int) uint64 {
		var before, after runtime.MemStats
		s := nest(depth)
		runtime.ReadMemStats(&before)
		text := s.String()
		runtime.ReadMemStats(&after)
		if told, cited := strings.Count(text, "[because if"), strings.Count(text, "[for the same reason"); told != depth-1 || cited != depth-1 {
			t.Fatalf("%d levels are told %d times and cited %d times", depth, told, cited)
		}
		return after.TotalAlloc - before.TotalAlloc
	}
	if shallow, deep := bytesFor(500), bytesFor(4000); deep > 16*shallow {
		t.Errorf("eight times the depth takes %d times the memory", deep/shallow)
	}
}

func BenchmarkNestedSentence(b *testing.B) {
	for _, depth := range []int{1000, 10000} {
		b.Run(strconv.Itoa(depth), func(b *testing.B) {
			for s := nest(depth); b.Loop(); {
				_ = s.String()
			}
		})
	}
}

// The planner works on a copy of each step that lacks some of its fields.
func TestAStepComesBackWholeFromThePlanner(t *testing.T) {
	t.Parallel()
	solution := mustSolve(t, searchPuzzle)
	answer := []sudoku.Candidate{{Digit: solution[0][0]}}
	want := sudoku.Step{
		Technique: "mine", Place: answer, Pattern: marks(123), Fins: marks(123), Sets: [][]sudoku.Candidate{marks(123)},
		Units: []sudoku.Unit{{Kind: sudoku.Row}}, Chains: [][]sudoku.Link{{{Candidate: answer[0], On: true}}},
		Detail: "a\tb", Reason: " I know\n", Rating: 1.25,
	}
	b := conformance.MustBoard(t, searchPuzzle)
	got, err := b.Hint(t.Context(), sudoku.WithStrategies(always(want)))
	if diff := cmp.Diff([]sudoku.Step{want}, got); diff != "" || err != nil {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
}
