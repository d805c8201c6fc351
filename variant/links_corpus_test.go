package variant_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sudoku/sudoku/internal/sudokutest"
	"github.com/sudoku/sudoku/variant"
)

// A published SudokuMaker link is refused if it has what the package lacks. Any other has
// its recorded number of solutions, and the one that it stores is among them.
func TestPublishedSudokuMakerLinks(t *testing.T) {
	t.Parallel()
	isLacking := func(name string) bool {
		return !slices.Contains([]string{"indexer", "slow thermo", "modular line", "double arrow"}, name)
	}
	for i, line := range sudokutest.Lines(t, "variants/rules/sudokumaker.jsonl") {
		var record struct {
			URL, Count string
			Lacks      []string
			Stored     []uint8 `json:"stored_solution"`
		}
		if err := json.Unmarshal([]byte(line), &record); err != nil {
			t.Fatal(err)
		}
		r := variant.NewReader(strings.NewReader(record.URL))
		p, err := r.Read()
		if lacks := slices.ContainsFunc(record.Lacks, isLacking); lacks || err != nil {
			if !lacks || !errors.Is(err, errors.ErrUnsupported) {
				t.Errorf("line %d, which lacks %q: %v", i+1, record.Lacks, err)
			}
			continue
		}
		solution, err := r.Solution()
		if solution != nil {
			err = variant.Validate(p, solution)
		}
		if err != nil || !slices.Equal(slices.Concat(solution...), record.Stored) {
			t.Errorf("line %d: the solution is %v, %v", i+1, solution, err)
		}
		if record.Count != "" {
			if n, err := variant.Count(t.Context(), p, 2); err != nil || n != int(record.Count[0]-'0') {
				t.Errorf("line %d: %d solutions, %v, want %s", i+1, n, err, record.Count)
			}
		}
		if link, err := variant.URL(p); err != nil || !reflect.DeepEqual(mustParse(t, link), p) {
			t.Errorf("line %d: its own link gives another puzzle, or %v", i+1, err)
		}
	}
}

func TestPublishedOtherLinks(t *testing.T) {
	t.Parallel()
	for i, line := range sudokutest.Lines(t, "variants/rules/other-links.jsonl") {
		var record struct{ Kind, Text string }
		if err := json.Unmarshal([]byte(line), &record); err != nil {
			t.Fatal(err)
		}
		p, err := variant.Parse(record.Text)
		var ok bool
		switch record.Kind {
		case "jsudoku":
			n, _ := variant.Count(t.Context(), p, 1)
			ok = n == 1 && len(p.Rules) > 0
		case "fpuz": // Some have regions of other sizes, or clues that lie around the grid.
			ok = err == nil || errors.Is(err, errors.ErrUnsupported) && strings.Contains(err.Error(), "such a board")
		default:
			ok = errors.Is(err, errors.ErrUnsupported) && strings.Contains(strings.ToLower(err.Error()), record.Kind)
		}
		if !ok {
			t.Errorf("line %d, of the kind %s: %v", i+1, record.Kind, err)
		}
	}
}
