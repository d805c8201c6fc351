package variant

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/sudokutest"
	"github.com/sudoku/sudoku/variant/internal/engine"
)

// cellsAt takes rows and columns in turn, counted from 1.
func cellsAt(numbers ...int) (cells []sudoku.Cell) {
	for pair := range slices.Chunk(numbers, 2) {
		cells = append(cells, sudoku.Cell{Row: pair[0] - 1, Col: pair[1] - 1})
	}
	return cells
}

func cellAt(row, col int) sudoku.Cell { return cellsAt(row, col)[0] }

// constrainer is a user's rule that every grid keeps.
type constrainer func(m *Model)

func (constrainer) Check(Puzzle, Grid) error { return nil }

func (r constrainer) Constrain(m *Model) error {
	r(m)
	return nil
}

// The brute-force tests trust Check, so this pins what each rule means.
func TestDefinitions(t *testing.T) {
	g := exampleGrid()
	two := func(numbers ...int) [2]sudoku.Cell { return [2]sudoku.Cell(cellsAt(numbers...)) }
	square := [4]sudoku.Cell(cellsAt(2, 3, 2, 4, 3, 3, 3, 4))
	for _, test := range []struct {
		kept, broken Rule
		message      string
	}{
		{nil, Diagonal{}, "diagonal at r1c1 r3c3: 1 stands twice"},
		{nil, Diagonal{Rising: true}, "diagonal at r6c1 r1c6: 6 stands twice"},
		{nil, AntiKnight{}, "anti knight at r1c2 r3c1: 2 stands twice"},
		{nil, AntiKing{}, "anti king at r2c4 r3c3: 1 stands twice"},
		{DisjointGroups{}, NonConsecutive{}, "non consecutive at r1c1 r1c2: 1 and 2 are consecutive"},
		{nil, NegativeRatio{}, "negative ratio at r1c1 r1c2: 1 and 2 are in the ratio 2 without a dot"},
		{nil, NegativeXV{}, "negative XV at r1c1 r2c1: 1 and 4 add up to 5 without a mark"},
		{ExtraRegion{Cells: cellsAt(1, 1, 2, 2)}, ExtraRegion{Cells: square[:]}, "extra region at r2c4 r3c3: 1 stands twice"},
		{Cage{Sum: 6, Cells: cellsAt(1, 1, 2, 2)}, Cage{Sum: 13, Cells: square[:]}, "cage at r2c4 r3c3: 1 stands twice"},
		{Cage{Cells: cellsAt(1, 1)}, Cage{Sum: 2, Cells: cellsAt(1, 1)}, "cage at r1c1: the sum is 1, want 2"},
		{Quadruple{Digits: []uint8{1, 5, 1}, Cells: square}, Quadruple{Digits: []uint8{5, 5}, Cells: square}, "quadruple at r2c3 r2c4 r3c3 r3c4: a 5 is missing"},
		{Clone{Cells: cellsAt(1, 1, 1, 2), Copy: cellsAt(2, 4, 2, 5)}, Clone{Cells: cellsAt(1, 1, 1, 2), Copy: cellsAt(2, 5, 2, 4)}, "clone at r1c1 r2c5: 1 and 2 differ"},
		{Odd{Cell: cellAt(1, 3)}, Odd{Cell: cellAt(1, 2)}, "odd at r1c2: 2 is even"},
		{Even{Cell: cellAt(1, 2)}, &Even{Cell: cellAt(1, 3)}, "even at r1c3: 3 is odd"},
		{PencilMarks{Digits: []uint8{4, 1}}, PencilMarks{Digits: []uint8{2}}, "pencil marks at r1c1: 1 is not among them"},
		{Minimum{Cell: cellAt(3, 1)}, Minimum{Cell: cellAt(1, 2)}, "minimum at r1c2 r1c1: 2 is not less than 1"},
		{Maximum{Cell: cellAt(2, 3)}, Maximum{Cell: cellAt(2, 2)}, "maximum at r2c2 r2c3: 5 is not greater than 6"},
		{Difference{Value: 3, Cells: two(1, 1, 2, 1)}, Difference{Cells: two(1, 1, 2, 1)}, "difference at r1c1 r2c1: 1 and 4 do not differ by 1"},
		{Ratio{Value: 4, Cells: two(2, 1, 1, 1)}, Ratio{Cells: two(1, 2, 2, 2)}, "ratio at r1c2 r2c2: 2 and 5 are not in the ratio 2"},
		{XV{Sum: 5, Cells: two(1, 1, 2, 1)}, XV{Sum: 10, Cells: two(1, 1, 2, 1)}, "XV at r1c1 r2c1: the sum is 5, want 10"},
		{Thermometer{Cells: cellsAt(1, 1, 2, 2, 2, 3)}, Thermometer{Cells: cellsAt(2, 4, 3, 3)}, "thermometer at r2c4 r3c3: 1 and 1 do not rise"},
		{Arrow{Bulb: cellsAt(1, 1, 1, 2), Shaft: cellsAt(2, 3, 3, 3, 3, 4)}, Arrow{Bulb: cellsAt(1, 3), Shaft: cellsAt(2, 4, 3, 3)}, "arrow at r1c3 r2c4 r3c3: the sum is 2, want 3"},
		{Whisper{Cells: cellsAt(2, 1, 1, 1, 2, 2)}, Whisper{Gap: 4, Cells: cellsAt(2, 1, 1, 1)}, "whisper at r2c1 r1c1: 4 and 1 differ by less than 4"},
		{Renban{Cells: cellsAt(2, 1, 3, 1, 3, 2, 2, 1)}, Renban{Cells: cellsAt(2, 1, 3, 1)}, "renban at r2c1 r3c1: 4 and 2 are too far apart for a run of 2"},
		{Palindrome{Cells: cellsAt(2, 4, 2, 3, 3, 3)}, Palindrome{Cells: cellsAt(1, 1, 1, 2)}, "palindrome at r1c1 r1c2: 1 and 2 differ"},
		{BetweenLine{Cells: cellsAt(2, 1, 1, 2, 1, 1)}, BetweenLine{Cells: cellsAt(2, 4, 3, 3, 3, 4)}, "between line at r2c4 r3c3 r3c4: 1 is not between 1 and 5"},
		{RegionSumLine{Cells: cellsAt(2, 2, 3, 2, 3, 1, 2, 1, 1, 1)}, RegionSumLine{Cells: cellsAt(1, 3, 1, 4)}, "region sum line at r1c4: the sum is 4, want 3"},
		{EntropicLine{Cells: cellsAt(1, 2, 1, 3, 2, 3, 2, 4)}, EntropicLine{Cells: cellsAt(1, 1, 2, 1, 3, 1)}, "entropic line at r1c1 r3c1: 1 and 2 are from the same third of the digits"},
		{LittleKiller{Sum: 6, At: cellAt(3, 0), Direction: UpRight}, LittleKiller{Sum: 6, At: cellAt(0, 4), Direction: DownRight}, "little killer at r1c5 r2c6: the sum is 8, want 6"},
		{Sandwich{At: cellAt(2, 0)}, Sandwich{Sum: 6, At: cellAt(3, 7)}, "sandwich at r3c5 r3c4 r3c3: the sum between 1 and 6 is 5, want 6"},
		{XSum{Sum: 7, At: cellAt(0, 2)}, XSum{Sum: 4, At: cellAt(6, 7)}, "X sum at r6c6 r6c5: the sum is 3, want 4"},
		{Skyscraper{Visible: 4, At: cellAt(0, 1)}, Skyscraper{Visible: 2, At: cellAt(7, 1)}, "skyscraper at r6c1 r5c1 r4c1 r3c1 r2c1 r1c1: it sees 1, want 2"},
	} {
		if err := Validate(Puzzle{Clues: g, Rules: []Rule{test.kept}}, g); test.kept != nil && err != nil {
			t.Errorf("%+v: %v", test.kept, err)
		}
		var broken *RuleError
		err := Validate(Puzzle{Clues: g, Rules: []Rule{test.broken}}, g)
		if !errors.As(err, &broken) || err.Error() != test.message || !reflect.DeepEqual(broken.Rule, test.broken) {
			t.Errorf("got  %v\nwant %s", err, test.message)
		}
	}
}

