package kernel

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/sudoku/sudoku/internal/sudokutest"
)

func TestMain(m *testing.M) { sudokutest.Main(m) }

var engineNames = [...]string{portable: "portable", avx2: "AVX2", avx512: "AVX-512", neon: "NEON"}

func (e engine) String() string { return engineNames[e] }

// engines are those that this processor and build can run. Each test goes through them all.
var engines = map[engine][]engine{
	portable: {portable},
	avx2:     {portable, avx2},
	avx512:   {portable, avx2, avx512},
	neon:     {portable, neon},
}[fastest]

// eachEngine runs a subtest for every engine, so that the log names any that is skipped.
func eachEngine(t *testing.T, test func(*testing.T, engine)) {
	for e := range engine(len(engineNames)) {
		t.Run(e.String(), func(t *testing.T) {
			if !slices.Contains(engines, e) {
				t.Skipf("this processor or build cannot run the %v engine", e)
			}
			test(t, e)
		})
	}
}

type solver func(g *Grid, b ban, limit int, first *Grid) (solutions int, finished bool)

// solvers are the searches that count to one or two.
var solvers = func() map[string]solver {
	all := map[string]solver{"learner": func(g *Grid, b ban, limit int, first *Grid) (int, bool) {
		board := candidatesOf(g)
		board[b.cell] &^= b.digits
		r, err := learn(context.Background(), &board, limit, first)
		return r.Solutions, err == nil
	}}
	for _, e := range engines {
		all[e.String()] = func(g *Grid, b ban, limit int, first *Grid) (int, bool) {
			r := e.attempt(g, b, limit, first)
			return r.solutions, r.finished(limit)
		}
		all[e.String()+" and learner"] = func(g *Grid, b ban, limit int, first *Grid) (int, bool) {
			r, err := e.solve(context.Background(), g, b, limit, first)
			return r.Solutions, err == nil
		}
	}
	return all
}()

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
	t.Parallel()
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

// The vector searches come from one description, and must make the same guesses. No processor
// runs them all, so each is held to a digest of the boards that the AVX2 search leaves.
func TestVectorSearchesMakeTheSameGuesses(t *testing.T) {
	t.Parallel()
	const want = "0254d6d5eab097c4"
	eachEngine(t, func(t *testing.T, e engine) {
		if e == portable {
			t.Skip("the portable engine has its own order")
		}
		digest, random := sha256.New(), rand.New(rand.NewPCG(1, 1))
		for i, g := range hardPuzzles(500, random) {
			// From proper puzzles, and wrong ones, to nearly empty grids, whose cells have many candidates.
			g[random.IntN(9)][random.IntN(9)] = uint8(random.IntN(2))
			for _, cell := range random.Perm(81)[:max(i-420, i%3)] {
				g[cell/9][cell%9] = 0
			}
			var first Grid
			r := e.attempt(&g, ban{uint16(random.IntN(81)), uint16(i % 2 * random.IntN(allDigits))}, 2+i%5, &first)
			fmt.Fprintln(digest, r, first)

			board := candidatesOf(&g)
			s := e.newStack(&board)
			for level := range s.search(1, 1, &first).depth {
				fmt.Fprintln(digest, s.candidates(level))
			}
		}
		if got := fmt.Sprintf("%x", digest.Sum(nil)[:8]); got != want {
			t.Errorf("the digest is %s, want %s", got, want)
		}
	})
}

// Go cannot preempt assembly, so a search must come back by itself.
func TestSearchesReturnWhenOutOfPatience(t *testing.T) {
	t.Parallel()
	eachEngine(t, func(t *testing.T, e engine) {
		var empty, first Grid
		board := candidatesOf(&empty)
		for _, r := range []run{e.attempt(&empty, ban{}, math.MaxInt, &first), e.attemptWithin(&board, math.MaxInt, &first)} {
			if r.guesses != patience || r.depth == 0 {
				t.Errorf("the empty grid gave %+v, want %d guesses and boards left", r, patience)
			}
		}
	})
}

func TestSolversOnHardPuzzles(t *testing.T) {
	t.Parallel()
	for _, g := range sudokutest.Puzzles(t, "hardest-1106")[:60] {
		checkSolvers(t, g, 1)
	}
}

