package harness

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sudoku/sudoku/internal/text"
)

// WriteCSV writes a record for each set and list, with a column for each technique in any list.
func WriteCSV(w io.Writer, reports []Report) error {
	var all []string
	for _, r := range reports {
		for _, row := range r.Rows {
			all = append(all, row.Strategies...)
		}
	}
	techniques := distinct(all)
	header := []string{"set", "strategies", "puzzles", "solved", "timed_out", "guesses", "median_ns", "p99_ns", "worst_ns"}
	for _, t := range techniques {
		header = append(header, "steps_"+text.Printable(t))
	}
	// New columns go last, since scripts may pick the others by their position.
	records := [][]string{append(header, "backtracks", "mean_ns", "mean_low_ns", "mean_high_ns", "processor", "platform", "go_version", "commit")}
	for _, r := range reports {
		for _, row := range r.Rows {
			records = append(records, r.record(row, techniques))
		}
	}
	return csv.NewWriter(w).WriteAll(records)
}

func (r Report) record(row Row, techniques []string) []string {
	mean := func(total int) string {
		return strconv.FormatFloat(float64(total)/float64(max(r.Puzzles, 1)), 'f', -1, 64)
	}
	var steps []string
	for _, t := range techniques {
		steps = append(steps, mean(row.Steps[t]))
	}
	interval := []string{"", ""}
	if row.MeanHigh > 0 {
		interval = []string{nanoseconds(row.MeanLow), nanoseconds(row.MeanHigh)}
	}
	m := r.Machine
	return slices.Concat(
		[]string{textField(r.Set), textField(Label(row.Strategies)), strconv.Itoa(r.Puzzles), mean(row.Solved), mean(row.TimedOut), mean(row.Guesses)},
		[]string{nanoseconds(row.Median), nanoseconds(row.P99), nanoseconds(row.Worst)},
		steps,
		[]string{mean(row.Backtracks), nanoseconds(row.Mean)},
		interval,
		[]string{textField(m.Processor), textField(m.Platform), textField(m.GoVersion), textField(m.Commit)},
	)
}

// WriteAttempts writes a record for each set, list and puzzle.
func WriteAttempts(w io.Writer, reports []Report) error {
	out := csv.NewWriter(w)
	if err := out.Write([]string{"set", "strategies", "puzzle", "verdict", "guesses", "backtracks", "time_ns"}); err != nil {
		return err
	}
	for _, r := range reports {
		for _, row := range r.Rows {
			set, list := textField(r.Set), textField(Label(row.Strategies))
			for i, a := range row.Attempts {
				var puzzle string
				if i < len(r.Sample) { // A caller may have dropped the puzzles.
					puzzle = line(&r.Sample[i])
				}
				record := []string{set, list, puzzle, textField(string(a.Verdict)), strconv.Itoa(a.Guesses), strconv.Itoa(a.Backtracks), nanoseconds(a.Time)}
				if err := out.Write(record); err != nil {
					return err
				}
			}
		}
	}
	out.Flush()
	return out.Error()
}

func nanoseconds(d time.Duration) string { return strconv.FormatInt(d.Nanoseconds(), 10) }

// textField keeps a spreadsheet from taking a name for a formula.
func textField(name string) string {
	if strings.IndexAny(name, "=+-@") == 0 {
		name = "'" + name
	}
	return text.Printable(name)
}
