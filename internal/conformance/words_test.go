package conformance

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/sudokutest"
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
	t.Parallel()
	want := sudokutest.Data(t, "sentences.txt")
	var got strings.Builder
	for _, s := range stepOfEachForm(t) {
		fmt.Fprintf(&got, "%s\n\t%s\n\t%s\n\t%s\n", strings.TrimSpace(string(s.Technique)+" "+s.Detail), s.Nudge(), s, s.Notation())
	}
	if *rewriteSentences {
		want = got.String()
		if err := os.WriteFile("../../testdata/sentences.txt", []byte(want), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(want, got.String()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// Evidence from JSON or a user's strategy can have any shape.
func TestSentencesSurviveMangledEvidence(t *testing.T) {
	t.Parallel()
	steps := stepOfEachForm(t)
	rapid.Check(t, func(t *rapid.T) {
		other := rapid.SampledFrom(steps).Draw(t, "other")
		for _, s := range steps {
			switch rapid.IntRange(0, 10).Draw(t, "damage") {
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
			case 9:
				s.Blockers = slices.Concat(other.Blockers, other.Pattern)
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
	t.Parallel()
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

func TestStepsRoundTripThroughJSON(t *testing.T) {
	t.Parallel()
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

func eachToldStep(t *testing.T, visit func(sudoku.Step, sudoku.Grid)) {
	t.Helper()
	for _, offer := range offersOf(t) {
		visit(offer.step, *offer.solution)
	}
}

func TestNudgesKeepTheAnswer(t *testing.T) {
	t.Parallel()
	place := regexp.MustCompile(`(row|column|box)e?s? \d|r\dc\d`)
	eachToldStep(t, func(s sudoku.Step, _ sudoku.Grid) {
		nudge := s.Nudge()
		if !unicode.IsLower(rune(nudge[0])) || strings.Contains(nudge, ".") || strings.Contains(nudge, " by "+s.Technique.Name()) ||
			!place.MatchString(nudge) {
			t.Fatalf("%s nudges with %q, which is out of style, not its own or says nowhere", s.Technique, nudge)
		}
		for _, c := range slices.Concat(s.Place, s.Remove) {
			if strings.Contains(nudge, c.Cell.String()) {
				t.Fatalf("%q gives away %q", nudge, s)
			}
		}
	})
}

// An "if" that opens a clause is answered before that ends: by "then", or by what the supposition would do.
func TestEveryConditionHasAMainClause(t *testing.T) {
	t.Parallel()
	condition := regexp.MustCompile(`(?:^|[;:,] |and |so |because |likewise )if ([^;:\[\]]*)`)
	answered := regexp.MustCompile(`^(it is \d then |[^,]*, (then |both are|.* need their \d)|.* held only \d and \d, these could )`)
	forms := map[string]bool{}
	eachToldStep(t, func(s sudoku.Step, _ sudoku.Grid) {
		forms[s.Detail] = true
		for _, m := range condition.FindAllStringSubmatch(s.String(), -1) {
			// A group of cells has commas of its own.
			if clause := listedCell.ReplaceAllString(m[1], "$1 $2"); !answered.MatchString(clause) {
				t.Fatalf("%q has no main clause in %q", m[0], s)
			}
		}
	})
	if !forms["y-cycle"] {
		t.Error("no y-cycle was read")
	}
}

var (
	listedCell  = regexp.MustCompile(`(r\dc\d), (r)`)
	notedBlock  = regexp.MustCompile(`r(\d+)c(\d+)`)
	notedEffect = regexp.MustCompile(`^(\S+?)(=|<>)(\d)$`)
	notedNode   = regexp.MustCompile(`^\((\d+)(?:=(\d+))?\)(r[rc\d,]+)$`)
)

// notedCandidates reads digits such as "38" in cells such as "r12c3,r4c5".
func notedCandidates(digits, cells string) (list []sudoku.Candidate) {
	for _, block := range notedBlock.FindAllStringSubmatch(cells, -1) {
		for _, row := range block[1] {
			for _, col := range block[2] {
				for _, d := range digits {
					list = append(list, sudoku.Candidate{Cell: sudoku.Cell{Row: int(row - '1'), Col: int(col - '1')}, Digit: uint8(d - '0')})
				}
			}
		}
	}
	return list
}

func TestNotationGivesTheEffect(t *testing.T) {
	t.Parallel()
	eachToldStep(t, func(s sudoku.Step, _ sudoku.Grid) {
		evidence, effects, _ := strings.Cut(s.Notation(), " => ")
		var read sudoku.Step
		for _, effect := range strings.Split(effects, ", ") {
			switch m := notedEffect.FindStringSubmatch(effect); {
			case m == nil:
				t.Fatalf("%q has the effect %q", s.Notation(), effect)
			case m[2] == "=":
				read.Place = append(read.Place, notedCandidates(m[3], m[1])...)
			default:
				read.Remove = append(read.Remove, notedCandidates(m[3], m[1])...)
			}
		}
		sorted := func(list []sudoku.Candidate) string {
			return fmt.Sprint(slices.SortedFunc(slices.Values(list), func(x, y sudoku.Candidate) int { return strings.Compare(fmt.Sprint(x), fmt.Sprint(y)) }))
		}
		if sorted(read.Place) != sorted(s.Place) || sorted(read.Remove) != sorted(s.Remove) || strings.HasPrefix(evidence, s.Technique.Name()) {
			t.Fatalf("%q is not the notation of %q", s.Notation(), s)
		}
	})
}

// In the solution, one side of each "=" is true, and one side of each "-" is false.
func TestEurekaLinksHold(t *testing.T) {
	t.Parallel()
	checked := 0
	eachToldStep(t, func(s sudoku.Step, solution sudoku.Grid) {
		if len(s.Chains) == 0 || s.Rating > 8.5 && s.Technique != sudoku.DynamicChains {
			return
		}
		holds := func(digits, cells string) bool {
			return slices.ContainsFunc(notedCandidates(digits, cells), func(c sudoku.Candidate) bool { return solution[c.Cell.Row][c.Cell.Col] == c.Digit })
		}
		var link string
		var before bool
		for _, word := range strings.Fields(s.Notation()) {
			m := notedNode.FindStringSubmatch(strings.TrimRight(word, ";,"))
			if m == nil {
				link = word
				continue
			}
			left, right := holds(m[1], m[3]), holds(m[2], m[3])
			if link == "=" && !before && !left || link == "-" && before && left || m[2] != "" && !left && !right {
				t.Fatalf("%q is false at %s in %v", s.Notation(), word, solution)
			}
			link, before = "", left
			if m[2] != "" {
				before = right
			}
			checked++
		}
	})
	if checked < 1000 {
		t.Errorf("only %d nodes were read", checked)
	}
}

// A chain leaves each almost locked set by its last digit, and enters the next by its first.
// It starts and ends with a digit that it removes or, in a loop, with the other link.
func TestAlmostLockedSetsPutTheOnwardDigitLast(t *testing.T) {
	t.Parallel()
	node := regexp.MustCompile(`\((\d+=\d+)\)`)
	forms := map[string]bool{}
	eachToldStep(t, func(s sudoku.Step, _ sudoku.Grid) {
		if s.Technique != sudoku.ALSXZ && s.Technique != sudoku.ALSXYWing {
			return
		}
		forms[s.Technique.Name()+s.Detail] = true
		var firsts, lasts []byte
		for i, m := range node.FindAllStringSubmatch(s.Notation(), -1) {
			var want, got sudoku.Digits
			for _, c := range s.Sets[i] {
				want |= sudoku.DigitsOf(c.Digit)
			}
			for _, d := range strings.Replace(m[1], "=", "", 1) {
				got ^= sudoku.DigitsOf(uint8(d - '0'))
			}
			if got != want {
				t.Fatalf("%q does not give %v once each", s.Notation(), want)
			}
			firsts, lasts = append(firsts, m[1][0]-'0'), append(lasts, m[1][len(m[1])-1]-'0')
		}
		first, last := firsts[0], lasts[len(lasts)-1]
		removes := func(d uint8) bool {
			return slices.ContainsFunc(s.Remove, func(c sudoku.Candidate) bool { return c.Digit == d })
		}
		endsFit := removes(first) && removes(last)
		if s.Detail == "doubly linked" {
			endsFit = first == last
		}
		if !endsFit || !slices.Equal(lasts[:len(lasts)-1], firsts[1:]) {
			t.Fatalf("the digits of %q are out of order", s.Notation())
		}
	})
	if len(forms) != 3 {
		t.Errorf("only %v were read", forms)
	}
}

// The evidence is from a corner of the grid, so that it often fits a technique by chance.
func TestAnyStepHasWords(t *testing.T) {
	t.Parallel()
	candidate := rapid.Map(rapid.IntRange(0, 4*4*3-1), func(n int) sudoku.Candidate {
		return sudoku.Candidate{Cell: sudoku.Cell{Row: n % 4, Col: n / 4 % 4}, Digit: uint8(n/16 + 1)}
	})
	some := func(most int) *rapid.Generator[[]sudoku.Candidate] { return rapid.SliceOfN(candidate, 0, most) }
	unit := rapid.SampledFrom(slices.Collect(new(sudoku.Board).Units()))
	details := []string{"", "type 1", "type 2", "type 3", "type 3 hidden", "type 4", "type 5", "type 6", "cell", "unit", "double", "cycle", "dual", "grouped", "sashimi", "last cell"}
	chain := rapid.Custom(func(t *rapid.T) []sudoku.Link {
		links := make([]sudoku.Link, rapid.IntRange(0, 6).Draw(t, "length"))
		for i := range links {
			links[i] = sudoku.Link{Candidate: candidate.Draw(t, "link"), Group: some(1).Draw(t, "group"), On: rapid.Bool().Draw(t, "on")}
			if i > 0 {
				links[i].From = rapid.SliceOfN(rapid.IntRange(0, i-1), 0, 2).Draw(t, "from")
			}
		}
		return links
	})
	rapid.Check(t, func(t *rapid.T) {
		s := sudoku.Step{
			Place: some(1).Draw(t, "place"), Remove: some(2).Draw(t, "remove"), Pattern: some(12).Draw(t, "pattern"),
			Fins: some(2).Draw(t, "fins"), Sets: rapid.SliceOfN(some(8), 0, 3).Draw(t, "sets"), Units: rapid.SliceOfN(unit, 0, 4).Draw(t, "units"),
			Chains: rapid.SliceOfN(chain, 0, 2).Draw(t, "chains"), Detail: rapid.SampledFrom(details).Draw(t, "detail"),
			Blockers: some(3).Draw(t, "blockers"),
		}
		for _, s.Technique = range TableTechniques() {
			checkWords(t, s)
		}
	})
}

func checkWords(t *rapid.T, s sudoku.Step) {
	for _, text := range []string{s.Nudge(), s.String(), s.Notation()} {
		if text == "" || strings.ContainsAny(text, "%\x00\n") {
			t.Fatalf("%#v reads %q", s, text)
		}
	}
}
