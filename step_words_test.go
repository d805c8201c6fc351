package sudoku_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

// An offer is a step that a sample's board has.
type offer struct {
	step     sudoku.Step
	board    *sudoku.Board
	solution *sudoku.Grid
}

var sampleOffers struct {
	sync.Once
	list []offer
}

// offersOf returns the steps of the samples, and at some of their harder turns the first
// few of each unrated technique.
func offersOf(t *testing.T) []offer {
	t.Helper()
	sampleOffers.Do(func() {
		turns := 0
		for _, line := range sampleLines(t) {
			solution := sudoku.Grid(sudokutest.Oracle(gridOf(line), 1)[0])
			replay(t, gridOf(line), explanationOf(t, line), func(b *sudoku.Board, taken sudoku.Step) {
				board := *b
				sampleOffers.list = append(sampleOffers.list, offer{taken, &board, &solution})
				if taken.Rating < 4 {
					return
				}
				if turns++; turns%3 != 0 {
					return
				}
				for _, name := range unrated() {
					n := 0
					for s := range board.Steps(t.Context(), name) {
						sampleOffers.list = append(sampleOffers.list, offer{s, &board, &solution})
						if n++; n == 4 {
							break
						}
					}
				}
			})
		}
	})
	return sampleOffers.list
}

func eachToldStep(t *testing.T, visit func(sudoku.Step, sudoku.Grid)) {
	t.Helper()
	for _, offer := range offersOf(t) {
		visit(offer.step, *offer.solution)
	}
}

func TestNudgesKeepTheAnswer(t *testing.T) {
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

var (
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

func TestWordsOfOtherSteps(t *testing.T) {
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
		s := mustUnmarshal[sudoku.Step](t, string(data))
		if got, want := [3]string{s.Nudge(), s.String(), s.Notation()}, [3]string{test.nudge, test.sentence, test.notation}; got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

// The evidence is from a corner of the grid, so that it often fits a technique by chance.
func TestAnyStepHasWords(t *testing.T) {
	candidate := rapid.Map(rapid.IntRange(0, 4*4*3-1), func(n int) sudoku.Candidate {
		return sudoku.Candidate{Cell: sudoku.Cell{Row: n % 4, Col: n / 4 % 4}, Digit: uint8(n/16 + 1)}
	})
	some := func(most int) *rapid.Generator[[]sudoku.Candidate] { return rapid.SliceOfN(candidate, 0, most) }
	unit := rapid.SampledFrom(slices.Collect(new(sudoku.Board).Units()))
	details := []string{"", "type 1", "type 2", "type 3", "type 3 hidden", "type 4", "type 5", "type 6", "cell", "unit", "double", "cycle", "dual", "grouped", "sashimi"}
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
		}
		for _, s.Technique = range tableTechniques() {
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
