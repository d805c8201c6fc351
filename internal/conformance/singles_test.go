package conformance

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/sudokutest"
)

// These tests hold the evidence and the words of singles to the board, by brute force.

func at(row, col int, digit uint8) sudoku.Candidate {
	return sudoku.Candidate{Cell: sudoku.Cell{Row: row - 1, Col: col - 1}, Digit: digit}
}

func placedDigits(b *sudoku.Board) (placed []sudoku.Candidate) {
	g := b.Grid()
	for c := range sudoku.AllCells() {
		if d := g[c.Row][c.Col]; d != 0 {
			placed = append(placed, sudoku.Candidate{Cell: c, Digit: d})
		}
	}
	return placed
}

func emptyCellsOf(b *sudoku.Board, u sudoku.Unit) []sudoku.Cell {
	cells := b.Cells(u)
	return slices.DeleteFunc(cells[:], func(c sudoku.Cell) bool { return b.Candidates(c) == 0 })
}

func unitsOf(c sudoku.Cell) []sudoku.Unit {
	return []sudoku.Unit{{Kind: sudoku.Box, Index: c.Row/3*3 + c.Col/3}, {Kind: sudoku.Row, Index: c.Row}, {Kind: sudoku.Column, Index: c.Col}}
}

// alternativesTo returns the other places for a hidden single's digit, or the other digits for a naked single's cell.
func alternativesTo(b *sudoku.Board, s sudoku.Step, hidden bool) (others []sudoku.Candidate) {
	if hidden {
		for _, c := range emptyCellsOf(b, s.Units[0]) {
			others = append(others, sudoku.Candidate{Cell: c, Digit: s.Place[0].Digit})
		}
	} else {
		for d := range uint8(9) {
			others = append(others, sudoku.Candidate{Cell: s.Place[0].Cell, Digit: d + 1})
		}
	}
	return slices.DeleteFunc(others, func(c sudoku.Candidate) bool { return c == s.Place[0] })
}

// leftOpen returns the alternatives that none of the placed digits rules out.
func leftOpen(alternatives, placed []sudoku.Candidate) []sudoku.Candidate {
	return slices.DeleteFunc(slices.Clone(alternatives), func(x sudoku.Candidate) bool {
		return slices.ContainsFunc(placed, func(y sudoku.Candidate) bool { return areRivals(x, y) })
	})
}

// fewestGroups returns how many groups of placed digits it takes to leave as little open as they all do.
func fewestGroups(alternatives []sudoku.Candidate, groups [][]sudoku.Candidate) int {
	fewest, open := len(groups), len(leftOpen(alternatives, slices.Concat(groups...)))
	for choice := range uint(1) << len(groups) {
		var chosen []sudoku.Candidate
		for i, group := range groups {
			if choice>>i&1 != 0 {
				chosen = append(chosen, group...)
			}
		}
		if n := bits.OnesCount(choice); n < fewest && len(leftOpen(alternatives, chosen)) == open {
			fewest = n
		}
	}
	return fewest
}

// byUnit returns those of the placed digits that lie in each unit of c.
func byUnit(b *sudoku.Board, c sudoku.Cell, placed []sudoku.Candidate) (groups [][]sudoku.Candidate) {
	for _, u := range unitsOf(c) {
		cells := b.Cells(u)
		groups = append(groups, slices.DeleteFunc(slices.Clone(placed), func(x sudoku.Candidate) bool { return !slices.Contains(cells[:], x.Cell) }))
	}
	return groups
}

