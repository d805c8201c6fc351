package harness

import (
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"runtime"
	"strings"
	"time"

	"github.com/sudoku/sudoku/internal/text"
)

// The chart's measures, in pixels. It has a paper of its own and one ink, so it
// looks the same on any page and in print.
const (
	chartWidth   = 900
	margin       = 20
	plotLeft     = 340
	plotRight    = 690
	solvedRight  = 752
	guessesRight = 816
	medianRight  = chartWidth - margin
	lineHeight   = 15
	rowPadding   = 6

	labelLetters = 46 // that fit before the plot
	titleLetters = 96

	ink, paper, faint, stripe = "#1f2328", "#ffffff", "#c8cdd3", "#f1f3f5"
)

// The marks for the three times, each drawn about the origin.
const (
	medianMark = `<circle r="4.5"/>`
	p99Mark    = `<path d="M-5 0 0-5 5 0 0 5Z" fill="` + paper + `" stroke="` + ink + `" stroke-width="1.3"/>`
	worstMark  = `<path d="M0-7V7" stroke="` + ink + `" stroke-width="2"/>`
)

// A chart is drawn from the top down.
type chart struct {
	body      strings.Builder
	y         int
	low, high int // the ends of the axis, as powers of ten nanoseconds
}

// WriteChart draws the reports as an SVG image, all on one logarithmic axis.
func WriteChart(w io.Writer, reports []Report) error {
	least, most := time.Duration(math.MaxInt64), time.Duration(1)
	for _, r := range reports {
		for _, row := range r.Rows {
			least, most = min(least, row.Median), max(most, row.Worst)
		}
	}
	c := chart{low: int(decades(min(least, most)))}
	c.high = max(int(math.Ceil(decades(most))), c.low+1)
	c.drawHeading()
	for _, r := range reports {
		c.drawSet(r)
	}
	c.y += 20
	c.text((plotLeft+plotRight)/2, c.y, `text-anchor="middle"`, "time per puzzle, log scale (further left is faster)")
	_, err := fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" role="img" `+
		`font-family="Helvetica, Arial, sans-serif" font-size="12" fill="%[3]s">
<title>Time per puzzle for each list of sudoku strategies</title>
<rect width="%[1]d" height="%[2]d" rx="6" fill="%[4]s"/>
%[5]s</svg>
`, chartWidth, c.y+margin, ink, paper, c.body.String())
	return err
}

func decades(d time.Duration) float64 { return math.Log10(float64(max(d, 1))) }

func (c *chart) x(decades float64) float64 {
	return plotLeft + (plotRight-plotLeft)*(decades-float64(c.low))/float64(c.high-c.low)
}

func (c *chart) drawHeading() {
	c.text(margin, 32, `font-size="17" font-weight="bold"`, "Time to solve a puzzle, by strategies")
	c.text(medianRight, 32, `text-anchor="end"`, fmt.Sprintf("one core, %s/%s", runtime.GOOS, runtime.GOARCH))
	c.y = 56
	for _, key := range []struct {
		x           float64
		mark, label string
	}{
		{margin + 5, medianMark, "median"},
		{105, p99Mark, "99th percentile"},
		{225, worstMark, "worst"},
	} {
		c.mark(key.x, c.y-4, key.mark)
		c.text(key.x+11, c.y, "", key.label)
	}
	c.span(295, 325, c.y-4, false)
	c.text(333, c.y, "", "some puzzles unsolved: their time is the time to give up")
}

func (c *chart) drawSet(r Report) {
	c.y += 14
	for _, line := range text.Wrap(r.title(), titleLetters) {
		c.y += lineHeight + 2
		c.text(margin, c.y, `font-size="14" font-weight="bold"`, line)
	}
	if len(r.title()) > titleLetters*3/4 { // It would run into the column heads.
		c.y += lineHeight
	}
	c.figures(c.y, "solved", "guesses", "median")
	c.y += rowPadding
	for i, row := range r.Rows {
		c.drawRow(r, row, i%2 == 0)
	}
	fmt.Fprintf(&c.body, `<path d="M%d %dH%d" stroke="%s"/>`+"\n", plotLeft, c.y, plotRight, ink)
	c.y += lineHeight
	for power := c.low; power <= c.high; power += 1 + (c.high-c.low)/9 {
		unit := min(power/3, 3)
		label := fmt.Sprintf("%.0f %s", math.Pow10(power-3*unit), [...]string{"ns", "µs", "ms", "s"}[unit])
		c.text(c.x(float64(power)), c.y, `text-anchor="middle" font-size="11"`, label)
	}
}

func (c *chart) drawRow(r Report, row Row, striped bool) {
	label := text.Wrap(strings.Join(row.Strategies, ", "), labelLetters)
	if len(row.Strategies) == 0 {
		label = []string{engine + " engine"}
	}
	height := len(label)*lineHeight + rowPadding
	if striped {
		fmt.Fprintf(&c.body, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`+"\n", margin-6, c.y, chartWidth-2*margin+12, height, stripe)
	}
	for power := c.low; power <= c.high; power++ {
		fmt.Fprintf(&c.body, `<path d="M%.1f %dv%d" stroke="%s"/>`+"\n", c.x(float64(power)), c.y, height, faint)
	}
	for i, line := range label {
		c.text(margin, c.y+(i+1)*lineHeight, "", line)
	}
	middle := c.y + height/2
	median, p99, worst := c.x(decades(row.Median)), c.x(decades(row.P99)), c.x(decades(row.Worst))
	c.span(median, worst, middle, row.Solved == r.Puzzles)
	c.mark(worst, middle, worstMark)
	c.mark(p99, middle, p99Mark)
	c.mark(median, middle, medianMark)
	c.figures(middle+5, r.share(row.Solved), r.mean(row.Guesses), r.duration(row.Median))
	c.y += height
}

func (c *chart) figures(y int, solved, guesses, median string) {
	c.text(solvedRight, y, `text-anchor="end"`, solved)
	c.text(guessesRight, y, `text-anchor="end"`, guesses)
	c.text(medianRight, y, `text-anchor="end"`, median)
}

func (c *chart) span(from, to float64, y int, solid bool) {
	style := `stroke-width="2"`
	if !solid {
		style += ` stroke-dasharray="2 2"`
	}
	fmt.Fprintf(&c.body, `<path d="M%.1f %dH%.1f" stroke="%s" %s/>`+"\n", from, y, to, ink, style)
}

func (c *chart) mark(x float64, y int, shape string) {
	fmt.Fprintf(&c.body, `<g transform="translate(%.1f %d)">%s</g>`+"\n", x, y, shape)
}

func (c *chart) text(x float64, y int, attributes, content string) {
	fmt.Fprintf(&c.body, `<text x="%.1f" y="%d"%s>`, x, y, strings.TrimSuffix(" "+attributes, " "))
	_ = xml.EscapeText(&c.body, []byte(content)) // A strings.Builder does not fail.
	c.body.WriteString("</text>\n")
}
