package variant

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/sudokutest"
	"github.com/sudoku/sudoku/variant/internal/engine"
)

// keeping returns those of the grids that have p's clues and pass the Check of its rules.
func keeping(p Puzzle, grids []Grid) (solutions []Grid) {
	clues := slices.DeleteFunc(partsOf(p), func(x part) bool { return !x.isClue() })
	for _, g := range grids {
		if !slices.ContainsFunc(clues, func(x part) bool { return g.at(x.cell) != p.Clues.at(x.cell) }) &&
			!slices.ContainsFunc(p.Rules, func(r Rule) bool { return r.Check(p, g) != nil }) {
			solutions = append(solutions, g)
		}
	}
	return solutions
}

func digitsIn(grids []Grid) (digits [][][]uint8) {
	if len(grids) == 0 {
		return nil
	}
	for range grids[0] {
		digits = append(digits, make([][]uint8, len(grids[0])))
	}
	for c := range allCells(len(digits)) {
		cell := &digits[c.Row][c.Col]
		for _, g := range grids {
			if d := g[c.Row][c.Col]; !slices.Contains(*cell, d) {
				*cell = append(*cell, d)
			}
		}
		slices.Sort(*cell)
	}
	return digits
}

func sameGrids(a, b []Grid) bool {
	flat := func(grids []Grid) (texts []string) {
		for _, g := range grids {
			texts = append(texts, string(slices.Concat(g...)))
		}
		slices.Sort(texts)
		return texts
	}
	return slices.Equal(flat(a), flat(b))
}

func inFull(p Puzzle) string {
	return fmt.Sprintf("clues %v, regions %v, rules %#v", p.Clues, p.Regions, p.Rules)
}

func allSolutions(t *testing.T, p Puzzle) (grids []Grid) {
	t.Helper()
	for g, err := range Solutions(t.Context(), p) {
		if err != nil {
			t.Fatal(err)
		}
		grids = append(grids, g)
	}
	return grids
}

// checkSurveys holds Solutions and Possible to the solutions, under each way of searching.
func checkSurveys(t *testing.T, p Puzzle, want []Grid) {
	t.Helper()
	if got := allSolutions(t, p); !sameGrids(got, want) {
		t.Fatalf("Solutions gives %d, want %d: %s", len(got), len(want), inFull(p))
	}
	wantDigits := digitsIn(want)
	if got, err := Possible(t.Context(), p); !reflect.DeepEqual(got, wantDigits) || errors.Is(err, sudoku.ErrNoSolution) != (want == nil) {
		t.Fatalf("Possible = %v, %v, want %v: %s", got, err, wantDigits, inFull(p))
	}
	for _, plan := range []engine.Plan{{LearnerOnly: true}, {Strengthen: 1, Learn: 1}} {
		var got []Grid
		m, _ := newModel(t.Context(), p)
		err := m.solver.Each(t.Context(), plan, checkOwnRules(p), func(solution []engine.Digits) bool {
			got = append(got, NewGrid(m.Size()).fill(solution))
			return true
		})
		if err != nil || !sameGrids(got, want) {
			t.Fatalf("with %+v: %d solutions, %v, want %d: %s", plan, len(got), err, len(want), inFull(p))
		}
		m, _ = newModel(t.Context(), p)
		seen, err := m.solver.Possible(t.Context(), plan, checkOwnRules(p))
		if got := listDigits(seen, m.Size()); err != nil || (seen[0] != 0 || want != nil) && !reflect.DeepEqual(got, wantDigits) {
			t.Fatalf("with %+v: %v, %v, want %v: %s", plan, got, err, wantDigits, inFull(p))
		}
	}
}

func TestSolutionsAndPossibleAgreeWithBruteForce(t *testing.T) {
	t.Parallel()
	random, names := rand.New(rand.NewPCG(21, 22)), ruleNames()
	next := 0
	for _, b := range trialBoards() {
		checkSurveys(t, b.Puzzle, b.grids)
		for range 2 * *rounds {
			p, s := b.Puzzle, setter{random, b.grids[random.IntN(len(b.grids))]}
			for range 1 + s.IntN(3) {
				name := names[next%len(names)]
				p.Rules, next = append(append(p.Rules, s.rule(p, name)), s.excuses(p, name)...), next+1
			}
			checkSurveys(t, p, keeping(p, b.grids))
		}
	}
}

// Brute force cannot reach the puzzles on which the searches restart, take turns and put
// questions off. There the solutions must be valid, different, and as many as Count says.
func TestSolutionsAndPossibleInALongSearch(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(23, 24))
	for _, name := range []string{"Cage", "Whisper"} {
		for range max(1, *rounds/3) {
			p, s := Puzzle{Clues: NewGrid(8)}, setter{random, patternGrid(random, 8)}
			n := 0
			for n == 0 || n == 200 {
				for range 6 {
					if r := s.rule(p, name); r.Check(p, s.g) == nil {
						p.Rules = append(p.Rules, r)
					}
				}
				c := s.cell()
				p.Clues[c.Row][c.Col] = s.g[c.Row][c.Col]
				n, _ = Count(t.Context(), p, 200)
			}
			grids, different := keeping(p, allSolutions(t, p)), map[string]bool{}
			for _, g := range grids {
				different[Format(g)] = true
			}
			if len(different) != n {
				t.Fatalf("%d solutions, want %d: %s", len(different), n, inFull(p))
			}
			checkSurveys(t, p, grids)
		}
	}
}

