package sudoku_test

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/sudoku/sudoku"
)

// stepOfEachForm returns the briefest sample step of each technique and detail,
// and some nested steps.
func stepOfEachForm(t *testing.T) (steps []sudoku.Step) {
	t.Helper()
	form := func(s sudoku.Step) string { return string(s.Technique) + "/" + s.Detail }
	eachSampleStep(t, func(_ *sudoku.Board, s sudoku.Step) {
		at, known := slices.BinarySearchFunc(steps, s, func(x, y sudoku.Step) int { return strings.Compare(form(x), form(y)) })
		if !known {
			steps = slices.Insert(steps, at, s)
		} else if len(s.Chains) > 0 && len(s.String()) < len(steps[at].String()) {
			steps[at] = s
		}
	})
	_, nested := nestedSteps()
	return append(steps, nested...)
}

func TestSentences(t *testing.T) {
	want, err := os.ReadFile("testdata/sentences.txt")
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	for _, s := range stepOfEachForm(t) {
		got.WriteString(strings.TrimSpace(string(s.Technique)+" "+s.Detail) + ": " + s.String() + "\n")
	}
	if diff := cmp.Diff(string(want), got.String()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestSentencesOfOtherSteps(t *testing.T) {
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

// Evidence from JSON or a user's strategy can have any shape.
func TestSentencesSurviveMangledEvidence(t *testing.T) {
	steps := stepOfEachForm(t)
	rapid.Check(t, func(t *rapid.T) {
		other := rapid.SampledFrom(steps).Draw(t, "other")
		for _, s := range steps {
			switch rapid.IntRange(0, 7).Draw(t, "damage") {
			case 0:
				s.Technique = other.Technique
			case 1:
				s.Detail = other.Detail
			case 2:
				s.Pattern = s.Pattern[:rapid.IntRange(0, len(s.Pattern)).Draw(t, "kept")]
			case 3:
				s.Pattern = other.Pattern
			case 4:
				s.Units = other.Units
			case 5:
				s.Place, s.Remove = s.Remove, s.Place
			case 6:
				s.Chains = append(slices.Clip(other.Chains), nil)
			default:
				s.Chains = other.Chains
			}
			if text := s.String(); !strings.Contains(text, "place ") && !strings.Contains(text, "remove ") || strings.Contains(text, "%!") {
				t.Fatalf("%#v reads %q", s, text)
			}
		}
	})
}

func TestStepsRoundTripThroughJSON(t *testing.T) {
	for _, want := range stepOfEachForm(t) {
		data, err := json.Marshal(want)
		if err != nil {
			t.Fatal(err)
		}
		var got sudoku.Step
		if err := json.Unmarshal(data, &got); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", data, diff)
		}
	}
}

func TestJSONFormOfALink(t *testing.T) {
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

func TestDifficultyBands(t *testing.T) {
	for rating, want := range map[sudoku.Rating]sudoku.Difficulty{
		0: sudoku.Easy, 1.2: sudoku.Easy, 1.5: sudoku.Medium, 2.3: sudoku.Medium,
		2.5: sudoku.Hard, 4.9: sudoku.Hard, 5.0: sudoku.Diabolical, 11.9: sudoku.Diabolical,
	} {
		if got := rating.Difficulty(); got != want {
			t.Errorf("%v is %s, want %s", rating, got, want)
		}
	}
}
