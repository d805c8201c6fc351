package variant_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/sudoku/sudoku/internal/sudokutest"
	"github.com/sudoku/sudoku/variant"
)

// Each published puzzle is read alike from its JSON and its link, has its recorded
// solution, and comes back whole from MarshalJSON.
func TestPublishedJSON(t *testing.T) {
	copyMark := regexp.MustCompile(`Constraint"|"fromRangskSolver"`)
	for _, set := range []string{"andoku", "hard", "iss-examples", "janko", "setters", "text-only-rules"} {
		lines := sudokutest.Lines(t, "variants/rules/"+set+".jsonl")
		for i := 0; i < len(lines); i += 1 + len(lines)/200 {
			var record struct {
				Name, URL, Solution string
				Puzzle              json.RawMessage
			}
			if err := json.Unmarshal([]byte(lines[i]), &record); err != nil {
				t.Fatal(err)
			}
			p, err := variant.Parse(string(record.Puzzle))
			if err != nil {
				t.Errorf("%s: %v", record.Name, err)
				continue
			}
			if linked, err := variant.Parse(record.URL); record.URL != "" && !reflect.DeepEqual(linked, p) {
				t.Errorf("%s: the link gives another puzzle, or %v", record.Name, err)
			}
			if solution, err := variant.Parse(record.Solution); err == nil {
				if err := variant.Validate(p, solution.Clues); err != nil {
					t.Errorf("%s: %v", record.Name, err)
				}
			}
			if copyMark.Match(p.Drawings) {
				t.Errorf("%s: a rule's copy is among the drawings %s", record.Name, p.Drawings)
			}
			if back := throughJSON(t, p); !reflect.DeepEqual(back, p) {
				t.Errorf("%s: came back as %+v", record.Name, back)
			}
		}
	}
}

func throughJSON(t *testing.T, p variant.Puzzle) (back variant.Puzzle) {
	t.Helper()
	text, err := json.Marshal(p)
	if err == nil {
		err = json.Unmarshal(text, &back)
	}
	if err != nil {
		t.Fatal(err)
	}
	return back
}

// A link from elsewhere is refused only for a rule or a board that this package lacks.
func TestOtherLinksAreReadOrUnsupported(t *testing.T) {
	read := 0
	for i, line := range sudokutest.Lines(t, "variants/rules/other-links.jsonl") {
		var record struct{ Kind, Text string }
		if err := json.Unmarshal([]byte(line), &record); err != nil {
			t.Fatal(err)
		}
		if record.Kind != "fpuz" {
			continue
		}
		r := variant.NewReader(strings.NewReader(record.Text))
		err := r.Next()
		if err == nil {
			read++
			_, err = r.Solution()
		}
		if err != nil && !errors.Is(err, errors.ErrUnsupported) {
			t.Errorf("line %d: %v", i+1, err)
		}
	}
	if read < 78 {
		t.Errorf("read %d links, want at least 78", read)
	}
}