func TestMalformedPuzzles(t *testing.T) {
	with := func(rules ...Rule) Puzzle { return Puzzle{Clues: NewGrid(4), Rules: rules} }
	own := func(f constrainer) Puzzle { return with(f) }
	tooHigh, two := NewGrid(9), cellsAt(1, 1, 1, 2)
	tooHigh[2][3] = 10
	for message, p := range map[string]Puzzle{
		"clues: 0 rows, want 4 to 25":              {},
		"clues: 26 rows":                           {Clues: make(Grid, 26)},
		"clues: row 9 has 8 cells, want 9":         {Clues: append(NewGrid(9)[:8], make([]uint8, 8))},
		"r3c4: value is above 9":                   {Clues: tooHigh},
		"r1c2: value is above 4":                   {Clues: append(Grid{{0, 5, 0, 0}}, NewGrid(4)[1:]...)},
		"regions: 0 rows, want 4":                  {Clues: NewGrid(4), Regions: Grid{}},
		"regions: r1c1 is in region 5":             {Clues: NewGrid(4), Regions: Grid{{5}}},
		"region 1, at r1c1, has 5 cells, want 4":   {Clues: NewGrid(4), Regions: append(Grid{{1, 1, 1, 2}}, Boxes(4)[1:]...)},
		"rule 2 of 2 is nil":                       with(AntiKing{}, nil),
		"rule 1 of 1 is nil":                       with((*Cage)(nil)),
		"10001 rules, want at most 10000":          with(make([]Rule, 10_001)...),
		"bear on more than 100000 cells":           with(Whisper{Cells: make([]sudoku.Cell, 60_000)}),
		"cage: it has no cells":                    with(Cage{Sum: 3}),
		"cage at r5c1: the cell is off the 4x4":    with(Cage{Cells: cellsAt(4, 1, 5, 1)}),
		"cage at r1c1: the cell is listed twice":   with(Cage{Cells: cellsAt(1, 1, 1, 1)}),
		"r2c1: 5 cells are too many for 4":         with(Cage{Cells: cellsAt(1, 1, 1, 2, 1, 3, 1, 4, 2, 1)}),
		"r1c2: the sum -1 is negative":             with(Cage{Sum: -1, Cells: two}),
		"minimum at r0c0: the cell is off":         with(Minimum{Cell: cellAt(0, 0)}),
		"pencil marks at r1c1: digit 5 is not":     with(PencilMarks{Digits: []uint8{5}}),
		"pencil marks at r1c1: there are no":       with(PencilMarks{}),
		"ratio at r1c1: the cell is listed twice":  with(Ratio{}),
		"r1c2: the value -2 is negative":           with(Difference{Value: -2, Cells: [2]sudoku.Cell(two)}),
		"XV at r1c1 r1c2: the sum is 7, want 5 or": with(XV{Sum: 7, Cells: [2]sudoku.Cell(two)}),
		"5 digits are too many":                    with(Quadruple{Digits: []uint8{1, 1, 2, 3, 4}}),
		"it has 2 cells and its copy 0":            with(Clone{Cells: two}),
		"it needs a bulb and a shaft":              with(Arrow{Bulb: two}),
		"a bulb of 2 cells is too long at size 12": {Clues: NewGrid(12), Rules: []Rule{Arrow{Bulb: two, Shaft: two}}},
		"the gap -1 is negative":                   with(Whisper{Gap: -1, Cells: two}),
		"little killer at r0c1: the clue must":     with(LittleKiller{At: cellAt(0, 1), Direction: DownLeft}),
		"little killer at r0c2: the clue must":     with(LittleKiller{At: cellAt(0, 2)}),
		"sandwich at r0c0: the clue must stand":    with(Sandwich{At: cellAt(0, 0)}),
		"X sum at r0c1: the clue is 0, want at":    with(XSum{At: cellAt(0, 1)}),
		"the clue is 5, want at most 4":            with(Skyscraper{Visible: 5, At: cellAt(0, 1)}),
		"constrainer: its function is nil":         own(func(m *Model) { m.Pair(two[0], two[1], nil) }),
		"1 weights for 2 cells":                    own(func(m *Model) { m.Sum(1, two, 1) }),
		"a weight is not from -1000 to 1000":       own(func(m *Model) { m.Sum(1, two, 1, 1001) }),
	} {
		_, solveErr := Solve(t.Context(), p)
		_, countErr := Count(t.Context(), p, 1)
		for _, err := range []error{p.Validate(), solveErr, countErr, Validate(p, NewGrid(4))} {
			if err == nil || !strings.Contains(err.Error(), message) || errors.Is(err, sudoku.ErrNoSolution) {
				t.Errorf("got %v, want %q", err, message)
			}
		}
	}
}

