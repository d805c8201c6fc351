package sudoku_test

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strconv"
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
	consider := func(s sudoku.Step) {
		at, known := slices.BinarySearchFunc(steps, s, func(x, y sudoku.Step) int { return strings.Compare(form(x), form(y)) })
		if !known {
			steps = slices.Insert(steps, at, s)
		} else if len(s.Chains) > 0 && len(s.String()) < len(steps[at].String()) {
			steps[at] = s
		}
	}
	eachSampleStep(t, func(_ *sudoku.Board, s sudoku.Step) { consider(s) })
	for _, offer := range offersOf(t) {
		if slices.Contains(unrated(), offer.step.Technique) {
			consider(offer.step)
		}
	}
	_, nested := nestedSteps()
	return append(steps, nested...)
}

var rewriteSentences = flag.Bool("rewrite-sentences", false, "write testdata/sentences.txt afresh")

func TestSentences(t *testing.T) {
	want, err := os.ReadFile("testdata/sentences.txt")
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	for _, s := range stepOfEachForm(t) {
		fmt.Fprintf(&got, "%s\n\t%s\n\t%s\n\t%s\n", strings.TrimSpace(string(s.Technique)+" "+s.Detail), s.Nudge(), s, s.Notation())
	}
	if *rewriteSentences {
		want = []byte(got.String())
		if err := os.WriteFile("testdata/sentences.txt", want, 0o600); err != nil {
			t.Fatal(err)
		}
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
			switch rapid.IntRange(0, 9).Draw(t, "damage") {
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
			case 7:
				s.Sets, s.Fins = other.Sets, other.Fins
			case 8:
				s.Remove = other.Remove
			default:
				s.Chains = other.Chains
			}
			checkWords(t, s)
			effect := sudoku.Step{Place: s.Place, Remove: s.Remove}.String()
			if text := s.String(); !strings.HasSuffix(text, ", so "+effect) && text != "by "+s.Technique.Name()+", "+effect || strings.ContainsAny(text, "%\x00") {
				t.Fatalf("%#v reads %q", s, text)
			}
		}
	})
}

// Order in Pattern decides only the order of the words.
func TestSentencesTakeRolesFromTheEvidence(t *testing.T) {
	roles := map[sudoku.Technique]*regexp.Regexp{
		sudoku.XYWing: regexp.MustCompile(`^(.*?):`), sudoku.XYZWing: regexp.MustCompile(`^(.*?):`),
		sudoku.UniqueLoop:  regexp.MustCompile(`^if (.*) held only (.*?), these(.*)`),
		sudoku.BUG:         regexp.MustCompile(`^without (.*), every empty`),
		sudoku.AlignedPair: regexp.MustCompile(`^(.*) see (.*), which must`), sudoku.AlignedTriple: regexp.MustCompile(`^(.*) see (.*), which must`),
	}
	cast := func(s sudoku.Step) (parts [][]string) {
		for i, part := range roles[s.Technique].FindStringSubmatch(s.String()) {
			if i > 0 {
				parts = append(parts, slices.Sorted(slices.Values(regexp.MustCompile(`r.c.|[1-9]`).FindAllString(part, -1))))
			}
		}
		return parts
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, s := range stepOfEachForm(t) {
		if roles[s.Technique] == nil {
			continue
		}
		want := cast(s)
		s.Pattern = slices.Clone(s.Pattern)
		for range 20 {
			random.Shuffle(len(s.Pattern), func(i, j int) { s.Pattern[i], s.Pattern[j] = s.Pattern[j], s.Pattern[i] })
			if got := cast(s); len(want) == 0 || !cmp.Equal(want, got) {
				t.Fatalf("%s %s: %q has the roles %v, want %v", s.Technique, s.Detail, s, got, want)
			}
		}
	}
}

func TestFinsSetsAndGroups(t *testing.T) {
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
