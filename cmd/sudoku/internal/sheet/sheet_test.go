package sheet

import (
	"fmt"
	"html"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant"
)

var (
	a5    = Paper{148, 210}
	trade = Paper{6 * inch, 9 * inch}
	cage  = variant.Cage{Sum: 17, Cells: []sudoku.Cell{{Row: 0, Col: 0}, {Row: 0, Col: 1}}}
)

// figures returns so many of one empty puzzle.
func figures(t *testing.T, count, size int, rules ...variant.Rule) []Figure {
	t.Helper()
	p, classic := variant.Puzzle{Clues: variant.NewGrid(size), Rules: rules}, size == 9 && len(rules) == 0
	var svg strings.Builder
	write := func() error { return variant.WriteSVG(&svg, p, variant.SVGOptions{}) }
	if classic {
		write = func() error { return sudoku.WriteSVG(&svg, sudoku.Grid{}, sudoku.SVGOptions{}) }
	}
	if err := write(); err != nil {
		t.Fatal(err)
	}
	return slices.Repeat([]Figure{{
		Label: "easy", Rules: variant.Describe(p), Size: size, Classic: classic, FinePrint: len(rules) > 0,
		Draw: func() (string, error) { return svg.String(), nil },
	}}, count)
}

// printed numbers the puzzles of s, gives a book its solutions, and returns the HTML of each page.
func printed(t *testing.T, s Sheet) (pages []string, warnings string) {
	t.Helper()
	number := 0
	for _, c := range s.Chapters {
		for i := range c.Puzzles {
			number++
			c.Puzzles[i].Number = number
		}
		if s.Book {
			s.Solutions = append(s.Solutions, c.Puzzles...)
		}
	}
	s.Warn = func(format string, args ...any) { warnings += fmt.Sprintf(format+"\n", args...) }
	var out strings.Builder
	if err := s.Write(&out); err != nil {
		t.Fatal(err)
	}
	return strings.Split(out.String(), "<section>")[1:], warnings
}

func counts(pages []string) (grids []int) {
	for _, page := range pages {
		grids = append(grids, strings.Count(page, "<figure>"))
	}
	return grids
}

func TestPagesOfASmallBook(t *testing.T) {
	t.Parallel()
	for paper, want := range map[Paper][]int{
		A4:    {0, 0, 6, 1, 4, 1, 2, 7, 6, 1},
		trade: {0, 0, 2, 2, 2, 1, 2, 2, 1, 1, 1, 7, 2, 2, 2, 1},
		a5:    {0, 0, 2, 2, 2, 1, 1, 2, 2, 1, 1, 7, 2, 2, 2, 1},
	} {
		pages, warnings := printed(t, Sheet{Book: true, Paper: paper, Chapters: []Chapter{
			{"Classic", figures(t, 7, 9)}, {"Killers", figures(t, 5, 9, cage)}, {"Giants", figures(t, 2, 16)},
		}})
		if got := counts(pages); !slices.Equal(got, want) || warnings != "" {
			t.Errorf("%v: pages of %v, want %v; %s", paper, got, want, warnings)
		}
	}
}

func TestALargeGridLeavesTheOthersAlone(t *testing.T) {
	t.Parallel()
	pages, _ := printed(t, Sheet{Chapters: []Chapter{{Puzzles: slices.Concat(figures(t, 12, 9), figures(t, 1, 25), figures(t, 5, 9), figures(t, 3, 16))}}})
	if got, want := counts(pages), []int{6, 6, 1, 5, 2, 1}; !slices.Equal(got, want) {
		t.Errorf("pages of %v, want %v", got, want)
	}
}

