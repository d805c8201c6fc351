package scan

import (
	"errors"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/sudoku/sudoku/internal/sudokutest"
)

// An endless source repeats its text, and fails once it has given the allowance.
type endless struct {
	text            string
	read, allowance int
}

var errTooFar = errors.New("read too far")

func (e *endless) Read(p []byte) (int, error) {
	if e.read >= e.allowance {
		return 0, errTooFar
	}
	n := copy(p, e.text[e.read%len(e.text):])
	e.read += n
	return n, nil
}

func repeating(head, unit string, allowance int) io.Reader {
	return io.MultiReader(strings.NewReader(head), &endless{text: strings.Repeat(unit, 1+4096/len(unit)), allowance: allowance})
}

func TestLimitsAreEnforcedAtOnce(t *testing.T) {
	for _, test := range []struct{ head, unit, want string }{
		{"", "1", "longer than 1 MiB"},
		{"#", ",", "longer than 1 MiB"},
		{"\xff\xfe", "1\x00", "longer than 1 MiB"},
		{"[[\n", "0,\n", "longer than 1 MiB"},
		{"[[\n", "     \n", "longer than 1 MiB"},
		{a + ",\"\n", "more words\n", "the quote is not closed"},
		{"", "[\n", "nested deeper"},
		{"", "{\"a\":\n", "nested deeper"},
		{"", "1,2\n", "2 cells"},
	} {
		r, err := New(repeating(test.head, test.unit, 3*maxRecord)).Next()
		if err != nil || r.Fault == nil || !strings.Contains(r.Fault.Cause, test.want) {
			t.Errorf("%q, then %q without end: %+v, %v, want %q", test.head, test.unit, r, err, test.want)
		}
	}
}

func TestAroundTheLimits(t *testing.T) {
	longest := a + " " + strings.Repeat("z", maxRecord-82)
	list := nested("A", "0") + ",\n"
	check(t, []form{
		{"the longest line", longest + "\r\n" + b, "A | B"},
		{"one more", longest + "z\r\n" + b + "\nbad", "1: the line is longer | B | 3: "},
		{"far more", a + "\n" + strings.Repeat("1", 3*maxRecord) + "\r\n" + b + "\nbad", "A | 2: the line is longer | B | 4: "},
		{"a list of grids is not one record", "[" + strings.Repeat(list, 5000) + "]", "A" + strings.Repeat(" | A", 4999)},
	})
}

func TestMemoryIsFlat(t *testing.T) {
	for _, unit := range []string{a + "\n", zeros("A"), commas, "\n", "1,,,,,,,,\n\n", "Title,,,,,,,,\n", names("c%d", 1, 9) + strings.Repeat(" ", 100) + "\n", nested("A", "0") + "\n"} {
		scanner := New(repeating("", unit, min(20000*len(unit)/strings.Count(unit, "\n"), 3<<20)))
		var before, after runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&before)
		for _, err := scanner.Next(); err == nil; {
			_, err = scanner.Next()
		}
		runtime.GC()
		runtime.ReadMemStats(&after)
		if held := int64(after.HeapAlloc) - int64(before.HeapAlloc); held > 5<<20 || len(scanner.sheet.rows) > 2*lookAhead {
			t.Errorf("%q repeated: %d bytes and %d rows are held", unit, held, len(scanner.sheet.rows))
		}
	}
}

func TestBlocksBeyondTheLookAhead(t *testing.T) {
	const pairs = lookAhead/18 + 60
	header := "1,2,3,4,5,6,7,8,9\n"
	for name, text := range map[string]string{
		"touching":           strings.Repeat(zeros("A")+zeros("B"), pairs),
		"under a header":     header + strings.Repeat(empties("A")+empties("B"), pairs),
		"each with a header": strings.Repeat(header+zeros("A")+header+zeros("B"), pairs),
		"with separators":    strings.Repeat(empties("A")+commas+empties("B")+commas, pairs),
		"with padded titles": strings.Repeat("Easy"+commas+empties("A")+"Hard"+commas+empties("B"), pairs),
		"in bands":           "Title" + commas + between(3, "", strings.Repeat(zeros("A")+zeros("B"), pairs)),
		"in bands, headed":   header + "\n" + between(3, "", strings.Repeat(zeros("A")+zeros("B"), pairs)),
		"padded above":       commas + commas + strings.Repeat(zeros("A")+zeros("B"), pairs),
		"with worded labels": strings.Repeat(each("A", ",", "", "Row %[3]d,%[1]s")+each("B", ",", "", "Row %[3]d,%[1]s"), pairs),
	} {
		if got := results(t, strings.NewReader(text)); !slices.Equal(got, slices.Repeat([]string{"A", "B"}, pairs)) {
			t.Errorf("%s: %d results, want %d: %.200q", name, len(got), 2*pairs, slices.DeleteFunc(got, func(r string) bool { return len(r) == 1 }))
		}
	}
}