// checkSingle returns the kind of single that s is, or "" if it is none.
func checkSingle(b *sudoku.Board, s sudoku.Step) (kind string, err error) {
	isSearch := s.Technique == sudoku.Search || s.Technique == sudoku.PlainSearch
	if s.Guess || len(s.Place) == 0 || !isSearch && s.Technique != sudoku.OnlyChoice && s.Technique != sudoku.Elimination {
		if s.Blockers != nil {
			err = errors.New("it is no single, but has blockers")
		}
		return "", err
	}
	place, placed := s.Place[0], placedDigits(b)
	hidden := s.Technique == sudoku.OnlyChoice || isSearch && len(s.Units) > 0 && s.Detail == ""
	alternatives := alternativesTo(b, s, hidden)
	open := leftOpen(alternatives, placed)
	if slices.ContainsFunc(s.Blockers, func(c sudoku.Candidate) bool { return !slices.Contains(placed, c) }) {
		return "", errors.New("a blocker is not a placed digit")
	}
	if got := leftOpen(alternatives, s.Blockers); !slices.Equal(got, open) {
		return "", fmt.Errorf("the blockers leave %v open, want %v", got, open)
	}
	if hidden {
		same := slices.DeleteFunc(placed, func(c sudoku.Candidate) bool { return c.Digit != place.Digit })
		if want := fewestGroups(alternatives, slices.Collect(slices.Chunk(same, 1))); len(s.Blockers) != want {
			return "", fmt.Errorf("%d blockers would do", want)
		}
	} else if want := fewestGroups(alternatives, byUnit(b, place.Cell, placed)); len(s.Blockers) != 8-len(open) ||
		fewestGroups(alternatives, byUnit(b, place.Cell, s.Blockers)) != want {
		return "", fmt.Errorf("%d blockers in %d units would do", 8-len(open), want)
	}
	if slices.ContainsFunc(unitsOf(place.Cell), func(u sudoku.Unit) bool { return len(emptyCellsOf(b, u)) == 1 }) {
		return fmt.Sprint(s.Technique, " last"), checkLastCell(b, s)
	}
	return fmt.Sprint(s.Technique, " ", len(open) > 0), checkWhy(b, s, hidden, open)
}

func checkLastCell(b *sudoku.Board, s sudoku.Step) error {
	if s.Detail != "last cell" || len(s.Units) != 1 || !slices.Equal(emptyCellsOf(b, s.Units[0]), []sudoku.Cell{s.Place[0].Cell}) {
		return errors.New("it is not marked as a unit's last cell")
	}
	if words := "the last empty cell in " + s.Units[0].String(); !strings.Contains(s.String(), words) || s.Nudge() != "look for "+words {
		return errors.New("it is not called " + words)
	}
	return nil
}

var (
	namedCell = regexp.MustCompile(`r\dc\d`)
	marksPart = regexp.MustCompile(`pencil marks ruled out (.*?) in (.*?)(, which|; hence)`)
	unitHas   = regexp.MustCompile(`((?:box|row|column) \d) has ((?:\d(?:, | and )?)+)`)
	loneDigit = regexp.MustCompile(`\d`)
)

// checkWhy reads from the sentence what is put down to the marks, and what to the blockers.
func checkWhy(b *sudoku.Board, s sudoku.Step, hidden bool, open []sudoku.Candidate) error {
	var wantPattern, blamed []sudoku.Candidate
	for _, c := range slices.CompactFunc(slices.Clone(open), func(x, y sudoku.Candidate) bool { return x.Cell == y.Cell }) {
		for d := range b.Candidates(c.Cell).All() {
			wantPattern = append(wantPattern, sudoku.Candidate{Cell: c.Cell, Digit: d})
		}
	}
	if m := marksPart.FindStringSubmatch(s.String()); m != nil {
		blamed = notedCandidates(strings.Join(loneDigit.FindAllString(m[1], -1), ""), m[2])
	}
	if s.Detail != "" || !slices.Equal(s.Pattern, wantPattern) || !slices.Equal(blamed, open) {
		return fmt.Errorf("the marks rule out %v, and leave %v", open, wantPattern)
	}
	var got, want []string
	if hidden {
		before, _, _ := strings.Cut(s.String(), "an earlier step")
		before, _, _ = strings.Cut(before, ", which")
		got = namedCell.FindAllString(before, -1)
		for _, c := range s.Blockers {
			want = append(want, c.Cell.String())
		}
	} else {
		for _, m := range unitHas.FindAllStringSubmatch(s.String(), -1) {
			for _, d := range loneDigit.FindAllString(m[2], -1) {
				i := slices.IndexFunc(s.Blockers, func(c sudoku.Candidate) bool { return fmt.Sprint(c.Digit) == d })
				if i >= 0 && slices.ContainsFunc(unitsOf(s.Blockers[i].Cell), func(u sudoku.Unit) bool { return u.String() == m[1] }) {
					d = s.Blockers[i].Cell.String()
				}
				got = append(got, d)
			}
		}
		for _, c := range s.Blockers {
			want = append(want, c.Cell.String())
		}
	}
	if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		return fmt.Errorf("the sentence names %v", got)
	}
	return nil
}

