package scan

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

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
	t.Parallel()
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
	t.Parallel()
	longest := a + " " + strings.Repeat("z", maxRecord-82)
	list := nested("A", "0") + ",\n"
	check(t, []form{
		{"the longest line", longest + "\r\n" + b, "A | B"},
		{"one more", longest + "z\r\n" + b + "\nbad", "1: the line is longer | B | 3: "},
		{"far more", a + "\n" + strings.Repeat("1", 3*maxRecord) + "\r\n" + b + "\nbad", "A | 2: the line is longer | B | 4: "},
		{"a long comment", "# [1,2,3,4,5,6,7,8,9]" + longest + "\n" + b, "1: the line is longer | B"},
		{"a long line in a list", "[" + nested("A", "0") + ",\n" + strings.Repeat(" ", maxRecord) + nested("B", "0") + "]\n" + a, "A | 1: the list is longer | A"},
		{"a long list that is refused", "[[[[" + strings.Repeat("1,", maxRecord) + "]]]]\n" + b, "1: the lists are nested deeper | B"},
		{"a long string", `["` + strings.Repeat("z", 2*maxRecord) + "\"]\n" + b, "1: the line is longer | B"},
		{"more fields than a sheet has", a + strings.Repeat(",z", 2*maxFields) + "\n" + b, "1: | B"},
		{"a list of grids is not one record", "[" + strings.Repeat(list, 5000) + "]", "A" + strings.Repeat(" | A", 4999)},
	})
}

// The Scanner's own queues are measured, since the heap also holds what other tests leave there.
func TestMemoryIsFlat(t *testing.T) {
	t.Parallel()
	heading := names("c%d", 1, 9) + strings.Repeat(" ", 1000) + "\n"
	for _, unit := range []string{a + "\n", zeros("A"), commas, "\n", "1,,,,,,,,\n\n", "Title,,,,,,,,\n", heading, nested("A", "0") + "\n", "\nOops!\n", "," + s + "\n\n"} {
		scanner := New(repeating(a+"\n", unit, min(12000*len(unit)/strings.Count(unit, "\n"), 3<<20)))
		var rows, records int // The most of each that was held at once.
		for err := error(nil); err == nil; {
			_, err = scanner.Next()
			rows, records = max(rows, len(scanner.sheet.rows)), max(records, len(scanner.queue))
		}
		lineBytes := cap(scanner.lines.buffer)
		for _, e := range scanner.sheet.rows {
			if e.instead != nil || e.caption.heading != nil {
				lineBytes += e.load
			}
		}
		if lineBytes > 3*maxRecord || rows > lookAhead+lookAhead/9 || records > lookAhead+lookAhead/9 {
			t.Errorf("%.20q repeated: %d bytes of lines, %d rows and %d records are held", unit, lineBytes, rows, records)
		}
	}
}

func TestDoubtsDoNotWaitForEver(t *testing.T) {
	t.Parallel()
	const title = "\nOops!\n" // A title if a grid follows, and otherwise a fault.
	source := &endless{text: title, allowance: 3 * maxWaiting * len(title)}
	scanner := New(io.MultiReader(strings.NewReader(a+"\n"), source))
	for range 2 {
		if _, err := scanner.Next(); err != nil {
			t.Fatal(err)
		}
	}
	if source.read >= source.allowance {
		t.Error("nothing is reported before the end of the input")
	}
}

func TestBlocksBeyondTheLookAhead(t *testing.T) {
	t.Parallel()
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
	t.Parallel()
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
		var faults []string
		for _, got := range results(t, strings.NewReader(join(rows[:lost])+join(rows[lost+1:]))) {
			if strings.Contains(got, ":") {
				faults = append(faults, got)
			} else if !slices.Contains(grids, got) {
				t.Fatalf("without row %d: read %s", lost, got)
			}
		}
		var from int // The first fault must reach back to the lost row, or grids have vanished.
		if _, err := fmt.Sscanf(join(faults), "%d:", &from); err != nil || from > lost+1 {
			t.Errorf("without row %d: %q", lost, faults)
		}
	}
}

func TestAListStreamsFromOneLine(t *testing.T) {
	t.Parallel()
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
	t.Parallel()
	for _, text := range []string{
		a + "\n", a + "\r", zeros("A") + "\n", empties("T") + "\n", nested("A", "0") + "\n", "[" + nested("A", "0") + ",\n",
		between(3, "---+---+---", grid("A", "", ".")) + "\n", zeros("A") + "Grid 2\n", each("A", ",", "0", "%s"+strings.Repeat(",", 40)) + "\n",
		names("c%d", 1, 81) + "\n" + spread("A", ",", "0") + "\n", "1," + s + "\n", "1004\n0410\n0140\n4001\n\n",
		wide("\ufeff"+a+"\n", false),
	} {
		if r, err := New(repeating(text, " ", 0)).Next(); err != nil || r.Size() == 0 {
			t.Errorf("%q gives %+v, %v", text, r, err)
		}
	}
}

type silent struct{}

func (silent) Read([]byte) (int, error) { return 0, nil }

func TestSourceThatGivesNothing(t *testing.T) {
	t.Parallel()
	if _, err := New(io.MultiReader(strings.NewReader(a), silent{})).Next(); !errors.Is(err, io.ErrNoProgress) {
		t.Errorf("got %v, want io.ErrNoProgress", err)
	}
}

func TestReadPlainTakesOnlyDigitsAndDots(t *testing.T) {
	t.Parallel()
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

func TestBlocksOfOtherSizesBeyondTheLookAhead(t *testing.T) {
	t.Parallel()
	for _, size := range []int{4, 12} {
		z := newSized(rand.New(rand.NewPCG(1, 2)), size)
		g, count := z.grid(), lookAhead/size+200
		got, fault := readAnySize(strings.Repeat(strings.Join(z.rows(g, ","), "\n")+"\n", count))
		if fault != nil || len(got) != count || !cmp.Equal(got[count-1], g) {
			t.Errorf("size %d: %d grids of %d, %v", size, len(got), count, fault)
		}
	}
	if got, fault := readAnySize(strings.Repeat("1..4.41..14.4..1\n", 10000)); fault != nil || len(got) != 10000 || len(got[0]) != 4 {
		t.Errorf("small grids on a line each: %d, %v", len(got), fault)
	}
}

func TestALineIsCutIntoOnlySoManyParts(t *testing.T) {
	t.Parallel()
	long := func(unit string) field { return field{text: strings.Repeat(unit, 3*maxFields)} }
	fields, _ := long("1,").split(',')
	grids := classify(newLine(1, strings.Repeat(a+",", maxFields/20)), dialect{}).grids
	for name, n := range map[string]int{"fields": len(fields), "words": len(long("1 ").words(spaces)), "cells of grids": 81 * (len(grids) - 1)} {
		if n > maxFields+1 {
			t.Errorf("%d %s, want at most %d", n, name, maxFields)
		}
	}
}
