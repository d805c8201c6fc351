package bench

import (
	"encoding/csv"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"
)

// WriteTable writes r for people to read. All but the first table begin with an empty line.
func WriteTable(w io.Writer, r Report, first bool) error {
	const layout = "%7s %8s %8s %8s %8s  %s\n"
	var text strings.Builder
	if !first {
		text.WriteByte('\n')
	}
	fmt.Fprintf(&text, "%s\n"+layout, r.title(), "solved", "guesses", "median", "p99", "worst", "strategies, with the steps of each")
	for _, row := range r.Rows {
		fmt.Fprintf(&text, layout, r.share(row.Solved), r.mean(row.Stats.Guesses),
			r.duration(row.Median), r.duration(row.P99), r.duration(row.Worst), r.steps(row))
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// WriteCSV writes a record for each set and list, with a column for each technique in any list.
func WriteCSV(w io.Writer, reports []Report) error {
	var all List
	for _, r := range reports {
		for _, row := range r.Rows {
			all = append(all, row.List...)
		}
	}
	techniques := all.techniques()
	records := [][]string{{"set", "strategies", "puzzles", "solved", "timed_out", "guesses", "median_ns", "p99_ns", "worst_ns"}}
	for _, t := range techniques {
		records[0] = append(records[0], "steps_"+t.Name())
	}
	for _, r := range reports {
		mean := func(total int) string { return strconv.FormatFloat(float64(total)/float64(r.Puzzles), 'f', -1, 64) }
		for _, row := range r.Rows {
			record := []string{r.Set, row.List.String(), strconv.Itoa(r.Puzzles), mean(row.Solved), mean(row.TimedOut), mean(row.Stats.Guesses)}
			for _, d := range []time.Duration{row.Median, row.P99, row.Worst} {
				record = append(record, strconv.FormatInt(d.Nanoseconds(), 10))
			}
			for _, t := range techniques {
				record = append(record, mean(row.Stats.Steps[t]))
			}
			records = append(records, record)
		}
	}
	return csv.NewWriter(w).WriteAll(records)
}

func (r Report) title() string {
	switch {
	case r.Puzzles < r.Size:
		return fmt.Sprintf("%s: %d of %d puzzles, picked at random", r.Set, r.Puzzles, r.Size)
	case r.Size == 1:
		return r.Set + ": 1 puzzle"
	}
	return fmt.Sprintf("%s: %d puzzles", r.Set, r.Size)
}

// steps gives "elimination 41.2, search 1.53".
func (r Report) steps(row Row) string {
	var parts []string
	for _, t := range row.List.techniques() {
		parts = append(parts, t.Name()+" "+r.mean(row.Stats.Steps[t]))
	}
	text := strings.Join(parts, ", ")
	if len(row.List) == 0 {
		text = Engine
	}
	if row.TimedOut > 0 {
		text += fmt.Sprintf(" (%d timed out)", row.TimedOut)
	}
	return text
}

// share keeps 0% and 100% for none and all.
func (r Report) share(n int) string {
	if n == 0 || n == r.Puzzles {
		return strconv.Itoa(n/r.Puzzles*100) + "%"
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
	if d == r.Timeout {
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
