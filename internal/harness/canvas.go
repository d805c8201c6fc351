package harness

import (
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"github.com/sudoku/sudoku/internal/text"
)

// The measures that both charts share, in pixels. A chart paints its own background, so
// that it looks the same on a dark page and in print.
const (
	chartWidth = 900
	margin     = 20
	lineHeight = 15

	titleLetters, captionLetters = 96, 140 // that fit on a line

	ink, paper, faint, stripe = "#1f2328", "#ffffff", "#c8cdd3", "#f1f3f5"
)

// A canvas is an SVG image that is drawn from the top down.
type canvas struct {
	body strings.Builder
	y    int
}

func (c *canvas) text(x float64, y int, attributes, content string) {
	fmt.Fprintf(&c.body, `<text x="%.1f" y="%d"%s>`, x, y, strings.TrimSuffix(" "+attributes, " "))
	_ = xml.EscapeText(&c.body, []byte(text.Printable(content))) // A strings.Builder does not fail.
	c.body.WriteString("</text>\n")
}

func (c *canvas) drawTitle(r Report) {
	c.y += 14
	for _, line := range text.Wrap(r.title(), titleLetters) {
		c.y += lineHeight + 2
		c.text(margin, c.y, `font-size="14" font-weight="bold"`, line)
	}
}

// drawAxis draws a time axis and its labels at the current height.
func (c *canvas) drawAxis(a axis) {
	fmt.Fprintf(&c.body, `<path d="M%.0f %dH%.0f" stroke="%s"/>`+"\n", a.left, c.y, a.right, ink)
	c.y += lineHeight
	for power := a.low; power <= a.high; power += 1 + (a.high-a.low)/9 {
		unit := min(power/3, 3)
		label := fmt.Sprintf("%.0f %s", math.Pow10(power-3*unit), [...]string{"ns", "µs", "ms", "s"}[unit])
		c.text(a.atPower(float64(power)), c.y, `text-anchor="middle" font-size="11"`, label)
	}
}

// drawGrid draws a line at each power of ten, from the current height downwards.
func (c *canvas) drawGrid(a axis, height int) {
	for power := a.low; power <= a.high; power++ {
		fmt.Fprintf(&c.body, `<path d="M%.1f %dv%d" stroke="%s"/>`+"\n", a.atPower(float64(power)), c.y, height, faint)
	}
}

// finish names the machines that the reports come from, and writes the image.
func (c *canvas) finish(w io.Writer, title string, reports []Report) error {
	var captions []string
	for _, r := range reports {
		captions = append(captions, r.Machine.caption())
	}
	c.y += lineHeight / 2
	for _, caption := range distinct(captions) {
		for _, line := range text.Wrap(caption, captionLetters) {
			c.y += lineHeight
			c.text(margin, c.y, `font-size="11"`, line)
		}
	}
	_, err := fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" role="img" `+
		`font-family="Helvetica, Arial, sans-serif" font-size="12" fill="%[3]s">
<title>%[5]s</title>
<rect width="%[1]d" height="%[2]d" rx="6" fill="%[4]s"/>
%[6]s</svg>
`, chartWidth, c.y+margin, ink, paper, title, c.body.String())
	return err
}

// An axis lays out times from left to right, on a logarithmic scale.
type axis struct {
	left, right float64
	low, high   int // its ends, as powers of ten nanoseconds
}

// newAxis returns the shortest axis that holds the times.
func newAxis(left, right float64, times []time.Duration) axis {
	least, most := time.Duration(math.MaxInt64), time.Duration(1)
	for _, t := range times {
		least, most = min(least, t), max(most, t)
	}
	low := int(powerOfTen(min(least, most)))
	return axis{left, right, low, max(int(math.Ceil(powerOfTen(most))), low+1)}
}

func powerOfTen(d time.Duration) float64 { return math.Log10(float64(max(d, 1))) }

func (a axis) at(d time.Duration) float64 { return a.atPower(powerOfTen(d)) }

func (a axis) atPower(power float64) float64 {
	return a.left + (a.right-a.left)*(power-float64(a.low))/float64(a.high-a.low)
}

// label names the row's list in lines of at most so many letters.
func (row Row) label(letters int) []string {
	if len(row.Strategies) == 0 {
		return []string{engine + " engine"}
	}
	return text.Wrap(strings.Join(row.Strategies, ", "), letters)
}