func TestLongContentsLeadToTheChapters(t *testing.T) {
	t.Parallel()
	s := Sheet{Book: true, Paper: a5}
	for i := range 30 {
		s.Chapters = append(s.Chapters, Chapter{fmt.Sprint(strings.Repeat("Very ", i), "long"), figures(t, 2, 9)})
	}
	pages, _ := printed(t, s)
	entries := regexp.MustCompile(`<bdi>(.*)</bdi><i></i><b>(\d+)`).FindAllStringSubmatch(strings.Join(pages, ""), -1)
	if len(entries) != len(s.Chapters)+1 || !strings.Contains(pages[2], "<bdi>") {
		t.Errorf("%d entries, want %d on several pages", len(entries), len(s.Chapters)+1)
	}
	for _, entry := range entries {
		number, _ := strconv.Atoi(entry[2])
		if page := pages[number-1]; !strings.Contains(page, ">"+entry[1]+"</h2>") || !strings.Contains(page, entry[2]+"</b></footer>") ||
			strings.Count(page, "<figure>") < 2 {
			t.Errorf("%q does not open page %d with two puzzles", entry[1], number)
		}
	}
}

func TestSumsAreLargeEnough(t *testing.T) {
	t.Parallel()
	pattern := regexp.MustCompile(`(?s)width: ([\d.]+)mm">.*?viewBox="\S+ \S+ (\d+).*?scale\(([\d.]+)\).*?font-size="(\d+)"[^>]*>17<`)
	outside := variant.Sandwich{At: sudoku.Cell{Row: -1}}
	for _, paper := range []Paper{A4, a5, trade, {280, 160}} {
		for _, perPage := range []int{0, 12} {
			puzzles := slices.Concat(figures(t, 6, 9, cage), figures(t, 4, 9, cage, outside), figures(t, 2, 16, cage))
			pages, warnings := printed(t, Sheet{Book: true, Paper: paper, PerPage: perPage, Chapters: []Chapter{{"Killers", puzzles}}})
			sums := pattern.FindAllStringSubmatch(strings.Join(pages, ""), -1)
			if len(sums) != 2*len(puzzles) || strings.Contains(warnings, "fewer than 12") != (perPage > 0) {
				t.Errorf("%v, %d a page: %d sums, and the warnings %q", paper, perPage, len(sums), warnings)
			}
			for _, sum := range sums {
				number := func(i int) float64 { n, _ := strconv.ParseFloat(sum[i], 64); return n }
				if font := number(1) / number(2) * number(3) * number(4) / point; font < 6 {
					t.Errorf("%v, %d a page: a sum of %.2f pt", paper, perPage, font)
				}
			}
		}
	}
}

func TestAPaperTooSmallForSums(t *testing.T) {
	t.Parallel()
	var out strings.Builder
	err := Sheet{Paper: a5, Chapters: []Chapter{{Puzzles: figures(t, 1, 25, cage)}}}.Write(&out)
	if err == nil || !strings.Contains(err.Error(), "needs a width of 181 mm") || out.Len() > 0 {
		t.Errorf("got %v, and %d bytes", err, out.Len())
	}
	// Without a paper, every puzzle prints.
	_, warnings := printed(t, Sheet{Chapters: []Chapter{{Puzzles: figures(t, 1, 25, cage, variant.Sandwich{At: sudoku.Cell{Row: -1}})}}})
	if !strings.Contains(warnings, "so they are smaller") {
		t.Errorf("the warnings are %q", warnings)
	}
}

func TestLongTextIsKeptWhole(t *testing.T) {
	t.Parallel()
	for _, length := range []int{1, 30, 300, 3000} {
		puzzles := figures(t, 3, 9, cage)
		puzzles[1].Title, puzzles[1].Author = strings.Repeat("Ŧ", length), strings.Repeat("Å ", length)
		puzzles[1].Prose = strings.Repeat("数", length) + strings.Repeat("\n¶", length/10)
		pages, _ := printed(t, Sheet{Paper: a5, Chapters: []Chapter{{Puzzles: puzzles}}})
		for letter, want := range map[string]int{"Ŧ": length, "Å": length, "数": length, "¶": length / 10, "<figure>": 3} {
			if got := strings.Count(strings.Join(pages, ""), letter); got != want {
				t.Errorf("%d of %s, want %d", got, letter, want)
			}
		}
	}
	if _, warnings := printed(t, Sheet{Title: strings.Repeat("long ", 99), Chapters: []Chapter{{Puzzles: figures(t, 1, 9)}}}); !strings.Contains(warnings, "the title is cut") {
		t.Errorf("the warnings are %q", warnings)
	}
}

