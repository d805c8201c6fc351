package harness

import (
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func sampleReport() Report {
	steps := map[string]int{"elimination": 412000, "search": 3}
	machine := Machine{Processor: "Z80", Platform: "cpm/z80", GoVersion: "go1", Commit: "unknown"}
	return Report{Set: `<a & "b">,c`, Puzzles: 10000, Size: 10000, Timeout: time.Second, Machine: machine, Rows: []Row{
		{
			Strategies: []string{"elimination", "search", "elimination"}, Guesses: 3, Steps: steps,
			Result: Result{
				Solved: 9999, TimedOut: 1, Median: 10 * time.Microsecond, P99: 999600, Worst: time.Second,
				Mean: 980000, MeanLow: 90000, MeanHigh: 1100000,
			},
		},
		{Guesses: 15000, Backtracks: 12000, Result: Result{Solved: 10000, Median: 100, P99: 1000, Worst: 12345, Mean: 200}},
	}}
}

// attemptsReport has a list that meets every verdict, and one that solves nothing.
func attemptsReport() Report {
	return Report{Set: "set", Puzzles: 6, Size: 6, Timeout: time.Second, Sample: sortedSet(2), Rows: []Row{
		{Strategies: []string{"a", "b"}, Result: Result{Solved: 4, Attempts: []Attempt{
			{Unique, 3, 2, time.Millisecond}, {Stuck, 0, 0, 5}, {Ambiguous, 1, 0, time.Microsecond},
			{Unsolvable, 4, 4, time.Microsecond}, {TimedOut, 9, 8, time.Second}, {Unique, 1, 1, time.Second},
		}}},
		{Result: Result{Attempts: []Attempt{{Stuck, 0, 0, 7}}}},
	}}
}

func TestTableAndCSV(t *testing.T) {
	t.Parallel()
	var got strings.Builder
	got.WriteString(sampleReport().Table())
	if err := WriteCSV(&got, []Report{sampleReport()}); err != nil {
		t.Fatal(err)
	}
	want := `<a & "b">,c: 10000 puzzles
 solved  guesses   median      p99    worst  mean (95% interval) backtracks  strategies, with the steps of each
  99.9%    <0.01   10.0µs   1.00ms      >1s   >980µs (90.0-1100)          0  elimination 41.2, search <0.01 (1 timed out)
   100%     1.50    100ns   1.00µs   12.3µs                200ns       1.20  fast
one core, processor Z80, cpm/z80, go1, commit unknown
set,strategies,puzzles,solved,timed_out,guesses,median_ns,p99_ns,worst_ns,steps_elimination,steps_search,backtracks,mean_ns,mean_low_ns,mean_high_ns,processor,platform,go_version,commit
"<a & ""b"">,c","elimination,search,elimination",10000,0.9999,0.0001,0.0003,10000,999600,1000000000,41.2,0.0003,0,980000,90000,1100000,Z80,cpm/z80,go1,unknown
"<a & ""b"">,c",fast,10000,1,0,1.5,100,1000,12345,0,0,1.2,200,,,Z80,cpm/z80,go1,unknown
`
	if diff := cmp.Diff(want, got.String()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestAttemptsCSV(t *testing.T) {
	t.Parallel()
	var got strings.Builder
	if err := WriteAttempts(&got, []Report{attemptsReport()}); err != nil {
		t.Fatal(err)
	}
	want := strings.ReplaceAll(`set,strategies,puzzle,verdict,guesses,backtracks,time_ns
set,"a,b",1.~,unique,3,2,1000000
set,"a,b",12~,stuck,0,0,5
set,"a,b",,ambiguous,1,0,1000
set,"a,b",,unsolvable,4,4,1000
set,"a,b",,timeout,9,8,1000000000
set,"a,b",,unique,1,1,1000000000
set,fast,1.~,stuck,0,0,7
`, "~", strings.Repeat(".", 79))
	if diff := cmp.Diff(want, got.String()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestNamesStayText(t *testing.T) {
	t.Parallel()
	const name = "@<a>\x1b[2J\u202e"
	reports := []Report{{
		Set: "=1+1", Puzzles: 1, Size: 1, Machine: Machine{name, name, name, name},
		Rows: []Row{{Strategies: []string{name}, Result: Result{Attempts: []Attempt{{Verdict: name}}}}},
	}}
	table := func(w io.Writer, reports []Report) error {
		_, err := io.WriteString(w, reports[0].Table())
		return err
	}
	for format, c := range map[string]struct {
		write       func(io.Writer, []Report) error
		want, avoid string
	}{
		"table":    {table, "@<a>\ufffd[2J\ufffd", "\x1b"},
		"CSV":      {WriteCSV, "\n'=1+1,'@<a>\ufffd[2J\ufffd,", ",@"},
		"attempts": {WriteAttempts, "\n'=1+1,'@<a>\ufffd[2J\ufffd,", ",@"},
		"chart":    {WriteChart, ">@&lt;a&gt;\ufffd[2J\ufffd<", "<a>"},
		"cactus":   {WriteCactus, ">@&lt;a&gt;\ufffd[2J\ufffd<", "<a>"},
	} {
		var out strings.Builder
		err := c.write(&out, reports)
		if got := out.String(); err != nil || !strings.Contains(got, c.want) || strings.Contains(got, c.avoid) || strings.ContainsAny(got, "\x1b\u202e") {
			t.Errorf("the %s is %q, %v", format, got, err)
		}
	}
}

// curves returns the outlines of the curves in a cactus plot, and all its texts.
func curves(t *testing.T, r Report) (outlines, texts []string) {
	t.Helper()
	var svg strings.Builder
	if err := WriteCactus(&svg, []Report{r}); err != nil {
		t.Fatal(err)
	}
	var image struct {
		Texts []string `xml:"text"`
		Paths []struct {
			Outline string `xml:"d,attr"`
		} `xml:"path"`
	}
	if err := xml.Unmarshal([]byte(svg.String()), &image); err != nil {
		t.Fatal(err)
	}
	for _, path := range image.Paths {
		if strings.Contains(path.Outline, "V") {
			outlines = append(outlines, path.Outline)
		}
	}
	return outlines, image.Texts
}

func TestCactusClimbsOnlyForPuzzlesSolvedInTime(t *testing.T) {
	t.Parallel()
	outlines, texts := curves(t, attemptsReport())
	// The axis runs from 1 µs at x = 76 to 1 ms at 540, and six puzzles from y = 360 up to 100.
	if want := []string{"M76 360.0H76V273.3H540V230.0"}; !slices.Equal(outlines, want) {
		t.Errorf("the curves are %q, want %q", outlines, want)
	}
	for _, want := range []string{"set: 6 puzzles", "a, b", "fast engine", "(solved none, so it has no curve)", "1 µs", "1 ms", "6"} {
		if !slices.Contains(texts, want) {
			t.Errorf("%q is not among %q", want, texts)
		}
	}
}

func TestCactusOfManyPuzzlesStaysSmall(t *testing.T) {
	t.Parallel()
	var row Row
	for i := range 100000 {
		row.Attempts = append(row.Attempts, Attempt{Verdict: Unique, Time: time.Duration(i + 1)})
	}
	outlines, texts := curves(t, Report{Puzzles: len(row.Attempts), Rows: []Row{row}})
	if stairs := strings.Count(outlines[0], "V"); stairs > cactusRight-cactusLeft+1 || !strings.HasSuffix(outlines[0], "H540V100.0") || len(texts) > 25 {
		t.Errorf("%d stairs and %d texts; the curve is %s", stairs, len(texts), outlines[0])
	}
}

// readChart returns where each text last stands, and where each median's mark does.
func readChart(t *testing.T, r Report) (texts map[string]float64, medians []float64) {
	t.Helper()
	var svg strings.Builder
	if err := WriteChart(&svg, []Report{r}); err != nil {
		t.Fatal(err)
	}
	var image struct {
		Texts []struct {
			X       float64 `xml:"x,attr"`
			Content string  `xml:",chardata"`
		} `xml:"text"`
		Marks []struct {
			Transform string    `xml:"transform,attr"`
			Circle    *struct{} `xml:"circle"`
		} `xml:"g"`
	}
	if err := xml.Unmarshal([]byte(svg.String()), &image); err != nil {
		t.Fatal(err)
	}
	texts = map[string]float64{}
	for _, text := range image.Texts {
		texts[text.Content] = text.X
	}
	for _, mark := range image.Marks {
		var x float64
		if _, err := fmt.Sscanf(mark.Transform, "translate(%f", &x); err == nil && mark.Circle != nil {
			medians = append(medians, x)
		}
	}
	return texts, medians[1:] // The first is in the key.
}

func TestChartHasALogScale(t *testing.T) {
	t.Parallel()
	texts, medians := readChart(t, sampleReport())
	for i, label := range []string{"100 ns", "1 µs", "10 µs", "100 µs", "1 ms", "10 ms", "100 ms", "1 s"} {
		if want := float64(plotLeft + i*(plotRight-plotLeft)/7); texts[label] != want {
			t.Errorf("%s is at %v, want %v", label, texts[label], want)
		}
	}
	if want := []float64{texts["10 µs"], texts["100 ns"]}; !slices.Equal(medians, want) {
		t.Errorf("the medians are at %v, want %v", medians, want)
	}
	for _, label := range []string{`<a & "b">,c: 10000 puzzles`, "elimination, search, elimination", "fast engine", "99.9%", sampleReport().Machine.caption()} {
		if _, ok := texts[label]; !ok {
			t.Errorf("the chart lacks %q", label)
		}
	}
}

func TestChartOfOneTimeAndAnyName(t *testing.T) {
	t.Parallel()
	_, medians := readChart(t, Report{Set: "\x00\xff]]>", Puzzles: 1, Size: 1, Rows: []Row{{Result: Result{Median: 1, P99: 1, Worst: 1}}}})
	if !slices.Equal(medians, []float64{plotLeft}) {
		t.Errorf("the median is at %v", medians)
	}
}
