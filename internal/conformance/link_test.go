package conformance

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// unwanted matches the symbols of the techniques, of what rests on them, and of the tables of character widths.
var unwanted = regexp.MustCompile(`(github\.com/sudoku/sudoku/internal/(technique|chain|ladder|planner)|golang\.org/x/text/width)\.[\w(*).]+`)

// unwantedIn builds a program from testdata, and returns those of its symbols that are unwanted.
func unwantedIn(t *testing.T, program string) []string {
	t.Helper()
	if err := exec.Command("go", "version").Run(); err != nil {
		t.Skipf("the go tool cannot be run: %v", err)
	}
	path := filepath.Join(t.TempDir(), program)
	build := exec.CommandContext(t.Context(), "go", "build", "-buildvcs=false", "-ldflags=-w", "-o", path, "./testdata/"+program)
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	binary, err := os.ReadFile(path) // Its table of symbols has their names as plain text.
	if err != nil {
		t.Fatal(err)
	}
	return unwanted.FindAllString(string(binary), -1)
}

// The usual causes of a failure are a package-level variable whose initialiser calls a function,
// and a call from Solve's own path that should come with an Option. To see what keeps a symbol:
//
//	go build -ldflags=-dumpdep ./testdata/plain
func TestAPlainProgramLinksNoTechnique(t *testing.T) {
	t.Parallel()
	if symbols := unwantedIn(t, "plain"); len(symbols) > 0 {
		t.Errorf("it links %d symbols, such as %q", len(symbols), symbols[:min(len(symbols), 20)])
	}
}

// This shows that the test above looks for the right names.
func TestAProgramThatHintsLinksTheTechniques(t *testing.T) {
	t.Parallel()
	symbols := unwantedIn(t, "hinting")
	for _, name := range []string{"/technique.", "/chain.", "/ladder.", "/planner.", "/width."} {
		if !slices.ContainsFunc(symbols, func(symbol string) bool { return strings.Contains(symbol, name) }) {
			t.Errorf("no symbol has %q", name)
		}
	}
}
