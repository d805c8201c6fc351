package harness

import (
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func sampleReport() Report {
	steps := map[string]int{"elimination": 412000, "search": 3}
	return Report{Set: `<a & "b">,c`, Puzzles: 10000, Size: 10000, Timeout: time.Second, Rows: []Row{
		{
			Strategies: []string{"elimination", "search", "elimination"}, Guesses: 3, Steps: steps,
			Result: Result{Solved: 9999, TimedOut: 1, Median: 10 * time.Microsecond, P99: 999600, Worst: time.Second},
		},
		{Guesses: 15000, Result: Result{Solved: 10000, Median: 100, P99: 1000, Worst: 12345}},
	}}
}

func TestTableAndCSV(t *testing.T) {
	var got strings.Builder
	got.WriteString(sampleReport().Table())
	if err := WriteCSV(&got, []Report{sampleReport()}); err != nil {
		t.Fatal(err)
	}
	want := `<a & "b">,c: 10000 puzzles
 solved  guesses   median      p99    worst  strategies, with the steps of each
  99.9%    <0.01   10.0µs   1.00ms      >1s  elimination 41.2, search <0.01 (1 timed out)
   100%     1.50    100ns   1.00µs   12.3µs  fast
set,strategies,puzzles,solved,timed_out,guesses,median_ns,p99_ns,worst_ns,steps_elimination,steps_search
"<a & ""b"">,c","elimination,search,elimination",10000,0.9999,0.0001,0.0003,10000,999600,1000000000,41.2,0.0003
"<a & ""b"">,c",fast,10000,1,0,1.5,100,1000,12345,0,0
`
	if diff := cmp.Diff(want, got.String()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestNamesStayText(t *testing.T) {
	r := Report{Set: "=1+1", Puzzles: 1, Size: 1, Rows: []Row{{Strategies: []string{"@a\x1b[2J"}}}}
	var got strings.Builder
	if err := WriteCSV(&got, []Report{r}); err != nil || !strings.Contains(got.String(), "\n'=1+1,'@a\ufffd[2J,") {
		t.Errorf("the CSV is %q, %v", got.String(), err)
	}
	if all := got.String() + r.Table(); strings.Contains(all, "\x1b") {
		t.Errorf("an escape gets through: %q", all)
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
	texts, medians := readChart(t, sampleReport())
	for i, label := range []string{"100 ns", "1 µs", "10 µs", "100 µs", "1 ms", "10 ms", "100 ms", "1 s"} {
		if want := float64(plotLeft + i*(plotRight-plotLeft)/7); texts[label] != want {
			t.Errorf("%s is at %v, want %v", label, texts[label], want)
		}
	}
	if want := []float64{texts["10 µs"], texts["100 ns"]}; !slices.Equal(medians, want) {
		t.Errorf("the medians are at %v, want %v", medians, want)
	}
	for _, label := range []string{`<a & "b">,c: 10000 puzzles`, "elimination, search, elimination", "fast engine", "99.9%"} {
		if _, ok := texts[label]; !ok {
			t.Errorf("the chart lacks %q", label)
		}
	}
}

func TestChartOfOneTimeAndAnyName(t *testing.T) {
	_, medians := readChart(t, Report{Set: "\x00\xff]]>", Puzzles: 1, Size: 1, Rows: []Row{{Result: Result{Median: 1, P99: 1, Worst: 1}}}})
	if !slices.Equal(medians, []float64{plotLeft}) {
		t.Errorf("the median is at %v", medians)
	}
}
