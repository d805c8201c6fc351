package variant_test

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/internal/sudokutest"
	"github.com/sudoku/sudoku/variant"
)

// A recorded is a published puzzle with what is known of its answer.
type recorded struct {
	name      string
	line      int // from 0
	puzzle    variant.Puzzle
	solutions int // 2 for several, -1 if unknown
	solution  variant.Grid
	peerMS    float64 // Interactive Sudoku Solver's time; +Inf if it gave up
}

// gridOf reads digits that are side by side, or numbers with commas between them.
func gridOf(text string) variant.Grid {
	fields := strings.Split(text, ",")
	if len(fields) == 1 {
		fields = strings.Split(text, "")
	}
	g := variant.NewGrid(int(math.Sqrt(float64(len(fields)))))
	for i := range len(g) * len(g) {
		d, _ := strconv.Atoi(fields[i])
		g[i/len(g)][i%len(g)] = uint8(d)
	}
	return g
}

// loadSet returns a set of the corpora: one of plain grids if its name starts with a size.
func loadSet(tb testing.TB, set string) (records []recorded) {
	tb.Helper()
	if set[0] <= '9' {
		answers := sudokutest.Lines(tb, "variants/sizes/"+set+".answers.tsv")
		for i, line := range sudokutest.Lines(tb, "variants/sizes/"+set+".csv") {
			count, solution, _ := strings.Cut(answers[i], "\t")
			records = append(records, recorded{fmt.Sprint("line ", i+1), i, variant.Puzzle{Clues: gridOf(line)}, int(count[0] - '0'), gridOf(solution), 0})
		}
		return records
	}
	for i, line := range sudokutest.Lines(tb, "variants/rules/"+set+".jsonl") {
		r := struct {
			Name, Solution string
			Puzzle         json.RawMessage
			Solutions      int
			AtLeast        int     `json:"solutions_min"`
			PeerMS         float64 `json:"iss_ms"`
		}{Solutions: -1, PeerMS: math.Inf(1)}
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			tb.Fatal(err)
		}
		p, err := variant.Parse(string(r.Puzzle))
		if err != nil {
			tb.Fatalf("%s: %v", r.Name, err)
		}
		if r.AtLeast > 1 {
			r.Solutions = 2
		}
		if set == "setters" && r.Solutions < 0 && r.Solution != "" {
			r.Solutions, r.PeerMS = 1, 0 // The peer lacks one of its rules, but the setter gave the answer.
		}
		records = append(records, recorded{r.Name, i, p, r.Solutions, gridOf(r.Solution), r.PeerMS})
	}
	return records
}

var (
	peerLimit = flag.Float64("peer-ms", 20, "solve the published variants that took the peer at most this long")
	slowGrids = flag.Bool("slow-grids", false, "solve the large grids that take seconds or minutes too")
)

var (
	ruleSets  = []string{"setters", "janko", "andoku", "iss-examples", "text-only-rules", "hard"}
	quickSets = []string{"4-sgt", "4-vu", "6-sgt", "12-sgt", "16-sgt", "16-vu", "16-janko", "16-lloyd45", "16-top44", "16-forum", "25-sgt", "25-forum"}
)

func TestPublishedAnswers(t *testing.T) {
	sets := slices.Concat(ruleSets, quickSets)
	if *slowGrids {
		sets = append(sets, "25-lloyd45", "25-gecode")
	}
	for _, set := range sets {
		t.Run(set, func(t *testing.T) {
			for _, r := range loadSet(t, set) {
				if r.peerMS > *peerLimit || r.solutions < 0 {
					continue
				}
				checkAnswer(t, r)
				if flipped, ok := transposed(r.puzzle); ok {
					r.name, r.puzzle, r.solution = r.name+", transposed", flipped, transposedGrid(r.solution)
					checkAnswer(t, r)
				}
			}
		})
	}
}

func checkAnswer(t *testing.T, r recorded) {
	t.Helper()
	solution, err := variant.Solve(t.Context(), r.puzzle)
	if want := []error{sudoku.ErrNoSolution, nil, sudoku.ErrMultipleSolutions}[min(r.solutions, 2)]; !errors.Is(err, want) {
		t.Errorf("%s: %v, want %v", r.name, err, want)
		return
	}
	if r.solutions == 1 && r.solution != nil && !reflect.DeepEqual(solution, r.solution) {
		t.Errorf("%s: got %v, want %v", r.name, solution, r.solution)
	}
	if err := variant.Validate(r.puzzle, solution); r.solutions > 0 && err != nil {
		t.Errorf("%s: %v", r.name, err)
	}
}

func transposedGrid(g variant.Grid) variant.Grid {
	flipped := variant.NewGrid(len(g))
	for row := range g {
		for col, d := range g[row] {
			flipped[col][row] = d
		}
	}
	return flipped
}

// transposed swaps p's rows and columns. That changes the order of a region's cells,
// and so does not keep a box indexer, or the disjoint groups of a jigsaw.
func transposed(p variant.Puzzle) (flipped variant.Puzzle, ok bool) {
	regions := p.Regions
	if regions == nil {
		regions = variant.Boxes(len(p.Clues))
	} else if slices.Contains(p.Rules, variant.Rule(variant.DisjointGroups{})) {
		return flipped, false
	}
	flipped = variant.Puzzle{Clues: transposedGrid(p.Clues), Regions: transposedGrid(regions)}
	for _, r := range p.Rules {
		if indexer, ok := r.(variant.Indexer); ok && indexer.Kind == sudoku.Box {
			return flipped, false
		}
		rule := reflect.New(reflect.TypeOf(r)).Elem()
		rule.Set(reflect.ValueOf(r))
		transposeValue(rule)
		flipped.Rules = append(flipped.Rules, rule.Interface().(variant.Rule))
	}
	return flipped, true
}

func transposeValue(v reflect.Value) {
	if !v.CanSet() {
		return
	}
	switch field := v.Addr().Interface().(type) {
	case *sudoku.Cell:
		field.Row, field.Col = field.Col, field.Row
	case *variant.Direction:
		if *field == variant.UpRight || *field == variant.DownLeft {
			*field = variant.UpRight + variant.DownLeft - *field
		}
	case *sudoku.UnitKind:
		*field = map[sudoku.UnitKind]sudoku.UnitKind{sudoku.Row: sudoku.Column, sudoku.Column: sudoku.Row}[*field]
	case *[]sudoku.Cell:
		*field = slices.Clone(*field)
	}
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			transposeValue(v.Field(i))
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			transposeValue(v.Index(i))
		}
	default:
	}
}

// BenchmarkPublished proves each puzzle of a set unique, and reports the median,
// greatest and total of their times.
func BenchmarkPublished(b *testing.B) {
	for _, set := range []string{"setters", "janko", "hard", "16-janko", "16-top44", "25-gecode"} {
		b.Run(set, func(b *testing.B) {
			records := slices.DeleteFunc(loadSet(b, set), func(r recorded) bool { return math.IsInf(r.peerMS, 1) })
			times := slices.Repeat([]float64{math.Inf(1)}, len(records))
			for b.Loop() {
				for i, r := range records {
					start := time.Now()
					if _, err := variant.Count(b.Context(), r.puzzle, 2); err != nil {
						b.Fatal(err)
					}
					times[i] = min(times[i], time.Since(start).Seconds()*1000)
				}
			}
			total := 0.0
			for _, ms := range times {
				total += ms
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2], "median-ms")
			b.ReportMetric(times[len(times)-1], "worst-ms")
			b.ReportMetric(total, "total-ms")
		})
	}
}