func TestSolutionsStopsWithItsCaller(t *testing.T) {
	t.Parallel()
	for _, size := range []int{4, 9, 16} {
		p, different := Puzzle{Clues: NewGrid(size)}, map[string]bool{}
		for g, err := range Solutions(t.Context(), p) {
			if err != nil || Validate(p, g) != nil || different[Format(g)] {
				t.Fatalf("%v, %v", g, err)
			}
			if different[Format(g)] = true; len(different) == 20 {
				break
			}
			clear(g[0]) // the caller's own
		}
		ctx, cancel := context.WithCancel(t.Context())
		var errs []error
		for g, err := range Solutions(ctx, p) {
			if errs = append(errs, err); (g == nil) == (err == nil) {
				t.Errorf("%v comes with %v", g, err)
			}
			cancel()
		}
		if cancel(); !slices.Equal(errs, []error{nil, context.Canceled}) {
			t.Errorf("size %d: the errors are %v", size, errs)
		}
	}
}

// borrowed is a user's rule that is a built-in one inside.
type borrowed = struct{ Rule }

// dependentRules are those whose meaning depends on others, and those others.
var dependentRules = []string{"NonConsecutive", "NegativeRatio", "NegativeXV", "Difference", "Ratio", "XV", "Minimum", "Minimum", "Maximum", "Maximum"}

// draft returns a 4x4 with a few clues and rules, which most often suit the setter's grid.
func (s setter) draft(b trialBoard, names []string) Puzzle {
	p := Puzzle{Clues: NewGrid(4), Regions: b.Regions}
	for range s.IntN(7) {
		c := s.cell()
		p.Clues[c.Row][c.Col] = s.g[c.Row][c.Col]
	}
	for range 1 + s.IntN(5) {
		name := names[s.IntN(len(names))]
		r := s.rule(p, name)
		if s.IntN(6) == 0 {
			r = borrowed{r}
		}
		p.Rules = append(append(p.Rules, r), s.excuses(p, name)...)
	}
	return p
}

// drafts yields puzzles with every grid that has their regions.
func drafts(seed uint64, each int) func(func(Puzzle, []Grid) bool) {
	return func(yield func(Puzzle, []Grid) bool) {
		random := rand.New(rand.NewPCG(seed, 1))
		for _, b := range trialBoards()[:4] {
			for round := range each * *rounds {
				s := setter{random, b.grids[random.IntN(len(b.grids))]}
				if !yield(s.draft(b, [][]string{ruleNames(), dependentRules}[round%2]), b.grids) {
					return
				}
			}
		}
	}
}

func TestSpareAgreesWithBruteForce(t *testing.T) {
	t.Parallel()
	var spare, needed int
	for p, grids := range drafts(25, 6) {
		solutions := keeping(p, grids)
		var wantClues []sudoku.Cell
		var wantRules []int
		for c := range allCells(4) {
			if q := p.with(partsOf(p)); len(solutions) == 1 && p.Clues.at(c) != 0 {
				if q.Clues[c.Row][c.Col] = 0; sameGrids(keeping(q, grids), solutions) {
					wantClues = append(wantClues, c)
				}
			}
		}
		for i := range p.Rules {
			q := p
			if q.Rules = slices.Concat(p.Rules[:i], p.Rules[i+1:]); len(solutions) == 1 && sameGrids(keeping(q, grids), solutions) {
				wantRules, spare = append(wantRules, i), spare+1
			} else if len(solutions) == 1 {
				needed++
			}
		}
		wantErr := []error{sudoku.ErrNoSolution, nil, sudoku.ErrMultipleSolutions}[min(len(solutions), 2)]
		clues, rules, err := Spare(t.Context(), p)
		if !slices.Equal(clues, wantClues) || !slices.Equal(rules, wantRules) || !errors.Is(err, wantErr) {
			t.Fatalf("Spare = %v, %v, %v, want %v, %v, %v: %s", clues, rules, err, wantClues, wantRules, wantErr, inFull(p))
		}
	}
	if spare == 0 || needed == 0 {
		t.Errorf("%d rules were spare and %d needed", spare, needed)
	}
}

func TestSpareWantsTheSameSolution(t *testing.T) {
	t.Parallel()
	dot := Difference{Cells: [2]sudoku.Cell{{Row: 3, Col: 2}, {Row: 3, Col: 3}}}
	p := Puzzle{Clues: NewGrid(4), Regions: Grid{{1, 1, 1, 2}, {1, 3, 2, 2}, {3, 3, 2, 4}, {3, 4, 4, 4}}}
	p.Clues[1][1], p.Rules = 4, []Rule{dot, Minimum{Cell: sudoku.Cell{Col: 1}}}
	without, err := Solve(t.Context(), p)
	p.Rules = append(p.Rules, Minimum{Cell: sudoku.Cell{Col: 2}})
	if err != nil || Validate(p, without) == nil {
		t.Fatalf("without the last rule there should be one solution, and another: %v, %v", without, err)
	}
	if _, rules, err := Spare(t.Context(), p); slices.Contains(rules, 2) || err != nil {
		t.Errorf("Spare gives the rules %v, and %v", rules, err)
	}
}

