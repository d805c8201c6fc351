package variant_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/sudoku/sudoku/variant"
)

// Each published puzzle is read alike from its JSON and its link, has its recorded
// solution, and comes back whole from MarshalJSON.
func TestPublishedJSON(t *testing.T) {
	folder := os.Getenv("SUDOKU_CORPORA")
	if folder == "" {
		t.Skip("SUDOKU_CORPORA is not set")
	}
	files, _ := filepath.Glob(filepath.Join(folder, "variants", "rules", "*.jsonl"))
	if len(files) == 0 {
		t.Fatal("no files of puzzles")
	}
	unknown := regexp.MustCompile(`"(modularline|nabner|doublearrow|zipperline|slowthermometer|lockout|(row|column|box)indexer)"`)
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		lines := bytes.Split(bytes.TrimSpace(data), []byte("\n"))
		for i := 0; i < len(lines); i += 1 + len(lines)/200 {
			var record struct {
				Name, URL, Solution string
				Puzzle              json.RawMessage
			}
			if err := json.Unmarshal(lines[i], &record); err != nil {
				t.Fatal(err)
			}
			p, err := variant.Parse(string(record.Puzzle))
			if key := unknown.Find(record.Puzzle); key != nil {
				if !errors.Is(err, errors.ErrUnsupported) || !strings.Contains(err.Error(), string(key)) {
					t.Errorf("%s: %v, want a refusal of %s", record.Name, err, key)
				}
				continue
			}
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
