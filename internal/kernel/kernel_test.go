package kernel

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sudoku/sudoku/internal/sudokutest"
)

func TestMain(m *testing.M) { sudokutest.Main(m) }

// stacks lets one test run cover both engines: the first is AVX2 where there is AVX2.
var stacks = map[string]func(*candidates) stack{"native": newStack, "portable": newPortableStack}

// solvers are the searches that count to one or two.
var solvers = map[string]func(g *Grid, b ban, limit int, first *Grid) (solutions int, finished bool){
	"native":   finishes(attempt),
	"portable": finishes(attemptPortable),
	"learner": func(g *Grid, b ban, limit int, first *Grid) (int, bool) {
		board := candidatesOf(g)
		board[b.cell] &^= b.digits
		r, err := learn(context.Background(), &board, limit, first)
		return r.Solutions, err == nil
	},
	"together": func(g *Grid, b ban, limit int, first *Grid) (int, bool) {
		r, err := solve(context.Background(), g, b, limit, first)
		return r.Solutions, err == nil
	},
}

func finishes(engine func(*Grid, ban, int, *Grid) run) func(*Grid, ban, int, *Grid) (int, bool) {
	return func(g *Grid, b ban, limit int, first *Grid) (int, bool) {
		r := engine(g, b, limit, first)
		return r.solutions, r.finished(limit)
	}
}

func solves(puzzle, solution Grid) bool {
	for i := range 81 {
		if d, clue := solution[i/9][i%9], puzzle[i/9][i%9]; d == 0 || clue != 0 && clue != d {
			return false
		}
	}
	return len(sudokutest.Oracle(solution, 1)) == 1
}

func checkSolvers(t rapid.TB, g Grid, solutions int) {
	t.Helper()
	for name, solver := range solvers {
		for limit := 1; limit <= 2; limit++ {
			var first Grid
			got, finished := solver(&g, ban{}, limit, &first)
			if finished && got != min(solutions, limit) || got > 0 && !solves(g, first) {
				t.Fatalf("%s on %s, limit %d: %d solutions, first %s; want %d",
					name, sudokutest.Line(g), limit, got, sudokutest.Line(first), solutions)
			}
		}
	}
}

func TestSolversAgreeWithOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := sudokutest.Any(t)
		solutions := len(sudokutest.Oracle(g, 2))
		checkSolvers(t, g, solutions)
		checkSolvers(t, sudokutest.Shuffle(g, sudokutest.Rand(t)), solutions)
	})
}

func FuzzSolversAgreeWithOracle(f *testing.F) {
	f.Add([]byte("...9....2..3..4.........5.4..6.538..2.16........1......94.1...6.3...24.......6.3."))
	f.Add([]byte("...9....2..3..4.........5.4..6.538..2.16........1......94.1...6.3...24..........."))
	f.Add([]byte("12345678.........9"))
	f.Fuzz(func(t *testing.T, text []byte) {
		g := sudokutest.FromLine(string(text) + sudokutest.Line(Grid{}))
		checkSolvers(t, g, len(sudokutest.Oracle(g, 2)))
	})
}

func TestSolversOnHardPuzzles(t *testing.T) {
	for _, g := range sudokutest.Puzzles(t, "hardest-1106")[:60] {
		checkSolvers(t, g, 1)
	}
}

func TestBan(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, solution := sudokutest.Proper(t)
		cell := rapid.IntRange(0, 80).Draw(t, "cell")
		g[cell/9][cell%9] = 0
		digit, want := solution[cell/9][cell%9], len(sudokutest.Oracle(g, 2))-1
		for name, solver := range solvers {
			var other Grid
			got, _ := solver(&g, ban{uint16(cell), 1 << (digit - 1)}, 1, &other)
			if got != want || got > 0 && (!solves(g, other) || other[cell/9][cell%9] == digit) {
				t.Fatalf("%s: %d solutions, %s; want %d", name, got, sudokutest.Line(other), want)
			}
		}
	})
}

// drain returns up to most solutions, in a fixed order.
func drain(t rapid.TB, s stack, most int) (lines []string) {
	for e := (enumeration{stack: s, depth: 1}); e.depth > 0 && len(lines) < most; {
		found, err := e.advance(context.Background(), 1)
		if err != nil {
			t.Fatal(err)
		}
		if found > 0 {
			lines = append(lines, sudokutest.Line(e.solution))
		}
	}
	slices.Sort(lines)
	return lines
}

func TestEnginesListEverySolutionOnce(t *testing.T) {
	const most = 300
	rapid.Check(t, func(t *rapid.T) {
		g, _ := sudokutest.Proper(t)
		for _, i := range sudokutest.Rand(t).Perm(81)[:6] {
			g[i/9][i%9] = 0
		}
		var want []string
		for _, solution := range sudokutest.Oracle(g, most) {
			want = append(want, sudokutest.Line(solution))
		}
		slices.Sort(want)
		start := candidatesOf(&g)
		for name, newStack := range stacks {
			got := drain(t, newStack(&start), most)
			if len(slices.Compact(got)) != len(want) || len(want) < most && !slices.Equal(got, want) {
				t.Fatalf("%s lists %d solutions of %s, want %d", name, len(got), sudokutest.Line(g), len(want))
			}
		}
		if got, err := Count(context.Background(), &g, most); got != len(want) || err != nil {
			t.Fatalf("Count = %d, %v, want %d", got, err, len(want))
		}
	})
}

// The learner may be handed any board from an engine's stack.
func TestStacksSplitTheSolutions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, _ := sudokutest.Proper(t)
		for _, i := range sudokutest.Rand(t).Perm(81)[:3] {
			g[i/9][i%9] = 0
		}
		start := candidatesOf(&g)
		for name, newStack := range stacks {
			var first, other Grid
			s := newStack(&start)
			for depth := s.search(1, 1, &first).depth; depth > 0; depth-- {
				board := s.candidates(depth - 1)
				r, _ := learn(context.Background(), &board, 1, &other)
				if r.Solutions > 0 && (other == first || !solves(g, other)) {
					t.Fatalf("%s: board %d has the solution %s", name, depth, sudokutest.Line(other))
				}
				if r.Solutions > 0 {
					first = Grid{}
				}
			}
			if several := len(sudokutest.Oracle(g, 2)) == 2; several != (first == Grid{}) {
				t.Fatalf("%s: the stack has further solutions: %t, want %t", name, !several, several)
			}
		}
	})
}

func TestLearnerStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	g := sudokutest.FromLine("....352......2.35..........3.4.7....2.9....6.56......2.............61............")
	board := candidatesOf(&g)
	if _, err := learn(ctx, &board, 2, new(Grid)); !errors.Is(err, context.Canceled) {
		t.Errorf("learn gave %v", err)
	}
}

func TestInRange(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for cell := range 81 {
		for value := range 256 {
			var g Grid
			for i := range 81 {
				g[i/9][i%9] = uint8(random.IntN(10))
			}
			if g[cell/9][cell%9] = uint8(value); InRange(&g) != (value <= 9) {
				t.Fatalf("InRange is %t with %d in cell %d", value > 9, value, cell)
			}
		}
	}
}
