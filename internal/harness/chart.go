package harness

import (
	"fmt"
	"io"
	"time"
)

// The measures of the chart of times, in pixels.
const (
	plotLeft     = 340
	plotRight    = 690
	solvedRight  = 752
	guessesRight = 816
	medianRight  = chartWidth - margin
	rowPadding   = 6

	labelLetters = 52 // that fit before the plot
)

// The marks for the three times, each drawn about the origin.
const (
	medianMark = `<circle r="4.5"/>`
	p99Mark    = `<path d="M-5 0 0-5 5 0 0 5Z" fill="` + paper + `" stroke="` + ink + `" stroke-width="1.3"/>`
	worstMark  = `<path d="M0-7V7" stroke="` + ink + `" stroke-width="2"/>`
)

// A chart has a line for each list, which runs from its median time to its worst.
type chart struct {
	canvas
	axis axis
}

// WriteChart draws the reports as an SVG image, all on one logarithmic axis.
func WriteChart(w io.Writer, reports []Report) error {
	var times []time.Duration
	for _, r := range reports {
		for _, row := range r.Rows {
			times = append(times, row.Median, row.Worst)
		}
	}
	c := chart{axis: newAxis(plotLeft, plotRight, times)}
	c.drawHeading()
	for _, r := range reports {
		c.drawSet(r)
	}
	c.y += 20
	c.text((plotLeft+plotRight)/2, c.y, `text-anchor="middle"`, "time per puzzle, log scale (further left is faster)")
	return c.finish(w, "Time per puzzle for each list of sudoku strategies", reports)
}

func (c *chart) drawHeading() {
	c.text(margin, 32, `font-size="17" font-weight="bold"`, "Time to solve a puzzle, by strategies")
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
	c.drawTitle(r)
	if len(r.title()) > titleLetters*3/4 { // It would run into the column heads.
		c.y += lineHeight
	}
	c.figures(c.y, "solved", "guesses", "median")
	c.y += rowPadding
	for i, row := range r.Rows {
		c.drawRow(r, row, i%2 == 0)
	}
	c.drawAxis(c.axis)
}

func (c *chart) drawRow(r Report, row Row, striped bool) {
	label := row.label(labelLetters)
	height := max(len(label), 1)*lineHeight + rowPadding
	if striped {
		fmt.Fprintf(&c.body, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`+"\n", margin-6, c.y, chartWidth-2*margin+12, height, stripe)
	}
	c.drawGrid(c.axis, height)
	for i, line := range label {
		c.text(margin, c.y+(i+1)*lineHeight, "", line)
	}
	middle := c.y + height/2
	median, p99, worst := c.axis.at(row.Median), c.axis.at(row.P99), c.axis.at(row.Worst)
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
