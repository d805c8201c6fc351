package harness

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// The measures of a cactus plot, in pixels.
const (
	cactusLeft   = 76
	cactusRight  = 540
	cactusHeight = 260
	legendLeft   = 566
	legendSample = 44 // the length of the piece of curve before each name

	legendLetters = 46 // that fit beside it
)

// A cactus plot has a curve for each list, which shows how many puzzles the list solves
// within a given time for each.
type cactus struct {
	canvas
	axis axis
}

// WriteCactus draws a cactus plot for each report, as one SVG image with one time axis.
func WriteCactus(w io.Writer, reports []Report) error {
	var times []time.Duration
	for _, r := range reports {
		for _, row := range r.Rows {
			times = append(times, r.solvingTimes(row)...)
		}
	}
	c := cactus{axis: newAxis(cactusLeft, cactusRight, times)}
	c.text(margin, 32, `font-size="17" font-weight="bold"`, "Puzzles solved against time, by strategies")
	c.y = 54
	c.text(margin, c.y, "", "Further left is faster. A curve that stops below the top is a list that got stuck or timed out on the other puzzles.")
	for _, r := range reports {
		c.drawSet(r)
	}
	return c.finish(w, "Puzzles solved against time for each list of sudoku strategies", reports)
}

// solvingTimes returns the times of the puzzles that a list solved, in rising order. It
// leaves out a puzzle whose timed forms ran into the timeout, since its time is unknown.
func (r Report) solvingTimes(row Row) (times []time.Duration) {
	for _, a := range row.Attempts {
		if a.Verdict.solved() && !r.cutShort(a.Time) {
			times = append(times, a.Time)
		}
	}
	slices.Sort(times)
	return times
}

func (c *cactus) drawSet(r Report) {
	c.drawTitle(r)
	c.y += lineHeight
	top, bottom := c.y, c.y+cactusHeight
	height := func(solved int) float64 {
		return float64(bottom) - cactusHeight*min(float64(solved)/float64(max(r.Puzzles, 1)), 1)
	}
	c.drawGrid(c.axis, cactusHeight)
	for solved := 0; solved <= r.Puzzles; solved += tickStep(r.Puzzles) {
		fmt.Fprintf(&c.body, `<path d="M%d %.1fH%d" stroke="%s"/>`+"\n", cactusLeft, height(solved), cactusRight, faint)
		c.text(cactusLeft-6, int(height(solved))+4, `text-anchor="end" font-size="11"`, strconv.Itoa(solved))
	}
	c.text(0, 0, fmt.Sprintf(`text-anchor="middle" transform="translate(%d %d) rotate(-90)"`, margin+6, top+cactusHeight/2), "puzzles solved")
	c.drawCurves(r, height)
	c.drawLegend(r)
	legendBottom := c.y

	c.y = bottom
	c.drawAxis(c.axis)
	c.y += lineHeight + 2
	c.text((cactusLeft+cactusRight)/2, c.y, `text-anchor="middle"`, "time allowed for each puzzle, log scale")
	c.y = max(c.y, legendBottom)
}

// tickStep returns a round number that divides a count into at most six parts.
func tickStep(count int) int {
	for power := 1; ; power *= 10 {
		for _, step := range [...]int{power, 2 * power, 5 * power} {
			if count/step <= 5 {
				return step
			}
		}
	}
}

func (c *cactus) drawCurves(r Report, height func(solved int) float64) {
	var badges []func()
	for i, row := range r.Rows {
		times := r.solvingTimes(row)
		if len(times) == 0 {
			continue
		}
		var path strings.Builder
		fmt.Fprintf(&path, "M%.0f %.1f", c.axis.at(times[0]), height(0))
		for n, t := range times { // One stair for each pixel keeps the file small.
			if x := math.Round(c.axis.at(t)); n+1 == len(times) || math.Round(c.axis.at(times[n+1])) > x {
				fmt.Fprintf(&path, "H%.0fV%.1f", x, height(n+1))
			}
		}
		c.stroke(i, path.String())

		// Each badge is at a different share of its curve, so that close curves keep theirs apart.
		n := len(times) * (i + 1) / (len(r.Rows) + 1)
		badges = append(badges, func() { c.badge(i, c.axis.at(times[n]), height(n+1)) })
	}
	for _, draw := range badges { // They come last, so that no curve covers one.
		draw()
	}
}

func (c *cactus) drawLegend(r Report) {
	for i, row := range r.Rows {
		middle := c.y + lineHeight/2
		c.stroke(i, fmt.Sprintf("M%d %dh%d", legendLeft, middle, legendSample))
		c.badge(i, legendLeft+legendSample/2, float64(middle))
		label := row.label(legendLetters)
		if row.Solved == 0 {
			label = append(label, "(solved none, so it has no curve)")
		}
		for j, line := range label {
			c.text(legendLeft+legendSample+8, middle+4+j*lineHeight, "", line)
		}
		c.y += max(len(label), 1)*lineHeight + rowPadding
	}
}

// colorOf picks from colours that most colour-blind readers can tell apart.
func colorOf(list int) string {
	colors := [...]string{"#0072b2", "#d55e00", "#009e73"}
	return colors[list%len(colors)]
}

// stroke draws a path in the style of a list. The dashes change when the colours run out.
func (c *cactus) stroke(list int, path string) {
	dashes := [...]string{"2 2", "none", "7 3", "7 2 2 2"}
	fmt.Fprintf(&c.body, `<path d="%s" fill="none" stroke="%s" stroke-width="1.8" stroke-dasharray="%s"/>`+"\n",
		path, colorOf(list), dashes[list/3%len(dashes)])
}

// badge draws a list's number, which identifies its curve even in greyscale.
func (c *cactus) badge(list int, x, y float64) {
	fmt.Fprintf(&c.body, `<circle cx="%.1f" cy="%.1f" r="7.5" fill="%s" stroke="%s" stroke-width="1.3"/>`+"\n", x, y, paper, colorOf(list))
	c.text(x, int(math.Round(y+3.5)), `text-anchor="middle" font-size="10"`, strconv.Itoa(list+1))
}