func TestRowsOutOfStepAreRefused(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var grids, rows []string
	for range 1500 {
		line := sudokutest.Line(sudokutest.Shuffle(sudokutest.FromLine(a), random))
		grids = append(grids, line)
		for row := range slices.Chunk(strings.Split(line, ""), 9) {
			rows = append(rows, strings.Join(row, ",")+"\n")
		}
	}
	for _, lost := range []int{20, 8990, 9400, 13000} {
		faults := 0
		for _, got := range results(t, strings.NewReader(join(rows[:lost])+join(rows[lost+1:]))) {
			if strings.Contains(got, ":") {
				faults++
			} else if !slices.Contains(grids, got) {
				t.Fatalf("without row %d: read %s", lost, got)
			}
		}
		if faults == 0 {
			t.Errorf("without row %d: no fault", lost)
		}
	}
}

func TestAListStreamsFromOneLine(t *testing.T) {
	for _, unit := range []string{nested("A", "0") + ", ", `{"name": "é, [", "puzzle": "` + a + `", "solution": "` + s + `"},`} {
		scanner, n := New(repeating("[", unit, 3*maxRecord)), 0
		for r, err := scanner.Next(); err == nil; r, err = scanner.Next() {
			if n++; r.Fault != nil || r.Grid != sudokutest.FromLine(a) || cap(scanner.lines.buffer) > 4*maxRecord {
				t.Fatalf("record %d is %+v, with a buffer of %d", n, r, cap(scanner.lines.buffer))
			}
		}
		if n*len(unit) < 3*maxRecord/2 {
			t.Errorf("only %d records of %q", n, unit)
		}
	}
	check(t, []form{{"to its end", "[" + strings.Repeat(`"`+a+`",`, 13000) + `"` + b + `"]` + "\nbad" + a, strings.Repeat("A | ", 13000) + "B | 2: "}})
}

// A slow source must not have to send more before it gets its answer.
func TestRecordsComePromptly(t *testing.T) {
	for _, text := range []string{
		a + "\n", a + "\r", zeros("A") + "\n", empties("T") + "\n", nested("A", "0") + "\n", "[" + nested("A", "0") + ",\n",
		between(3, "---+---+---", grid("A", "", ".")) + "\n", zeros("A") + "Grid 2\n", wide("\ufeff"+a+"\n", false),
	} {
		if r, err := New(repeating(text, " ", 0)).Next(); err != nil || r.Fault != nil {
			t.Errorf("%q gives %+v, %v", text, r, err)
		}
	}
}

type silent struct{}

func (silent) Read([]byte) (int, error) { return 0, nil }

func TestSourceThatGivesNothing(t *testing.T) {
	if _, err := New(io.MultiReader(strings.NewReader(a), silent{})).Next(); !errors.Is(err, io.ErrNoProgress) {
		t.Errorf("got %v, want io.ErrNoProgress", err)
	}
}

func TestReadPlainTakesOnlyDigitsAndDots(t *testing.T) {
	for at := range 81 {
		for symbol := range 256 {
			text := [81]byte([]byte(a))
			text[at] = byte(symbol)
			var g Grid
			ok := ReadPlain(&g, &text)
			if ok != strings.ContainsRune("0123456789.", rune(symbol)) || ok && g != sudokutest.FromLine(string(text[:])) {
				t.Fatalf("%q gives %v, %v", text, g, ok)
			}
		}
	}
}