func TestAChapterStatesEachRuleOnce(t *testing.T) {
	t.Parallel()
	puzzles := slices.Concat(figures(t, 2, 9, cage), figures(t, 1, 9), figures(t, 1, 9, cage, variant.AntiKing{}))
	pages, _ := printed(t, Sheet{Book: true, Paper: A4, Chapters: []Chapter{{"Mixed", puzzles}}})
	rules := regexp.MustCompile(`class="rule">.*`).FindAllString(strings.Join(pages, ""), -1)
	if want := []string{"once each.</p>", "cage. (Puzzles 1–2, 4)</p>", "digit. (Puzzle 4)</p>"}; !slices.EqualFunc(rules, want, strings.HasSuffix) {
		t.Errorf("got %q, want them to end in %q", rules, want)
	}
}

func TestWordsKeepAnyScriptAndGiveNoOrders(t *testing.T) {
	t.Parallel()
	const words, want = "数\u202e独\x1b</style><b>", "数独\ufffd</style><b>"
	puzzles := figures(t, 1, 9)
	puzzles[0].Title, puzzles[0].Author, puzzles[0].Prose = words+"1", words+"2", words+"3"
	pages, _ := printed(t, Sheet{Book: true, Paper: A4, Title: words + "4", Chapters: []Chapter{{words + "5", puzzles}}})
	book := strings.Join(pages, "")
	for _, end := range "12345" {
		if !strings.Contains(book, html.EscapeString(want)+string(end)) || strings.ContainsAny(book, "\u202e\x1b") || strings.Contains(book, "</style>") {
			t.Errorf("text %c is lost or obeyed in\n%s", end, book)
		}
	}
}

func TestParsePaper(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]Paper{
		"a4": A4, "A5": a5, "LETTER": {215.9, 279.4}, "6x9in": trade, "6in × 9IN": trade, "14.8x21cm": a5, "297x210mm": {297, 210},
		"": {}, "B5": {}, "6x9": {}, "6cmx9in": {}, "0x9in": {}, "-6x9in": {}, "6x9mm": {}, "210x297in": {}, "NaNx9in": {}, "1e2x200mm": {},
	} {
		got, err := ParsePaper(name)
		if math.Hypot(got.Width-want.Width, got.Height-want.Height) > 1e-9 || (err != nil) != (want == Paper{}) {
			t.Errorf("%q gives %v, %v, want %v", name, got, err, want)
		}
	}
}

func TestBlacken(t *testing.T) {
	t.Parallel()
	for svg, want := range map[string]string{
		`<rect fill="#FF0000" stroke="#1b1f24" stroke-width="16"/>`: `<rect fill="#4c4c4c" stroke="#000000" stroke-width="16"/>`,
		`<path fill="#0f08" stroke="#4a9fd8" stroke-width="4"/>`:    `<path fill="#95959588" stroke="#000000" stroke-width="4"/>`,
		`<path fill="none" stroke="#4a9fd8" stroke-width="2"/>`:     `<path fill="none" stroke="#8c8c8c" stroke-width="2"/>`,
		`<path fill="none" stroke="#4a9fd8" stroke-width="40"/>`:    `<path fill="none" stroke="#8c8c8c" stroke-width="40"/>`,
		`<g fill="#2563c9"><text fill="#fff">#f00</text></g>`:       `<g fill="#000000"><text fill="#ffffff">#f00</text></g>`,
		`<text fill="#ff0">&lt;a fill=&#34;#f00&#34;&gt;</text>`:    `<text fill="#000000">&lt;a fill=&#34;#f00&#34;&gt;</text>`,
	} {
		if got := Blacken(svg); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
