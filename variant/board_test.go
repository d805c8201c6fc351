package variant

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/sudokutest"
	"github.com/sudoku/sudoku/variant/internal/tutor"
)

// cellsNamed reads names such as "r1c1 r1c2".
func cellsNamed(names string) (cells []sudoku.Cell) {
	for name := range strings.FieldsSeq(names) {
		var c sudoku.Cell
		if _, err := fmt.Sscanf(name, "r%dc%d", &c.Row, &c.Col); err != nil {
			panic(err)
		}
		cells = append(cells, sudoku.Cell{Row: c.Row - 1, Col: c.Col - 1})
	}
	return cells
}

func cellNamed(name string) sudoku.Cell { return cellsNamed(name)[0] }

func mustBoard(t testing.TB, p Puzzle) *Board {
	t.Helper()
	b, err := NewBoard(p)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func made(t testing.TB, kind Kind, size int, seed uint64) (Puzzle, Grid) {
	t.Helper()
	p, err := Generate(t.Context(), seed, GenerateOptions{Kind: kind, Size: size})
	if err != nil {
		t.Fatal(err)
	}
	solution, err := Solve(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	return p, solution
}

// strikeAtRandom removes about one in so many of the candidates that the solution does not have.
func strikeAtRandom(t testing.TB, b *Board, solution Grid, random *rand.Rand, oneIn int) {
	t.Helper()
	for c := range allCells(len(solution)) {
		marks := slices.DeleteFunc(b.Candidates(c), func(d uint8) bool { return int(d) != solution.at(c) && random.IntN(oneIn) == 0 })
		if marks != nil {
			if err := b.SetCandidates(c, marks...); err != nil {
				t.Fatal(err)
			}
		}
	}
}

// follow takes steps on b, and holds each to all the solutions and to what a Step promises.
func follow(t *testing.T, b *Board, steps []Step, solutions ...Grid) {
	t.Helper()
	for _, s := range steps {
		fail := func(why string) { t.Fatalf("%s: %v, in %v with %#v", why, s, b.puzzle.Clues, b.puzzle.Rules) }
		for _, g := range solutions {
			isTrue := func(c sudoku.Candidate) bool { return g.at(c.Cell) == int(c.Digit) }
			if slices.ContainsFunc(s.Remove, isTrue) || len(s.Place) > 0 && !isTrue(s.Place[0]) {
				fail("it is unsound")
			}
		}
		if !strings.Contains(s.Text, ", so ") || s.Look == "" || len(s.Cells) == 0 || s.checkRange(b.puzzle) != nil {
			fail("it lacks words or evidence")
		}
		for _, flaw := range []string{"%", "  ", " ,", " ;", "()", ": ,", "be and"} {
			if strings.Contains(s.Text+s.Look, flaw) {
				fail("its words have a gap")
			}
		}
		if s.Technique == WhatIf {
			trial, last := b.position.Clone(), s.Chain[len(s.Chain)-1]
			if !slices.Equal(s.Chain[0].Place, s.Remove) || len(last.Place)+len(last.Remove) > 0 {
				fail("its chain does not run from the assumption to a contradiction")
			}
			for _, link := range s.Chain {
				for _, c := range slices.Concat(link.Place, link.Remove) {
					if trial.Candidates(c.Cell)&tutor.Only(int(c.Digit)) == 0 {
						fail("a link acts on no candidate")
					}
					trial.SetCandidates(c.Cell, trial.Candidates(c.Cell)&^tutor.Only(int(c.Digit)))
				}
				for _, c := range link.Place {
					trial.Place(c.Cell, int(c.Digit))
				}
			}
		}
		if err := b.Apply(s); err != nil {
			fail(err.Error())
		}
	}
}

// A puzzle with many solutions is the harder test: a step must hold in every one.
func TestStepsHoldInEverySolution(t *testing.T) {
	t.Parallel()
	random, names := rand.New(rand.NewPCG(7, 8)), ruleNames()
	used := map[Technique]int{}
	for _, name := range names {
		for i, trial := range trialBoards() {
			for round := i % 2; round < *rounds-2+i%2; round++ {
				p, s := trial.Puzzle, setter{random, trial.grids[random.IntN(len(trial.grids))]}
				p.Rules = s.excuses(p, name)
				for i := range 2 + s.IntN(4) {
					if r := s.rule(p, []string{name, names[s.IntN(len(names))]}[i%2*round%2]); r.Check(p, s.g) == nil {
						p.Rules = append(p.Rules, r)
					}
				}
				breaks := func(g Grid) bool {
					return slices.ContainsFunc(p.Rules, func(r Rule) bool { return r.Check(p, g) != nil })
				}
				if breaks(s.g) || p.Validate() != nil {
					continue
				}
				b := mustBoard(t, p)
				// To give up takes far longer than to find the steps.
				steps, err := tutor.Explain(&sudokutest.Fuse{Context: t.Context(), Left: 10 * *rounds}, &b.position)
				if err != nil && !errors.Is(err, sudoku.ErrStuck) && !errors.Is(err, context.Canceled) {
					t.Fatal(err)
				}
				follow(t, b, exportSteps(steps), slices.DeleteFunc(slices.Clone(trial.grids), breaks)...)
				for _, step := range steps {
					used[Technique(step.Technique)]++
				}
			}
		}
	}
	for _, technique := range []Technique{"allowed-digits", "relation", "cage-combinations", "sum", "arrangements", "innies-and-outies", "needed-digit", "common-effect", WhatIf} {
		if used[technique] == 0 {
			t.Errorf("no step was %s", technique)
		}
	}
}

func TestHintsFinishFromAnyMarks(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(9, 10))
	for _, kind := range []Kind{Plain, Diagonals, Windoku, Jigsaw, Killer} {
		for seed, size := range []int{4, 6, 6, 8} {
			p, solution := made(t, kind, size, uint64(seed))
			b := mustBoard(t, p)
			strikeAtRandom(t, b, solution, random, 5+20*seed)
			for !b.Grid().isFull() {
				hint, err := b.Hint(t.Context())
				places := slices.IndexFunc(hint, func(s Step) bool { return s.Place != nil })
				if err != nil || places != len(hint)-1 || places < 0 {
					t.Fatalf("%s %d: Hint = %v, %v", kind, seed, hint, err)
				}
				follow(t, b, hint, solution)
			}
			if hint, err := b.Hint(t.Context()); hint != nil || err != nil {
				t.Errorf("a full board has the hint %v, %v", hint, err)
			}
		}
	}
}

// firstSteps returns the steps for a 9x9 without clues, up to the first that has the words.
func firstSteps(t *testing.T, find func(context.Context, *tutor.Position) ([]tutor.Step, error), p Puzzle, words string) []Step {
	t.Helper()
	ctx := &sudokutest.Fuse{Context: t.Context(), Left: 40} // With so few clues, what-ifs would go on for long.
	if p.Clues == nil {
		p.Clues = NewGrid(9)
	}
	found, _ := find(ctx, &mustBoard(t, p).position)
	steps := exportSteps(found)
	i := slices.IndexFunc(steps, func(s Step) bool { return s.String() == words })
	if i < 0 {
		t.Fatalf("no step says %q:\n%v", words, steps)
	}
	return steps[:i+1]
}

// boxOfCages leaves r3c3 over, as a 7.
func boxOfCages() []Rule {
	return []Rule{
		Cage{Sum: 17, Cells: cellsNamed("r1c1 r1c2")},
		Cage{Sum: 9, Cells: cellsNamed("r1c3 r2c3 r2c2")},
		Cage{Sum: 12, Cells: cellsNamed("r2c1 r3c1 r3c2")},
	}
}

func TestStepsSpeakInTheirRulesTerms(t *testing.T) {
	t.Parallel()
	pair := [2]sudoku.Cell(cellsNamed("r1c1 r1c2"))
	for words, rules := range map[string][]Rule{
		"the cage of 17 at r1c1 can only be 8 and 9, so remove the other digits from r1c1 and r1c2":                                                                boxOfCages(),
		"the cages inside box 1 add up to 38, so r3c3 is 7":                                                                                                        boxOfCages(),
		"box 1 adds up to 45, and the cages that cover it to 49, so r3c4 is 4":                                                                                     {Cage{Sum: 25, Cells: cellsNamed("r1c1 r1c2 r1c3 r2c1 r2c2")}, &Cage{Sum: 24, Cells: cellsNamed("r2c3 r3c1 r3c2 r3c3 r3c4")}},
		"r4c2 is third on its thermometer, so it is at least 3":                                                                                                    {Thermometer{Cells: cellsNamed("r2c2 r3c2 r4c2")}},
		"the arrow through r1c2 and r1c3 adds up to its bulb r1c1; r1c2 and r1c3 add up to at least 3, so r1c1 is more than 2":                                     {Arrow{Bulb: cellsNamed("r1c1"), Shaft: cellsNamed("r1c2 r1c3")}},
		"the black dot makes one of r1c1 and r1c2 twice the other; no digit in r1c1 goes with 5, 7 or 9, so remove 5, 7 and 9 from r1c2":                           {Ratio{Cells: pair}},
		"the white dot makes r1c1 and r1c2 consecutive; r1c1 can only be 1, 3, 5, 7 or 9, so remove 1, 3, 5, 7 and 9 from r1c2":                                    {Difference{Cells: pair}, Odd{Cell: pair[0]}},
		"the V makes r1c1 and r1c2 add up to 5, and they can only be 1+4 or 2+3, so remove the other digits from r1c1 and r1c2":                                    {XV{Sum: 5, Cells: pair}},
		"the whisper makes r1c1 and r1c2 differ by at least 5; no digit in r1c1 goes with 5, so remove 5 from r1c2":                                                {Whisper{Cells: pair[:]}},
		"every way to fill the renban at r1c1 has a 5 in r1c1, r1c2, r1c3, r1c4 or r1c5, and r1c6, r1c7, r1c8 and r1c9 see them all, so remove 5 from those cells": {Renban{Cells: cellsNamed("r1c1 r1c2 r1c3 r1c4 r1c5")}},
		"the product at r1c1 must be kept; that fails with 1, 2, 4, 5, 6, 7 or 9 in r1c1, so remove those digits":                                                  {product{pair[:1], 3}},
	} {
		firstSteps(t, tutor.Explain, Puzzle{Rules: rules}, words)
	}
}

func TestLeftovers(t *testing.T) {
	t.Parallel()
	p := Puzzle{Clues: NewGrid(9), Regions: Boxes(9)}
	p.Regions[2][0], p.Regions[3][5], p.Clues[2][0] = 5, 1, 7
	firstSteps(t, tutor.Explain, p, "rows 1, 2 and 3 are regions 1, 2 and 3 with r3c1 in place of r4c6; these two sets must hold the same "+
		"digits, and the 7 of the first has one place in the other, so place 7 in r4c6")
}

func TestHintLeavesOutWhatTheDigitDoesNotNeed(t *testing.T) {
	t.Parallel()
	p, words := Puzzle{Rules: boxOfCages()}, "the cages inside box 1 add up to 38, so r3c3 is 7"
	if all, hint := firstSteps(t, tutor.Explain, p, words), firstSteps(t, tutor.Hint, p, words); len(all) < 3 || len(hint) != 1 {
		t.Errorf("the digit takes %d steps and its hint %d, want several and 1", len(all), len(hint))
	}
	// Here the 9 is forced by two of the three rules.
	p = Puzzle{Rules: []Rule{Even{Cell: cellNamed("r5c5")}, Odd{Cell: cellNamed("r1c1")}, Cage{Sum: 17, Cells: cellsNamed("r1c1 r1c2")}}}
	hint := firstSteps(t, tutor.Hint, p, "r1c1 can only be 9: an earlier step or the pencil marks ruled out every other digit, so place 9 in r1c1")
	if len(hint) != 3 || hint[0].Rules[0] != 1 || hint[1].Rules[0] != 2 {
		t.Errorf("Hint = %v", hint)
	}
}

func TestBlockersAreFewestAndEnough(t *testing.T) {
	t.Parallel()
	several := 0
	for seed, kind := range []Kind{Plain, Diagonals, Windoku, Jigsaw, Killer} {
		p, solution := made(t, kind, 9, uint64(seed))
		b := mustBoard(t, p)
		steps, _ := b.Explain(t.Context())
		for _, s := range steps {
			if s.Technique == Technique(sudoku.OnlyChoice) && !strings.Contains(s.Text, "last empty cell") {
				g, single := b.Grid(), s.Place[0]
				holders := cellsWhere(9, func(c sudoku.Cell) bool { return g.at(c) == int(single.Digit) })
				blocked := func(chosen uint) (n int) {
					for _, c := range s.Cells {
						for i, h := range holders {
							if chosen>>i&1 != 0 && g.at(c) == 0 && b.position.ArePeers(h, c) {
								n++
								break
							}
						}
					}
					return n
				}
				var given uint
				for _, c := range s.Blockers {
					given |= 1 << slices.Index(holders, c.Cell)
				}
				for chosen := range uint(1) << len(holders) {
					if blocked(chosen) > blocked(given) || blocked(chosen) == blocked(given) && bits.OnesCount(chosen) < len(s.Blockers) {
						t.Fatalf("%s: %b of %v would do better: %v", kind, chosen, holders, s)
					}
				}
				several += min(len(s.Blockers)/2, 1)
			}
			follow(t, b, []Step{s}, solution)
		}
	}
	if several < 20 {
		t.Errorf("only %d singles had several blockers", several)
	}
}

func TestStepsSurviveJSONAndHavePictures(t *testing.T) {
	t.Parallel()
	for _, p := range []Puzzle{first(made(t, Killer, 6, 1)), first(made(t, Jigsaw, 6, 2)), whatIfPuzzle(t)} {
		b := mustBoard(t, p)
		steps, err := b.Explain(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		var back []Step
		if data, err := json.Marshal(steps); err != nil || json.Unmarshal(data, &back) != nil || !reflect.DeepEqual(back, steps) {
			t.Fatalf("the steps came back as %v, %v", back, err)
		}
		drawn := map[Technique]bool{}
		for _, s := range steps {
			if !drawn[s.Technique] {
				drawn[s.Technique] = true
				var plain, marked strings.Builder
				err := errors.Join(WriteSVG(&plain, p, SVGOptions{Board: b}), WriteSVG(&marked, p, SVGOptions{Board: b, Step: &s}))
				key := []string{">place<", ">remove<"}[min(len(s.Remove), 1)]
				if err != nil || strings.Contains(plain.String(), key) || !strings.Contains(marked.String(), key) {
					t.Errorf("the picture of %v lacks %s, or: %v", s, key, err)
				}
			}
			follow(t, b, []Step{s})
		}
	}
}

func first(p Puzzle, _ Grid) Puzzle { return p }

// whatIfPuzzle is a classic one that the named techniques do not finish.
func whatIfPuzzle(t *testing.T) Puzzle {
	t.Helper()
	p, err := Parse("8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.2")
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestPicturesRefuseWhatDoesNotFit(t *testing.T) {
	t.Parallel()
	p, off := Puzzle{Clues: NewGrid(4)}, sudoku.Cell{Row: 4}
	for _, s := range []Step{
		{Place: []sudoku.Candidate{{Digit: 5}}}, {Blockers: []sudoku.Candidate{{Cell: off, Digit: 1}}}, {Cells: []sudoku.Cell{off}},
		{Rules: []int{0}}, {Units: []sudoku.Unit{{Kind: sudoku.Box, Index: -1}}}, {Chain: []Step{{Remove: []sudoku.Candidate{{}}}}},
	} {
		var out strings.Builder
		if err := WriteSVG(&out, p, SVGOptions{Step: &s}); !errors.Is(err, sudoku.ErrBadStep) || out.Len() > 0 {
			t.Errorf("%#v: %v after %d bytes", s, err, out.Len())
		}
	}
	for _, b := range []*Board{{}, mustBoard(t, Puzzle{Clues: NewGrid(6)})} {
		if WriteSVG(io.Discard, p, SVGOptions{Board: b}) == nil {
			t.Errorf("a board of size %d was drawn", b.size())
		}
	}
}

func TestStepsUseThePuzzlesSymbols(t *testing.T) {
	t.Parallel()
	p, _ := made(t, Plain, 4, 1)
	p.Symbols = "WXYZ"
	steps, err := mustBoard(t, p).Hint(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if last := steps[len(steps)-1]; !strings.Contains(last.String(), " "+p.spell(int(last.Place[0].Digit))) {
		t.Errorf("Hint = %v", steps)
	}
}

func TestBoardKeepsOnlyPeersApart(t *testing.T) {
	t.Parallel()
	p := Puzzle{Clues: NewGrid(6), Rules: []Rule{AntiKnight{}, Cage{Sum: 3, Cells: cellsNamed("r5c5 r5c6")}}}
	p.Clues[0][2] = 4
	b := mustBoard(t, p)
	p.Clues[0][2] = 1 // The board has its own copy.
	for name, want := range map[string][]uint8{"r2c5": {1, 2, 3, 5, 6}, "r5c5": {1, 2, 3, 4, 5, 6}, "r1c3": nil, "r7c1": nil} {
		if got := b.Candidates(cellNamed(name)); !slices.Equal(got, want) {
			t.Errorf("%s has %v, want %v", name, got, want)
		}
	}
	clone, c := b.Clone(), cellNamed("r2c5")
	if err := clone.SetCandidates(c, 6, 4, 1); err != nil || !slices.Equal(clone.Candidates(c), []uint8{1, 6}) || len(b.Candidates(c)) != 5 {
		t.Errorf("the clone has %v and the board %v: %v", clone.Candidates(c), b.Candidates(c), err)
	}
	for _, err := range []error{b.SetCandidates(c, 7), b.SetCandidates(c, 0), b.SetCandidates(cellNamed("r1c3"), 1), b.SetCandidates(cellNamed("r0c1"))} {
		if !errors.As(err, new(*sudoku.CellError)) {
			t.Errorf("SetCandidates: %v", err)
		}
	}
	p.Clues[1][4] = 1
	if _, err := NewBoard(p); err == nil || err.Error() != "anti knight at r1c3 r2c5: 1 stands twice" {
		t.Errorf("NewBoard: %v", err)
	}
	p.Clues[0][5] = 1
	if _, err := NewBoard(p); !errors.As(err, new(*sudoku.ConflictError)) {
		t.Errorf("NewBoard: %v", err)
	}
}

func TestApplyChangesAllOrNothing(t *testing.T) {
	t.Parallel()
	b := mustBoard(t, Puzzle{Clues: NewGrid(4)})
	in := func(name string, digits ...uint8) (list []sudoku.Candidate) {
		for _, d := range digits {
			list = append(list, sudoku.Candidate{Cell: cellNamed(name), Digit: d})
		}
		return list
	}
	for _, c := range []struct {
		step Step
		want error
	}{
		{Step{}, sudoku.ErrBadStep},
		{Step{Place: in("r1c1", 33)}, sudoku.ErrBadStep},
		{Step{Remove: in("r1c1", 1, 0)}, sudoku.ErrBadStep},
		{Step{Place: in("r5c1", 1)}, sudoku.ErrBadStep},
		{Step{Place: in("r1c1", 1, 2)}, sudoku.ErrNoSolution},
		{Step{Place: slices.Concat(in("r1c1", 1), in("r1c4", 1))}, sudoku.ErrNoSolution},
		{Step{Place: in("r1c1", 1), Remove: in("r1c1", 1)}, sudoku.ErrNoSolution},
		{Step{Place: in("r1c1", 1), Remove: in("r1c2", 2, 3, 4)}, sudoku.ErrNoSolution},
	} {
		if err := b.Apply(c.step); !errors.Is(err, c.want) || len(b.Candidates(cellNamed("r1c1")))+len(b.Candidates(cellNamed("r1c2"))) != 8 {
			t.Errorf("%v: %v, want %v and no change", c.step, err, c.want)
		}
	}
	if s := (Step{Place: in("r1c1", 1), Remove: in("r4c4", 2, 3)}); b.Apply(s) != nil || b.Grid()[0][0] != 1 || s.String() != "place 1 in r1c1 and remove 2 and 3 from r4c4" {
		t.Errorf("%v gave %v", s, b.Grid())
	}
}

func TestTeachingNeedsTheOneSolution(t *testing.T) {
	t.Parallel()
	p, solution := made(t, Killer, 6, 3)
	c := cellNamed("r3c3")
	wrong := uint8(solution.at(c)%6 + 1)
	struck, entered := mustBoard(t, p), mustBoard(t, p)
	if err := errors.Join(struck.SetCandidates(c, wrong), entered.Apply(Step{Place: []sudoku.Candidate{{Cell: c, Digit: wrong}}})); err != nil {
		t.Fatal(err)
	}
	for _, b := range []*Board{struck, entered} {
		var at *sudoku.CellError
		if steps, err := b.Hint(t.Context()); steps != nil || !errors.Is(err, sudoku.ErrNoSolution) || !errors.As(err, &at) || at.Cell != c {
			t.Errorf("Hint = %v, %v, want the mistake in %v", steps, err, c)
		}
	}
	open := Puzzle{Clues: NewGrid(6)}
	_, errExplain := mustBoard(t, open).Explain(t.Context())
	_, errGrade := Grade(t.Context(), open)
	if !errors.Is(errExplain, sudoku.ErrMultipleSolutions) || !errors.Is(errGrade, sudoku.ErrMultipleSolutions) {
		t.Errorf("with several solutions: %v and %v", errExplain, errGrade)
	}
	if _, err := new(Board).Clone().Explain(t.Context()); err == nil || new(Board).Grid() != nil {
		t.Error("the zero Board has a grid or steps")
	}
}

// A rule that tells the solver nothing tells the tutor nothing either.
func TestStuckIsDiabolical(t *testing.T) {
	t.Parallel()
	p := Puzzle{Clues: Grid{{0, 0, 3, 4}, {3, 4, 1, 2}, {0, 0, 4, 3}, {4, 3, 2, 0}}, Rules: []Rule{struct{ Rule }{lazyProduct{product{cellsNamed("r1c1"), 1}}}}}
	if steps, err := mustBoard(t, p).Explain(t.Context()); len(steps) != 1 || !errors.Is(err, sudoku.ErrStuck) {
		t.Errorf("Explain = %v, %v", steps, err)
	}
	if g, err := Grade(t.Context(), p); g.Difficulty != sudoku.Diabolical || g.Hardest != WhatIf || g.Effort < 4 || err != nil {
		t.Errorf("Grade = %+v, %v", g, err)
	}
}

func TestExplainGivesTheStepsSoFarWhenItsContextEnds(t *testing.T) {
	t.Parallel()
	b := mustBoard(t, whatIfPuzzle(t))
	all, err := b.Explain(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	cutShort := 0
	for calls := 0; calls < 200; calls += 1 + calls/2 {
		steps, err := b.Explain(&sudokutest.Fuse{Context: t.Context(), Left: calls})
		if errors.Is(err, context.Canceled) != (len(steps) < len(all)) || len(steps) > 0 && !reflect.DeepEqual(steps, all[:len(steps)]) {
			t.Errorf("after %d looks: %v, with the steps %v", calls, err, steps)
		}
		if err != nil && steps != nil {
			cutShort++
		}
	}
	if cutShort == 0 {
		t.Error("the context never ended between two steps")
	}
}

func TestConcurrentHintsShareABoard(t *testing.T) {
	t.Parallel()
	b := mustBoard(t, first(made(t, Killer, 6, 4)))
	var hints [4][]Step
	var group sync.WaitGroup
	for i := range hints {
		group.Add(1)
		go func() {
			defer group.Done()
			hints[i], _ = []*Board{b, b.Clone()}[i%2].Hint(t.Context())
		}()
	}
	group.Wait()
	if hints[0] == nil || slices.ContainsFunc(hints[1:], func(hint []Step) bool { return !reflect.DeepEqual(hint, hints[0]) }) {
		t.Errorf("the hints differ: %v", hints)
	}
}