// scramble sets every number in v to one that may well be out of range.
func scramble(random *rand.Rand, v reflect.Value) {
	switch {
	case !v.CanSet():
	case v.CanInt():
		v.SetInt([]int64{-1, 0, 0, 1, 1, 2, 2, 3, 3, 4, 5, math.MaxInt, math.MinInt}[random.IntN(13)])
	case v.CanUint():
		v.SetUint([]uint64{0, 1, 2, 3, 4, 255}[random.IntN(6)])
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			scramble(random, v.Field(i))
		}
	case v.Kind() == reflect.Slice:
		n := random.IntN(4)
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		fallthrough
	case v.Kind() == reflect.Array:
		for i := range v.Len() {
			scramble(random, v.Index(i))
		}
	}
}

func TestWildRulesAreRefusedOrCountedRight(t *testing.T) {
	random, b := rand.New(rand.NewPCG(7, 8)), trialBoards()[0]
	for _, name := range ruleNames() {
		sample := ruleMakers[name](setter{random, b.grids[0]})
		if ruleType(sample).Name() != name {
			continue // not built in
		}
		for range 10 * *rounds {
			r := reflect.New(ruleType(sample))
			scramble(random, r.Elem())
			p := Puzzle{Clues: b.Clues, Rules: []Rule{r.Interface().(Rule), NegativeRatio{}}[:1+random.IntN(2)]}
			for _, g := range []Grid{nil, {{1}}, {{255, 0}, {}}, b.Clues, b.grids[0]} {
				_ = p.Rules[0].Check(p, g) // it must not panic
			}
			if _ = p.Rules[0].Constrain(new(Model)); p.Validate() == nil {
				agreeWithBruteForce(t, p, b.grids)
			}
		}
	}
}