func TestBan(t *testing.T) {
	t.Parallel()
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
	t.Parallel()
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
		for _, e := range engines {
			got := drain(t, e.newStack(&start), most)
			if len(slices.Compact(got)) != len(want) || len(want) < most && !slices.Equal(got, want) {
				t.Fatalf("%s lists %d solutions of %s, want %d", e, len(got), sudokutest.Line(g), len(want))
			}
			if got, err := e.countMany(context.Background(), &start, most); got != len(want) || err != nil {
				t.Fatalf("%s counts %d solutions of %s, %v; want %d", e, got, sudokutest.Line(g), err, len(want))
			}
		}
		if got, err := Count(context.Background(), &g, most); got != len(want) || err != nil {
			t.Fatalf("Count = %d, %v, want %d", got, err, len(want))
		}
	})
}

// The learner may be handed any board from an engine's stack.
func TestStacksSplitTheSolutions(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		g, _ := sudokutest.Proper(t)
		for _, i := range sudokutest.Rand(t).Perm(81)[:3] {
			g[i/9][i%9] = 0
		}
		start := candidatesOf(&g)
		for _, e := range engines {
			var first, other Grid
			s := e.newStack(&start)
			for depth := s.search(1, 1, &first).depth; depth > 0; depth-- {
				board := s.candidates(depth - 1)
				r, _ := learn(context.Background(), &board, 1, &other)
				if r.Solutions > 0 && (other == first || !solves(g, other)) {
					t.Fatalf("%s: board %d has the solution %s", e, depth, sudokutest.Line(other))
				}
				if r.Solutions > 0 {
					first = Grid{}
				}
			}
			if several := len(sudokutest.Oracle(g, 2)) == 2; several != (first == Grid{}) {
				t.Fatalf("%s: the stack has further solutions: %t, want %t", e, !several, several)
			}
		}
	})
}

func TestLearnerStopsWithItsContext(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	g := sudokutest.FromLine("....352......2.35..........3.4.7....2.9....6.56......2.............61............")
	board := candidatesOf(&g)
	if _, err := learn(ctx, &board, 2, new(Grid)); !errors.Is(err, context.Canceled) {
		t.Errorf("learn gave %v", err)
	}
}

func TestLargeCounts(t *testing.T) {
	t.Parallel()
	// One band and one stack are filled. The oracle gives the count.
	g := sudokutest.FromLine("123456789456789123789123456214......365......897......531......648......972......")
	few := len(sudokutest.Oracle(g, math.MaxInt))
	eachEngine(t, func(t *testing.T, e engine) {
		board, open := candidatesOf(&g), candidatesOf(new(Grid))
		for _, limit := range []int{3, few - 1, few, few + 1, math.MaxInt} {
			if got, err := e.countMany(t.Context(), &board, limit); got != min(few, limit) || err != nil {
				t.Errorf("limit %d: %d, %v; want %d", limit, got, err, min(few, limit))
			}
		}
		if got, err := e.countMany(t.Context(), &open, 50_000); got != 50_000 || err != nil {
			t.Errorf("the empty grid: %d, %v", got, err)
		}
		if got, err := e.countMany(&sudokutest.Fuse{Context: t.Context(), Left: 20}, &open, math.MaxInt); got == 0 || !errors.Is(err, context.Canceled) {
			t.Errorf("the empty grid, cancelled: %d, %v", got, err)
		}
		for _, line := range sudokutest.SlowGrids(t) {
			g := sudokutest.FromLine(line)
			board = candidatesOf(&g)
			if got, err := e.countMany(t.Context(), &board, 2); got != int(line[82]-'0') || err != nil {
				t.Errorf("%s: %d, %v", line, got, err)
			}
		}
	})
}

func TestInRange(t *testing.T) {
	t.Parallel()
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

// BenchmarkEngines compares the engines that this processor runs, in ns for each puzzle.
// They take short turns on the same puzzles, so that a drift in speed affects all alike.
func BenchmarkEngines(b *testing.B) {
	const turn = 100 // puzzles
	for _, set := range slices.Concat(sudokutest.OwnSets, sudokutest.PublicSets) {
		b.Run("set="+set, func(b *testing.B) {
			puzzles, spent := sudokutest.Draw[Grid](b, set), map[engine]time.Duration{}
			for next := 0; b.Loop(); next += turn {
				for _, e := range engines {
					var solution Grid
					start := time.Now()
					for i := range turn {
						if r, err := e.solve(b.Context(), &puzzles[(next+i)%len(puzzles)], ban{}, 2, &solution); r.Solutions == 0 || err != nil {
							b.Fatalf("%v: %+v, %v", e, r, err)
						}
					}
					spent[e] += time.Since(start)
				}
			}
			b.ReportMetric(0, "ns/op") // which hides it
			for _, e := range engines {
				b.ReportMetric(float64(spent[e])/float64(b.N*turn), e.String()+"-ns")
			}
			b.ReportMetric(float64(spent[portable])/float64(spent[fastest]), "speedup")
		})
	}
}