func TestSettingOfAClassicPuzzle(t *testing.T) {
	t.Parallel()
	classic := sudoku.MustParse("....3....4.2...........8.3..2.4....8.7.3...9...1.95..7.98..1.72...9...4........81")
	classic, err := sudoku.Minimize(t.Context(), classic)
	if err != nil {
		t.Fatal(err)
	}
	p := Puzzle{Clues: fromClassic(classic)}
	if clues, rules, err := Spare(t.Context(), p); clues != nil || rules != nil || err != nil {
		t.Errorf("a minimal puzzle has spare %v, %v, %v", clues, rules, err)
	}
	p.Clues[0][0] = 5
	if clues, _, err := Spare(t.Context(), p); !slices.Contains(clues, sudoku.Cell{}) || err != nil {
		t.Errorf("Spare = %v, %v, want r1c1 among them", clues, err)
	}
	p.Clues[0][0] = 1
	q, err := Clash(t.Context(), p)
	if n, _ := Count(t.Context(), q, 1); n != 0 || err != nil || q.Clues[0][0] != 1 {
		t.Fatalf("Clash = %v, %v, with %d solutions", q.Clues, err, n)
	}
	for i, parts := 0, partsOf(q); i < len(parts); i++ {
		if n, _ := Count(t.Context(), q.with(slices.Concat(parts[:i], parts[i+1:])), 1); n == 0 {
			t.Errorf("%v can go from %v", parts[i].cell, q.Clues)
		}
	}
}

// Wherever the context ends, what comes with its error is true.
func TestSettingReportsWhatItHas(t *testing.T) {
	t.Parallel()
	finished := Puzzle{Clues: patternGrid(rand.New(rand.NewPCG(1, 1)), 4), Rules: []Rule{Cage{Cells: []sudoku.Cell{{}}}}}
	broken := finished.with(partsOf(finished))
	broken.Rules = append(broken.Rules, Odd{}, Even{})
	draft := Puzzle{Clues: NewGrid(9), Rules: []Rule{Thermometer{Cells: move{0, 1}.ray(sudoku.Cell{Col: 2}, 9)}}}
	all, _ := Possible(t.Context(), draft)
	partial := map[string]bool{}
	for looks := range 12 {
		ending := func() context.Context { return &sudokutest.Fuse{Context: t.Context(), Left: looks} }
		digits, err := Possible(ending(), draft)
		for c := range allCells(len(digits)) {
			some := digits[c.Row][c.Col]
			if len(some) == 0 || slices.ContainsFunc(some, func(d uint8) bool { return !slices.Contains(all[c.Row][c.Col], d) }) {
				t.Fatalf("%v has %v, with %v", c, some, err)
			}
		}
		if !reflect.DeepEqual(all, digits) && !errors.Is(err, context.Canceled) {
			t.Errorf("Possible = %v, %v, want %v", digits, err, all)
		}
		partial["Possible"] = partial["Possible"] || err != nil && digits != nil

		clues, _, err := Spare(ending(), finished)
		if !errors.Is(err, context.Canceled) || !slices.Equal(clues, slices.Collect(allCells(4))[:len(clues)]) {
			t.Errorf("Spare = %v, %v", clues, err)
		}
		partial["Spare"] = partial["Spare"] || clues != nil

		q, err := Clash(ending(), broken)
		if n, _ := Count(t.Context(), q, 1); n > 0 || !errors.Is(err, context.Canceled) {
			t.Errorf("Clash = %s, %v", inFull(q), err)
		}
		partial["Clash"] = partial["Clash"] || q.Clues != nil
	}
	if !partial["Possible"] || !partial["Spare"] || !partial["Clash"] {
		t.Errorf("some gave no part of an answer: %v", partial)
	}
}

func TestSettingRefusesAMalformedPuzzle(t *testing.T) {
	t.Parallel()
	for _, p := range []Puzzle{{}, {Clues: NewGrid(9), Rules: []Rule{nil}}, {Clues: NewGrid(4), Rules: []Rule{Odd{Cell: sudoku.Cell{Row: 4}}}}} {
		var errs [4]error
		_, errs[0] = Possible(t.Context(), p)
		_, _, errs[1] = Spare(t.Context(), p)
		_, errs[2] = Clash(t.Context(), p)
		for _, errs[3] = range Solutions(t.Context(), p) {
			break
		}
		for i, err := range errs {
			if err == nil || err.Error() != p.Validate().Error() {
				t.Errorf("function %d gives %v, want %v", i, err, p.Validate())
			}
		}
	}
}
