package harness

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sudoku/sudoku/internal/text"
)

// engine is what a row without strategies is called.
const engine = "fast"

// A Report holds the results for one set. Every row covers the same puzzles.
type Report struct {
	Set           string
	Puzzles, Size int           // measured, and in the set
	Timeout       time.Duration // unless it is 0, longer times are cut down to it
	Rows          []Row
}

// A Row holds the results of one list of strategies. The counts are totals.
type Row struct {
	Result
	Strategies []string
	Guesses    int
	Steps      map[string]int
}

// Label names a list of strategies, as in "elimination,search".
func Label(strategies []string) string {
	if len(strategies) == 0 {
		return engine
	}
	return strings.Join(strategies, ",")
}

// distinct returns the names in their order, each once.
func distinct(names []string) (once []string) {
	for _, name := range names {
		if !slices.Contains(once, name) {
			once = append(once, name)
		}
	}
	return once
}

// Table gives r for people to read.
func (r Report) Table() string {
	const layout = "%7s %8s %8s %8s %8s  %s\n"
	var table strings.Builder
	fmt.Fprintf(&table, "%s\n"+layout, text.Printable(r.title()), "solved", "guesses", "median", "p99", "worst", "strategies, with the steps of each")
	for _, row := range r.Rows {
		fmt.Fprintf(&table, layout, r.share(row.Solved), r.mean(row.Guesses),
			r.duration(row.Median), r.duration(row.P99), r.duration(row.Worst), text.Printable(r.steps(row)))
	}
	return table.String()
}

// textField keeps a spreadsheet from taking a name for a formula.
func textField(name string) string {
	if strings.IndexAny(name, "=+-@") == 0 {
		name = "'" + name
	}
	return text.Printable(name)
}

// WriteCSV writes a record for each set and list, with a column for each technique in any list.
func WriteCSV(w io.Writer, reports []Report) error {
	var all []string
	for _, r := range reports {
		for _, row := range r.Rows {
			all = append(all, row.Strategies...)
		}
	}
	techniques := distinct(all)
	records := [][]string{{"set", "strategies", "puzzles", "solved", "timed_out", "guesses", "median_ns", "p99_ns", "worst_ns"}}
	for _, t := range techniques {
		records[0] = append(records[0], "steps_"+text.Printable(t))
	}
	for _, r := range reports {
		mean := func(total int) string {
			return strconv.FormatFloat(float64(total)/float64(max(r.Puzzles, 1)), 'f', -1, 64)
		}
		for _, row := range r.Rows {
			record := []string{textField(r.Set), textField(Label(row.Strategies)), strconv.Itoa(r.Puzzles), mean(row.Solved), mean(row.TimedOut), mean(row.Guesses)}
			for _, d := range []time.Duration{row.Median, row.P99, row.Worst} {
				record = append(record, strconv.FormatInt(d.Nanoseconds(), 10))
			}
			for _, t := range techniques {
				record = append(record, mean(row.Steps[t]))
			}
			records = append(records, record)
		}
	}
	return csv.NewWriter(w).WriteAll(records)
}

func (r Report) title() string {
	name := r.Set
	if name != "" {
		name += ": "
	}
	switch {
	case r.Puzzles < r.Size:
		return fmt.Sprintf("%s%d of %d puzzles, picked at random", name, r.Puzzles, r.Size)
	case r.Puzzles == 1:
		return name + "1 puzzle"
	}
	return fmt.Sprintf("%s%d puzzles", name, r.Puzzles)
}

// steps gives "elimination 41.2, search 1.53".
func (r Report) steps(row Row) string {
	var parts []string
	for _, t := range distinct(row.Strategies) {
		parts = append(parts, t+" "+r.mean(row.Steps[t]))
	}
	text := strings.Join(parts, ", ")
	if len(row.Strategies) == 0 {
		text = engine
	}
	if row.TimedOut > 0 {
		text += fmt.Sprintf(" (%d timed out)", row.TimedOut)
	}
	return text
}

// share keeps 0% and 100% for none and all.
func (r Report) share(n int) string {
	if n == 0 || n == r.Puzzles {
		return strconv.Itoa(min(n, 1)*100) + "%"
	}
	return fmt.Sprintf("%.1f%%", min(max(100*float64(n)/float64(r.Puzzles), 0.1), 99.9))
}

func (r Report) mean(total int) string {
	mean := float64(total) / float64(r.Puzzles)
	switch {
	case total == 0:
		return "0"
	case mean < 0.01:
		return "<0.01"
	}
	return round(mean)
}

// duration marks a time that was cut short.
func (r Report) duration(d time.Duration) string {
	if d > 0 && d == r.Timeout {
		return ">" + d.String()
	}
	value, units := float64(d), []string{"ns", "µs", "ms", "s"}
	for len(units) > 1 && value >= 999.5 {
		value, units = value/1000, units[1:]
	}
	return round(value) + units[0]
}

// round keeps three digits, or two decimals below 1.
func round(x float64) string {
	switch {
	case x < 9.995:
		return fmt.Sprintf("%.2f", x)
	case x < 99.95:
		return fmt.Sprintf("%.1f", x)
	}
	return fmt.Sprintf("%.0f", x)
}
