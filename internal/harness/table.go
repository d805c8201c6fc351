package harness

import (
	"fmt"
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
	Sample        []Grid // the puzzles of each row's attempts
	Machine       Machine
}

// A Row holds the results of one list of strategies. The counts are totals.
type Row struct {
	Result
	Strategies          []string
	Guesses, Backtracks int
	Steps               map[string]int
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
	const layout = "%7s %8s %8s %8s %8s %20s %10s  %s\n"
	var table strings.Builder
	fmt.Fprintf(&table, "%s\n"+layout, text.Printable(r.title()),
		"solved", "guesses", "median", "p99", "worst", "mean (95% interval)", "backtracks", "strategies, with the steps of each")
	for _, row := range r.Rows {
		fmt.Fprintf(&table, layout, r.share(row.Solved), r.mean(row.Guesses),
			r.duration(row.Median), r.duration(row.P99), r.duration(row.Worst), r.meanTime(row),
			r.mean(row.Backtracks), text.Printable(r.steps(row)))
	}
	if caption := r.Machine.caption(); caption != "" {
		fmt.Fprintln(&table, text.Printable(caption))
	}
	return table.String()
}

func (r Report) title() string {
	name := r.Set
	if name != "" {
		name += ": "
	}
	if r.Puzzles < r.Size {
		return fmt.Sprintf("%s%d of %d puzzles, picked at random", name, r.Puzzles, r.Size)
	}
	return name + text.Plural(r.Puzzles, "puzzle")
}

// steps gives "elimination 41.2, search 1.53".
func (r Report) steps(row Row) string {
	var parts []string
	for _, t := range distinct(row.Strategies) {
		parts = append(parts, t+" "+r.mean(row.Steps[t]))
	}
	list := strings.Join(parts, ", ")
	if len(row.Strategies) == 0 {
		list = engine
	}
	if row.TimedOut > 0 {
		list += fmt.Sprintf(" (%d timed out)", row.TimedOut)
	}
	return list
}

// share gives n as a percentage of the puzzles. It never rounds to 0% or 100%.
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

// cutShort reports whether d is the timeout, and so stands for some longer time.
func (r Report) cutShort(d time.Duration) bool { return d > 0 && d == r.Timeout }

// duration gives "12.3µs", or ">1s" for a time that was cut short.
func (r Report) duration(d time.Duration) string {
	if r.cutShort(d) {
		return ">" + d.String()
	}
	size, unit := unitFor(d)
	return round(float64(d)/size) + unit
}

// meanTime gives "12.3µs (11.9-12.8)", with ">" in front if it counts a time that was cut short.
func (r Report) meanTime(row Row) string {
	if row.Mean == 0 {
		return "-" // It was not recorded.
	}
	size, unit := unitFor(row.Mean)
	figure := round(float64(row.Mean)/size) + unit
	if r.cutShort(row.Worst) {
		figure = ">" + figure
	}
	if row.MeanHigh > 0 {
		figure += " (" + round(float64(row.MeanLow)/size) + "-" + round(float64(row.MeanHigh)/size) + ")"
	}
	return figure
}

// unitFor returns the unit that suits d, and its size in nanoseconds.
func unitFor(d time.Duration) (size float64, unit string) {
	size, units := 1.0, []string{"ns", "µs", "ms", "s"}
	for len(units) > 1 && float64(d)/size >= 999.5 {
		size, units = size*1000, units[1:]
	}
	return size, units[0]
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
