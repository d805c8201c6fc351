package sheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sudoku/sudoku/internal/text"
)

const footerHeight = 7

// book lays out the title page, the contents, the chapters and the solutions.
func (l *layout) book() error {
	l.room = l.Height - footerHeight
	l.turnPage()
	title := block{Style: titleStyle, Text: l.Title}
	if title.height(l.Width) > l.room/2 {
		title.Style = longTitleStyle
	}
	l.write(title, block{Style: subtitleStyle, Text: text.Plural(len(l.Solutions), "puzzle") + " with solutions"})

	parts := append(slices.Clone(l.Chapters), Chapter{"Solutions", l.Solutions})
	starts := make([]int, len(parts)) // The contents point here, as they come before the pages are known.
	l.open("", "Contents")
	for i, part := range parts {
		var numbers []int
		for _, f := range part.Puzzles {
			numbers = append(numbers, f.Number)
		}
		entry := []block{{entryStyle, text.OneLine(part.Name), &starts[i]}, {Style: rangeStyle, Text: numbered(numbers)}}
		if heightOf(entry, l.Width) > l.left {
			l.turnPage()
		}
		l.write(entry...)
	}
	for i, c := range l.Chapters {
		starts[i] = l.open(fmt.Sprint("Chapter ", i+1), c.Name)
		l.write(c.rules()...)
		if err := l.place(c.Puzzles, false); err != nil {
			return err
		}
	}
	starts[len(l.Chapters)] = l.open("", "Solutions")
	return l.place(l.Solutions, true)
}

// open starts a part of the book on a new page, and returns the number of that.
func (l *layout) open(kicker, name string) int {
	l.part = text.OneLine(name)
	l.turnPage()
	start, heading := l.page().Number, block{Style: headingStyle, Text: l.part}
	if heading.lines(l.Width) > 2 {
		heading.Style = longHeadingStyle
	}
	l.write(block{Style: kickerStyle, Text: kicker}, heading)
	return start
}

// rules states each rule once, with the basic ones first. One that only some of the puzzles have names those.
func (c Chapter) rules() (blocks []block) {
	var basic, others []string
	numbers := map[string][]int{}
	for _, f := range c.Puzzles {
		for i, rule := range f.Rules {
			switch numbers[rule] = append(numbers[rule], f.Number); {
			case len(numbers[rule]) > 1:
			case i == 0:
				basic = append(basic, rule)
			default:
				others = append(others, rule)
			}
		}
	}
	for _, rule := range append(basic, others...) {
		if some := numbers[rule]; len(some) < len(c.Puzzles) {
			rule += " (" + numbered(some) + ")"
		}
		blocks = append(blocks, paragraphs(ruleStyle, rule)...)
	}
	return blocks
}

// numbered writes rising numbers as in "Puzzles 1–3, 7".
func numbered(numbers []int) string {
	if len(numbers) == 1 {
		return fmt.Sprint("Puzzle ", numbers[0])
	}
	var spans []string
	for first, i := 0, 0; i < len(numbers); i++ {
		if i+1 < len(numbers) && numbers[i+1] == numbers[i]+1 {
			continue
		}
		span := fmt.Sprint(numbers[first])
		if i > first {
			span += fmt.Sprint("–", numbers[i])
		}
		spans, first = append(spans, span), i+1
	}
	return "Puzzles " + strings.Join(spans, ", ")
}