func TestSinglesSayWhyWhereverTheyAreGiven(t *testing.T) {
	t.Parallel()
	ctx, kinds := t.Context(), map[string]bool{}
	check := func(b *sudoku.Board, s sudoku.Step) {
		kind, err := checkSingle(b, s)
		if kinds[kind] = true; err != nil {
			t.Fatalf("%v\n%q, with %v: %v", b, s, s.Blockers, err)
		}
	}
	follow := func(b *sudoku.Board) func([]sudoku.Step, error) {
		return func(steps []sudoku.Step, err error) {
			if err != nil {
				t.Fatal(err)
			}
			for _, s := range steps {
				if check(b, s); b.Apply(s) != nil {
					t.Fatalf("%v cannot be taken", s)
				}
			}
		}
	}
	for seed := range 3 {
		puzzle := Diabolical(t, seed)
		start := func() *sudoku.Board { b := MustBoard(t, puzzle); return &b }
		follow(start())(sudoku.Explain(ctx, puzzle))
		follow(start())(sudoku.Explain(ctx, puzzle, sudoku.WithStrategies(sudoku.Search)))
		follow(start())(start().Explain(ctx, sudoku.WithStrategies(sudoku.PlainSearch)))
		for b := start(); b.Grid().Clues() < 81; {
			unmarked := MustBoard(t, b.Grid())
			follow(&unmarked)(sudoku.Hint(ctx, b.Grid()))
			for s := range b.Steps(ctx, sudoku.Elimination, sudoku.OnlyChoice) {
				check(b, s)
			}
			follow(b)(b.Hint(ctx))
		}
	}
	for _, name := range []string{"only-choice", "elimination", "search"} {
		for _, kind := range []string{" last", " true", " false"} {
			if !kinds[name+kind] {
				t.Errorf("there was no %q", name+kind)
			}
		}
	}
}

func TestSinglesSayWhyFromAnyMarks(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		solution, random := sudokutest.Solved(t), sudokutest.Rand(t)
		g := sudoku.Grid(solution)
		for range rapid.IntRange(20, 200).Draw(t, "erasures") {
			g[random.IntN(9)][random.IntN(9)] = 0
		}
		b := MustBoard(t, g)
		ThinOut(t, &b, solution)
		for _, technique := range []sudoku.Technique{sudoku.OnlyChoice, sudoku.Elimination} {
			steps := slices.Collect(b.Steps(t.Context(), technique))
			for _, s := range steps[max(len(steps)-3, 0):] {
				if _, err := checkSingle(&b, s); err != nil {
					t.Fatalf("%v\n%q, with %v: %v", b, s, s.Blockers, err)
				}
			}
		}
	})
}

