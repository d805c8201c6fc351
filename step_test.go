package sudoku_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/sudoku/sudoku"
)

func TestSentencesOfOtherSteps(t *testing.T) {
	t.Parallel()
	at := func(row, col int, d uint8) sudoku.Candidate {
		return sudoku.Candidate{Cell: sudoku.Cell{Row: row - 1, Col: col - 1}, Digit: d}
	}
	circular := &sudoku.Step{Technique: "mine"}
	circular.Chains = [][]sudoku.Link{{{Candidate: at(1, 1, 1), Because: circular}}}
	for want, step := range map[string]sudoku.Step{
		"r4c2 and r4c7 can only be 3 or 8, so remove 3 from r4c5": {
			Technique: sudoku.NakedTwins,
			Pattern:   []sudoku.Candidate{at(4, 2, 3), at(4, 2, 8), at(4, 7, 3), at(4, 7, 8)},
			Remove:    []sudoku.Candidate{at(4, 5, 3)},
		},
		"by mine, place 1 in r1c1 and remove 2 and 3 from r2c2, and 4 from r2c2 and r3c3": {
			Technique: "mine",
			Place:     []sudoku.Candidate{at(1, 1, 1)},
			Remove:    []sudoku.Candidate{at(2, 2, 2), at(2, 2, 3), at(2, 2, 4), at(3, 3, 4)},
		},
		"as a guess, place 1 in r1c1":                     {Technique: sudoku.Search, Guess: true, Place: []sudoku.Candidate{at(1, 1, 1)}},
		"by x-wing, remove 1 from r1c1":                   {Technique: sudoku.XWing, Remove: []sudoku.Candidate{at(1, 1, 1)}},
		"by mine, a bad step: 1 in r10c1 is out of range": {Technique: "mine", Place: []sudoku.Candidate{at(10, 1, 1)}},
		"by mine, a bad step: it rests on itself":         *circular,
		"do nothing": {},
	} {
		if got := step.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWordsOfOtherSteps(t *testing.T) {
	t.Parallel()
	at := func(row, col int, d uint8) []sudoku.Candidate {
		return []sudoku.Candidate{{Cell: sudoku.Cell{Row: row - 1, Col: col - 1}, Digit: d}}
	}
	inner := &sudoku.Step{Technique: "mine", Reason: "I\x00say so"}
	for _, test := range []struct {
		step                      sudoku.Step
		nudge, sentence, notation string
	}{
		{sudoku.Step{}, "there is nothing to look for", "do nothing", "no change"},
		{
			sudoku.Step{Technique: sudoku.Search, Guess: true, Place: at(4, 5, 6)},
			"try a guess in box 5", "as a guess, place 6 in r4c5", "Guess => r4c5=6",
		},
		{
			sudoku.Step{Technique: "mine", Guess: true, Place: at(4, 5, 6), Reason: "6 is lucky"},
			"try a guess in box 5", "6 is lucky, so as a guess, place 6 in r4c5", "Guess => r4c5=6",
		},
		{
			sudoku.Step{Technique: sudoku.Search, Detail: "wrong guess", Remove: at(4, 5, 6)},
			"look again at the guess in box 5", "guessing 6 in r4c5 leads to no solution, so remove 6 from r4c5", "Wrong Guess => r4c5<>6",
		},
		{
			sudoku.Step{Technique: "cage", Place: at(1, 1, 9), Pattern: at(1, 2, 8), Units: []sudoku.Unit{{Kind: sudoku.Row}}, Reason: "r1c1 is 17 less 8"},
			"look in row 1 for a digit to place by cage", "r1c1 is 17 less 8, so place 9 in r1c1", "cage: (8)r1c2 => r1c1=9",
		},
		{
			sudoku.Step{Technique: sudoku.Elimination, Place: at(1, 1, 9), Reason: "the rest are taken"},
			"look for a cell that can take only one digit in box 1", "the rest are taken, so place 9 in r1c1", "Naked Single => r1c1=9",
		},
		{
			sudoku.Step{Technique: "a\nb", Remove: at(9, 9, 1), Reason: "100%s <b>\x1b[2J\u202eor\r\n"},
			"look in box 9 for a candidate to remove by a b", "100%s <b> [2J or, so remove 1 from r9c9", "a b => r9c9<>1",
		},
		{
			sudoku.Step{Remove: at(1, 1, 1), Chains: [][]sudoku.Link{{{Candidate: at(1, 1, 1)[0], On: true}, {Candidate: at(1, 1, 1)[0], From: []int{0}, Because: inner}}}},
			"look in box 1 for a candidate to remove",
			"if r1c1 is 1, then r1c1 is not 1 [because I say so], a contradiction, so remove 1 from r1c1", "(1)r1c1; [mine] - (1)r1c1 => r1c1<>1",
		},
	} {
		data, err := json.Marshal(test.step)
		if err != nil {
			t.Fatal(err)
		}
		var s sudoku.Step
		if err := json.Unmarshal(data, &s); err != nil {
			t.Fatal(err)
		}
		if got, want := [3]string{s.Nudge(), s.String(), s.Notation()}, [3]string{test.nudge, test.sentence, test.notation}; got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

func TestJSONFormOfALink(t *testing.T) {
	t.Parallel()
	x := sudoku.Candidate{Cell: sudoku.Cell{Row: 1, Col: 2}, Digit: 3}
	got, err := json.Marshal(sudoku.Step{Technique: sudoku.Nested1, Rating: 10.1, Chains: [][]sudoku.Link{{
		{Candidate: x, On: true, From: []int{0}, Unit: sudoku.Unit{Kind: sudoku.Box}},
		{Candidate: x, Because: &sudoku.Step{Technique: sudoku.XWing}},
	}}})
	const candidate = `"candidate":{"cell":{"row":1,"col":2},"digit":3}`
	const want = `{"technique":"nested-1","chains":[[` +
		`{` + candidate + `,"on":true,"from":[0],"unit":{"kind":"box","index":0}},` +
		`{` + candidate + `,"on":false,"because":{"technique":"x-wing"}}]],"rating":10.1}`
	if string(got) != want || err != nil {
		t.Errorf("got %s, %v\nwant %s", got, err, want)
	}
}

// removalWords plays generated diabolical games by their hints, and returns the lengths of
// the sentences that remove candidates, shortest first.
func removalWords(tb testing.TB, games uint64) (words []int) {
	tb.Helper()
	for seed := range games {
		puzzle, err := sudoku.Generate(tb.Context(), seed, sudoku.GenerateOptions{Difficulty: sudoku.Diabolical})
		if err != nil {
			tb.Fatal(err)
		}
		for board, _ := sudoku.NewBoard(puzzle); board.Grid().Clues() < 81; {
			steps, err := board.Hint(tb.Context())
			if err != nil {
				tb.Fatal(err)
			}
			for _, step := range steps {
				if len(step.Remove) > 0 {
					words = append(words, len(strings.Fields(step.String())))
				}
				if err := board.Apply(step); err != nil {
					tb.Fatal(err)
				}
			}
		}
	}
	slices.Sort(words)
	return words
}

func TestNineInTenRemovalsTakeAtMost60Words(t *testing.T) {
	t.Parallel()
	if words := removalWords(t, 40); words[len(words)*9/10] > 60 {
		t.Errorf("the lengths are %v", words)
	}
}

func BenchmarkHintWords(b *testing.B) {
	var words []int
	for b.Loop() {
		words = removalWords(b, 1000)
	}
	brief, _ := slices.BinarySearch(words, 61)
	b.ReportMetric(float64(len(words)), "removals")
	b.ReportMetric(float64(words[len(words)/2]), "median-words")
	b.ReportMetric(100*float64(brief)/float64(len(words)), "%-within-60")
}