func TestErrorsAreTheRootPackages(t *testing.T) {
	solved := Grid{{1, 2, 3, 4}, {3, 4, 1, 2}, {2, 1, 4, 3}, {4, 3, 2, 1}}
	but := func(g Grid, row, col int, d uint8) Grid {
		g = g.clone()
		g[row-1][col-1] = d
		return g
	}
	solveErr := func(p Puzzle) error {
		solution, err := Solve(t.Context(), p)
		if (solution != nil) != errors.Is(err, sudoku.ErrMultipleSolutions) {
			t.Errorf("got %v with %v", solution, err)
		}
		return err
	}
	empty, corner := Puzzle{Clues: NewGrid(4)}, but(NewGrid(4), 1, 1, 2)
	jigsaw := Grid{{1, 1, 1, 2}, {1, 3, 2, 2}, {3, 3, 2, 4}, {3, 4, 4, 4}}
	for _, test := range []struct {
		err, kind error
		message   string
	}{
		{Validate(empty, but(solved, 1, 1, 5)), sudoku.ErrRange, "r1c1: value is above 4"},
		{Validate(Puzzle{Clues: corner}, solved), sudoku.ErrClueChanged, "r1c1: clue was changed"},
		{Validate(empty, but(solved, 2, 2, 0)), sudoku.ErrIncomplete, "r2c2: cell is empty"},
		{Validate(empty, but(solved, 1, 4, 1)), sudoku.ErrNoSolution, "row 1 has 1 twice, at r1c1 and r1c4"},
		{Validate(Puzzle{Clues: empty.Clues, Regions: jigsaw}, solved), sudoku.ErrNoSolution, "region 1 has 3 twice, at r1c3 and r2c1"},
		{solveErr(Puzzle{Clues: but(corner, 2, 2, 2)}), sudoku.ErrNoSolution, "box 1 has 2 twice, at r1c1 and r2c2"},
		{solveErr(Puzzle{Clues: but(but(NewGrid(9), 1, 1, 2), 9, 1, 2)}), sudoku.ErrNoSolution, "column 1 has 2 twice, at r1c1 and r9c1"},
		{solveErr(Puzzle{Clues: corner, Rules: []Rule{Odd{}}}), sudoku.ErrNoSolution, "no solution"},
		{solveErr(Puzzle{Clues: corner, Rules: []Rule{Cage{Sum: 8, Cells: cellsAt(1, 1, 1, 2)}}}), sudoku.ErrNoSolution, "cage at r1c1 r1c2: no solution, as its digits cannot add up to 8"},
		{solveErr(empty), sudoku.ErrMultipleSolutions, "more than one solution"},
		{solveErr(Puzzle{Clues: NewGrid(9)}), sudoku.ErrMultipleSolutions, "more than one solution"},
	} {
		if !errors.Is(test.err, test.kind) || test.err.Error() != test.message {
			t.Errorf("got %v, want %s", test.err, test.message)
		}
	}
}