// Evidence that is missing, as in a stored step, or that does not fit, leaves the bare fact.
func TestSentencesOfSingles(t *testing.T) {
	t.Parallel()
	type list = []sudoku.Candidate
	const hiddenFact, nakedFact = "9 has only one place in box 1", "r1c1 can only be 9"
	box, row := []sudoku.Unit{{Kind: sudoku.Box}}, []sudoku.Unit{{Kind: sudoku.Row}}
	seven := list{at(1, 2, 1), at(1, 3, 2), at(1, 4, 3), at(1, 5, 4), at(1, 6, 5), at(7, 1, 6), at(8, 1, 7)}
	for _, test := range []struct {
		technique         sudoku.Technique
		units             []sudoku.Unit
		blockers, pattern list
		detail, want      string
	}{
		{sudoku.OnlyChoice, box, list{at(2, 4, 9), at(3, 8, 9), at(6, 2, 9)}, nil, "",
			"the 9s in r2c4, r3c8 and r6c2 block rows 2 and 3 and column 2, which leaves only one place for 9 in box 1"},
		{sudoku.OnlyChoice, row, list{at(2, 4, 9), at(6, 2, 9)}, list{at(1, 9, 2), at(1, 9, 3)}, "",
			"the 9s in r2c4 and r6c2 block box 2 and column 2, and an earlier step or the pencil marks ruled out 9 in r1c9, which leaves only one place for 9 in row 1"},
		{sudoku.OnlyChoice, box, nil, nil, "", hiddenFact},
		{sudoku.OnlyChoice, box, list{at(2, 4, 8)}, nil, "", hiddenFact},
		{sudoku.OnlyChoice, box, list{at(1, 4, 9)}, nil, "", hiddenFact},
		{sudoku.OnlyChoice, box, list{at(1, 1, 9)}, nil, "", hiddenFact},
		{sudoku.OnlyChoice, box, list{at(5, 5, 9)}, nil, "", hiddenFact},
		{sudoku.OnlyChoice, box, nil, list{at(2, 2, 9)}, "", hiddenFact},
		{sudoku.OnlyChoice, box, nil, list{at(5, 5, 1)}, "", hiddenFact},
		{sudoku.OnlyChoice, box, nil, nil, "last cell", "r1c1 is the last empty cell in box 1, which lacks only a 9"},
		{sudoku.Elimination, row, nil, nil, "last cell", "r1c1 is the last empty cell in row 1, which lacks only a 9"},
		{sudoku.Elimination, nil, append(seven, at(9, 1, 8)), nil, "", "row 1 has 1, 2, 3, 4 and 5, and column 1 has 6, 7 and 8; hence " + nakedFact},
		{sudoku.Elimination, nil, seven, list{at(1, 1, 9)}, "",
			"row 1 has 1, 2, 3, 4 and 5, column 1 has 6 and 7, and an earlier step or the pencil marks ruled out 8 in r1c1; hence " + nakedFact},
		{sudoku.Elimination, nil, nil, nil, "", nakedFact},
		{sudoku.Elimination, nil, seven, nil, "", nakedFact},
		{sudoku.Elimination, nil, append(seven, at(9, 9, 8)), nil, "", nakedFact},
		{sudoku.Elimination, nil, append(seven, at(9, 1, 9)), list{at(1, 1, 9)}, "", nakedFact},
		{sudoku.Elimination, []sudoku.Unit{{Kind: sudoku.Row, Index: 4}}, nil, nil, "last cell", nakedFact},
	} {
		s := sudoku.Step{Technique: test.technique, Place: list{at(1, 1, 9)}, Units: test.units, Blockers: test.blockers, Pattern: test.pattern, Detail: test.detail}
		if got := mustUnmarshal[sudoku.Step](t, mustMarshal(t, s)).String(); got != test.want+", so place 9 in r1c1" {
			t.Errorf("%+v\ngot %q", test, got)
		}
	}
}

// An impostor gives its one step under any name.
type impostor struct{ step sudoku.Step }

func (i impostor) Name() string { return i.step.Technique.Name() }

func (i impostor) Find(context.Context, sudoku.Board) (sudoku.Step, bool) { return i.step, true }

func TestOtherStrategiesKeepTheirOwnEvidence(t *testing.T) {
	t.Parallel()
	b := MustBoard(t, gridOf("..3...7.....254...1..8.7..94.7...2.6.6.....5...1.6.8..6.5...1.2....8....8..1.6..7"))
	single, box := []sudoku.Candidate{at(3, 5, 3)}, []sudoku.Unit{{Kind: sudoku.Box, Index: 1}}
	for name, want := range map[string]sudoku.Step{
		"another name":    {Technique: "mine", Place: single, Units: box},
		"own blockers":    {Technique: sudoku.OnlyChoice, Place: single, Units: box, Blockers: []sudoku.Candidate{at(9, 9, 7)}},
		"not hidden":      {Technique: sudoku.OnlyChoice, Place: single, Units: []sudoku.Unit{{Kind: sudoku.Column, Index: 4}}},
		"not naked":       {Technique: sudoku.Elimination, Place: []sudoku.Candidate{at(1, 1, 2)}},
		"is out of range": {Technique: sudoku.Elimination, Place: []sudoku.Candidate{at(10, 1, 2)}},
	} {
		got := slices.Collect(b.Steps(t.Context(), impostor{want}))
		if diff := cmp.Diff([]sudoku.Step{want}, got); diff != "" {
			t.Fatalf("%s (-want +got):\n%s", name, diff)
		}
		if want.Blockers != nil && &want.Blockers[0] == &got[0].Blockers[0] {
			t.Error("the step shares its blockers with the strategy")
		}
	}
	bad := sudoku.Step{Technique: "mine", Place: single, Blockers: []sudoku.Candidate{at(1, 10, 3)}}
	_, hintErr := b.Hint(t.Context(), sudoku.WithStrategies(impostor{bad}))
	for _, err := range []error{hintErr, b.Apply(bad), sudoku.WriteSVG(io.Discard, b.Grid(), sudoku.SVGOptions{Step: &bad})} {
		if !errors.Is(err, sudoku.ErrBadStep) || !strings.Contains(err.Error(), "3 in r1c10 is out of range") {
			t.Errorf("got %v", err)
		}
	}
}
