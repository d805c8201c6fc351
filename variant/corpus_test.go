package variant_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/sudoku/sudoku/internal/sudokutest"
	"github.com/sudoku/sudoku/variant"
)

// A recorded is a published puzzle with what is known of its answer.
type recorded struct {
	name      string
	line      int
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
		if errors.Is(err, errors.ErrUnsupported) {
			continue
		}
		if err != nil {
			tb.Fatalf("%s: %v", r.Name, err)
		}
		if r.AtLeast > 1 {
			r.Solutions = 2
		}
		records = append(records, recorded{r.Name, i, p, r.Solutions, gridOf(r.Solution), r.PeerMS})
	}
	return records
}