func TestBoxes(t *testing.T) {
	for size, width := range map[int]int{4: 2, 5: 5, 6: 3, 8: 4, 9: 3, 10: 5, 12: 4, 18: 6, 23: 23, 24: 6, 25: 5} {
		boxes, height := Boxes(size), size/width
		if boxes[height-1][width-1] != 1 || boxes[height][0] != uint8(1+height) || boxes[size-1][size-1] != uint8(size) {
			t.Errorf("size %d: %v, want boxes %d wide", size, boxes, width)
		}
	}
	if Boxes(3) != nil || NewGrid(26) != nil || Boxes(-1) != nil {
		t.Error("a size out of range has a grid")
	}
}

func TestConcurrentSolvesOfEverySize(t *testing.T) {
	var group sync.WaitGroup
	for size := minSize; size <= maxSize; size++ {
		p := Puzzle{Clues: NewGrid(size), Rules: []Rule{Cage{Sum: size + 2, Cells: cellsAt(1, 1, 1, 2, 1, 3)}}}
		for range 2 { // at once, for the race detector
			group.Add(1)
			go func() {
				defer group.Done()
				solution, err := Solve(t.Context(), p)
				if !errors.Is(err, sudoku.ErrMultipleSolutions) || Validate(p, solution) != nil || p.Clues[0][0] != 0 {
					t.Errorf("size %d: %v, %v", size, solution, err)
				}
			}()
		}
	}
	group.Wait()
}

// The boards of the brute-force tests are too small for the learner to forget a clause.
func TestLearnerCountsALongSearch(t *testing.T) {
	p := Puzzle{Clues: NewGrid(6), Rules: []Rule{
		LittleKiller{Sum: 20, At: cellAt(0, 0), Direction: DownRight},
		LittleKiller{Sum: 22, At: cellAt(7, 0), Direction: UpRight},
		LittleKiller{Sum: 17, At: cellAt(1, 0), Direction: DownRight},
		Skyscraper{Visible: 3, At: cellAt(7, 3)},
	}}
	copy(p.Clues[0], []uint8{1, 2})
	var counts []int
	for _, plan := range []engine.Plan{{Strengthen: 1e9}, {LearnerOnly: true}} {
		m, _ := newModel(t.Context(), p)
		got, _ := m.solver.Count(t.Context(), plan, engine.Tally{Limit: 1e9})
		counts = append(counts, got.Solutions)
	}
	if counts[0] != counts[1] || counts[0] < 100 {
		t.Errorf("the two searches count %v", counts)
	}
}

// endless returns puzzles with solutions too many to count or too hard to find.
func endless() map[string]Puzzle {
	random := rand.New(rand.NewPCG(9, 10))
	puzzles := map[string]Puzzle{"classic": {Clues: NewGrid(9)}, "empty": {Clues: NewGrid(25)}}
	puzzles["negative"] = Puzzle{Clues: NewGrid(25), Rules: []Rule{NonConsecutive{}, NegativeRatio{}, AntiKnight{}}}
	for name, size := range map[string]int{"Cage": 25, "Sandwich": 16, "XSum": 25, "Skyscraper": 25, "LittleKiller": 25, "Weights": 25, "Require": 16} {
		p, s := Puzzle{Clues: NewGrid(size)}, setter{random, patternGrid(random, size)}
		for len(p.Rules) < 2*size {
			if r := s.rule(p, name); r.Check(p, s.g) == nil {
				p.Rules = append(p.Rules, r)
			}
		}
		puzzles[name] = p
	}
	crowded, s := Puzzle{Clues: NewGrid(25)}, setter{random, patternGrid(random, 25)}
	for range maxRules {
		crowded.Rules = append(crowded.Rules, Whisper{Gap: 1, Cells: s.patch(3, 3)})
	}
	puzzles["crowded"] = crowded
	return puzzles
}

// A timedFuse notes the longest wait for a question.
type timedFuse struct {
	sudokutest.Fuse
	last    time.Time
	longest time.Duration
}

func (f *timedFuse) Err() error {
	f.longest, f.last = max(f.longest, time.Since(f.last)), time.Now()
	return f.Fuse.Err()
}

func TestContextEndsASearchAtAnyStage(t *testing.T) {
	for name, p := range endless() {
		for _, looks := range []int{0, 1, len(p.Rules) + 1, len(p.Rules) + 5, len(p.Rules) + 100} {
			if _, err := Count(&sudokutest.Fuse{Context: t.Context(), Left: looks}, p, 0); !errors.Is(err, context.Canceled) {
				t.Errorf("%s, after %d looks: %v", name, looks, err)
			}
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if solution, err := Solve(ctx, Puzzle{Clues: NewGrid(4)}); solution != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("Solve = %v, %v", solution, err)
	}
	if n, err := Count(&sudokutest.Fuse{Context: t.Context(), Left: 20}, Puzzle{Clues: NewGrid(6)}, 0); n == 0 || err == nil {
		t.Errorf("Count = %d, %v, want the solutions so far and an error", n, err)
	}
}

// BenchmarkLongestWait reports the longest that a search goes without asking its context.
func BenchmarkLongestWait(b *testing.B) {
	for name, p := range endless() {
		b.Run(name, func(b *testing.B) {
			var longest time.Duration
			for b.Loop() {
				f := &timedFuse{Fuse: sudokutest.Fuse{Context: b.Context(), Left: 1000 + len(p.Rules)}, last: time.Now()}
				if _, err := Count(f, p, 0); !errors.Is(err, f.Err()) {
					b.Fatal(err)
				}
				longest = max(longest, f.longest)
			}
			b.ReportMetric(longest.Seconds()*1000, "longest-ms")
		})
	}
}
