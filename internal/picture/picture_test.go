package picture

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/sudoku/sudoku/internal/logic"
	"github.com/sudoku/sudoku/internal/sudokutest"
	"github.com/sudoku/sudoku/internal/text"
)

func TestMain(m *testing.M) { sudokutest.Main(m) }

var anyCandidate = rapid.Map(rapid.IntRange(0, 728), func(n int) logic.Candidate { return logic.Candidate(n) })

var anyTitle = rapid.Map(rapid.SliceOf(rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{
	"</title>", "</text></svg>", "<script>", `" onload="`, "]]>", "&amp;", "%d", "\x00", "\x1b", "\xff", "\xed\xa0\x80", "\uffff", " ", "\n", strings.Repeat("W", 50),
}))), func(parts []string) string { return strings.Join(parts, "") })

// anyStep is in range, but has no technique's shape.
var anyStep = rapid.Custom(func(t *rapid.T) *logic.Step {
	some := rapid.SliceOfN(anyCandidate, 0, 6)
	s := &logic.Step{Place: some.Draw(t, "place"), Remove: some.Draw(t, "remove"), Pattern: some.Draw(t, "pattern")}
	s.Fins, s.Sets = some.Draw(t, "fins"), rapid.SliceOfN(some, 0, 5).Draw(t, "sets")
	s.Blockers = some.Draw(t, "blockers")
	s.Units = []logic.Unit{logic.Unit(rapid.IntRange(0, 26).Draw(t, "unit"))}
	for _, candidates := range rapid.SliceOfN(rapid.SliceOfN(anyCandidate, 0, 20), 0, 6).Draw(t, "chains") {
		chain := make([]logic.Link, len(candidates))
		for i, c := range candidates {
			if chain[i] = (logic.Link{Candidate: c, Group: some.Draw(t, "group"), On: rapid.Bool().Draw(t, "on")}); i > 0 {
				chain[i].From = rapid.SliceOfN(rapid.IntRange(0, i-1), 0, 3).Draw(t, "from")
			}
		}
		s.Chains = append(s.Chains, chain)
	}
	return s
})

func TestAnyPictureIsWellFormedAndKeepsToItself(t *testing.T) {
	t.Parallel()
	elements := []string{"svg", "title", "g", "rect", "circle", "path", "text"}
	rapid.Check(t, func(t *rapid.T) {
		p := Picture{Title: anyTitle.Draw(t, "title"), Step: anyStep.Draw(t, "step")}
		for decoder := xml.NewDecoder(bytes.NewReader(p.SVG())); ; {
			token, err := decoder.Token()
			if errors.Is(err, io.EOF) {
				return
			} else if err != nil {
				t.Fatal(err)
			}
			element, ok := token.(xml.StartElement)
			if ok && !slices.Contains(elements, element.Name.Local) {
				t.Fatalf("element %v", element.Name)
			}
			for _, a := range element.Attr {
				if slices.Contains([]string{"id", "class", "style", "href", "onload"}, a.Name.Local) || strings.ContainsAny(a.Value, "(%") {
					t.Fatalf("attribute %v", a)
				}
			}
		}
	})
}

func TestTitleStaysText(t *testing.T) {
	t.Parallel()
	wide := strings.Repeat("W", 30)
	for title, want := range map[string][]string{
		`<b>Tom</b> &amp; "Ann's"`:        {`<b>Tom</b> &amp; "Ann's"`},
		" two\r\n\tlines ":                {"two lines"},
		"a\x00b\xffc\u0090\uffff":         {"a\ufffdb\ufffdc\ufffd\ufffd"},
		"a \u202e b":                      {"a b"},
		strings.Repeat("数", 28) + "r6c4に": {strings.Repeat("数", 28), "r6c4に"},
		"ヒント: " + strings.Repeat("数", 28): {"ヒント: " + strings.Repeat("数", 26), "数数"},
		" \n":                       nil,
		strings.Repeat("word ", 14): {strings.Repeat("word ", 10) + "word", "word word word"},
		strings.Repeat("W", 1e5):    {wide, wide[1:] + "…", wide, wide, wide[:10]},
	} {
		var got struct {
			Lines []string `xml:"svg>text"`
		}
		if err := xml.Unmarshal((&Picture{Title: title}).SVG(), &got); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got.Lines); diff != "" {
			t.Errorf("%.20q (-want +got):\n%s", title, diff)
		}
	}
}

func TestWrappingFitsAndLosesOnlyTheMiddle(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		title := text.OneLine(anyTitle.Draw(t, "title"))
		lines := wrapTitle(title)
		for _, line := range lines {
			if textWidth(line) > titleWidth || len(lines) > titleLines {
				t.Fatalf("%q does not fit", lines)
			}
		}
		got, want := strings.ReplaceAll(strings.Join(lines, ""), " ", ""), strings.ReplaceAll(title, " ", "")
		if got == want {
			return
		}
		start, cut := strings.CutSuffix(strings.ReplaceAll(lines[0]+lines[1], " ", ""), "…")
		if !cut || len(lines) < titleLines || !strings.HasPrefix(want, start) || !strings.HasSuffix(want, got[len(start+"…"):]) {
			t.Fatalf("%q became %q", title, lines)
		}
	})
}

func TestALongTitleKeepsItsWholeConclusion(t *testing.T) {
	t.Parallel()
	for removals := 0; removals < 100; removals += 3 {
		conclusion := "so remove 5 from " + strings.Repeat("r1c1, ", removals) + "r9c9"
		title := "if r2c2 is 5, then " + strings.Repeat("r1c6 is not 1, so r3c6 is (box 2); ", 12+removals%5) + "a contradiction, " + conclusion
		for _, image := range [][]byte{(&Picture{Title: title}).SVG(), Frame(title, nil, 100, 600)} {
			var got struct {
				Lines []string `xml:"svg>text"`
			}
			if err := xml.Unmarshal(image, &got); err != nil {
				t.Fatal(err)
			}
			shown := strings.Join(got.Lines, " ")
			if !strings.HasPrefix(shown, "if r2c2 is 5") || !strings.Contains(shown, "…") || !strings.HasSuffix(shown, conclusion) ||
				removals < 20 && len(got.Lines) != titleLines {
				t.Fatalf("with %d removals the lines are %q", removals+1, got.Lines)
			}
		}
	}
	if lines := wrapTitle("a, so " + strings.Repeat("word ", 1e4)); len(lines) != 1+mostEndLines {
		t.Errorf("an endless conclusion takes %d lines", len(lines))
	}
}

func TestATitleGoesOnFromTheStartOfAClause(t *testing.T) {
	t.Parallel()
	if lines := wrapTitle(strings.Repeat("first second third fourth; ", 21) + "end"); !strings.HasPrefix(lines[2], "first ") {
		t.Errorf("the lines are %q", lines)
	}
}

func TestBlockersAreRingedAndJoinedToWhatTheyBlock(t *testing.T) {
	t.Parallel()
	const r1c1, r2c2, r2c3, r2c5 = 0, 10, 11, 13
	p := &Picture{Step: &logic.Step{Place: []logic.Candidate{logic.At(r1c1, 8)}, Units: []logic.Unit{0}, Blockers: []logic.Candidate{logic.At(r2c5, 8)}}}
	p.Cells[r2c5].Digit, p.Cells[r2c3].Digit, p.Cells[r2c2].Candidates = 9, 4, 1
	image := string(p.SVG())
	for part, want := range map[string]bool{
		`cx="1152" cy="384" r="100"`: true,
		`M1152 384L128 384`:          true,  // to r2c1
		`M1152 384L640 384`:          false, // r2c3 is filled
		`M84 340l88 88`:              true,  // mid-cell in r2c1
		`M440 440l44 44`:             true,  // in the place of r2c2's 9
		`M340 84l88 88`:              false, // nothing blocks r1c2
		">blocker<":                  true,
		">blocked<":                  true,
	} {
		if strings.Contains(image, part) != want {
			t.Errorf("showing %s should be %t", part, want)
		}
	}
	p.Step.Units, p.Step.Blockers = nil, []logic.Candidate{logic.At(r2c3, 3)}
	if image := string(p.SVG()); !strings.Contains(image, "M640 384L128 128") || strings.Contains(image, ">blocked<") {
		t.Errorf("a naked single is drawn as\n%s", image)
	}
}

func TestShapesDifferWithoutColour(t *testing.T) {
	t.Parallel()
	hues := regexp.MustCompile(`#[0-9a-f]{6}`) // all but the paper
	seen := map[string]role{}
	for _, r := range []role{inPattern, on, off, on | off, on | assumed, off | assumed, removed, removed | inPattern, removed | off, fin, inSetA, inSetB, inSetC} {
		var c canvas
		c.mark(point{}, r, "5")
		shape := hues.ReplaceAllString(c.String(), "")
		if other, ok := seen[shape]; ok {
			t.Errorf("roles %b and %b look alike", r, other)
		}
		seen[shape] = r
	}
}

func TestKeyNamesWhatIsDrawn(t *testing.T) {
	t.Parallel()
	words := regexp.MustCompile(`>([a-z]+)( [A-C])?</text>`)
	for want, step := range map[string]*logic.Step{
		"place":            {Place: []logic.Candidate{0}},
		"pattern remove":   {Pattern: []logic.Candidate{0}, Remove: []logic.Candidate{9}},
		"pattern fin":      {Pattern: []logic.Candidate{0, 9}, Fins: []logic.Candidate{9}},
		"pattern":          {Sets: [][]logic.Candidate{{0, 1}}},
		"start true group": {Chains: [][]logic.Link{{{Candidate: 0, Group: []logic.Candidate{9}, On: true}}}},
		"setA setB":        {Pattern: []logic.Candidate{0, 9}, Sets: [][]logic.Candidate{{0}, {9}}},
		"start true false both remove": {Pattern: []logic.Candidate{0}, Remove: []logic.Candidate{0}, Chains: [][]logic.Link{
			{{Candidate: 0, On: true}, {Candidate: 9}, {Candidate: 10, On: true}, {Candidate: 0}},
		}},
	} {
		var got []string
		for _, match := range words.FindAllStringSubmatch(string((&Picture{Step: step}).SVG()), -1) {
			got = append(got, match[1]+strings.TrimSpace(match[2]))
		}
		if diff := cmp.Diff(strings.Fields(want), got); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
}

func TestUnitsAreShadedInTheirPlace(t *testing.T) {
	t.Parallel()
	for unit, want := range map[logic.Unit]string{
		5:      `x="1536" y="768" width="768" height="768"`,
		9 + 1:  `x="256" y="0" width="256" height="2304"`,
		18 + 8: `x="0" y="2048" width="2304" height="256"`,
	} {
		if image := (&Picture{Step: &logic.Step{Units: []logic.Unit{unit}}}).SVG(); !bytes.Contains(image, []byte(want)) {
			t.Errorf("unit %d is not at %s", unit, want)
		}
	}
}

func TestOnlyALongKeyShrinks(t *testing.T) {
	t.Parallel()
	viewports := func(s *logic.Step) int { return bytes.Count((&Picture{Step: s}).SVG(), []byte("viewBox")) }
	s := &logic.Step{Place: []logic.Candidate{90}, Remove: []logic.Candidate{99}, Pattern: []logic.Candidate{108}, Chains: [][]logic.Link{
		{{Candidate: 0, On: true}, {Candidate: 9}, {Candidate: 10, On: true}, {Candidate: 0}},
	}}
	short := viewports(s)
	s.Fins, s.Sets = []logic.Candidate{200}, [][]logic.Candidate{{300}, {400}, {500}}
	if long := viewports(s); short != 1 || long != 2 {
		t.Errorf("the pictures have %d and %d viewports, want 1 and 2", short, long)
	}
}

func TestAGroupIsMarkedAndJoined(t *testing.T) {
	t.Parallel()
	p := &Picture{Step: &logic.Step{Chains: [][]logic.Link{{{Candidate: 4, Group: []logic.Candidate{13}, On: true}}}}}
	if got := newHighlight(p).roles[13]; got != assumed|on|grouped {
		t.Errorf("the second of the group has the role %b", got)
	}
	if band := `d="M128 128L384 128"`; !bytes.Contains(p.SVG(), []byte(band)) {
		t.Errorf("there is no band %s", band)
	}
}

func TestArrowsMeetAGroupAtItsNearestMember(t *testing.T) {
	t.Parallel()
	at := func(cell int) logic.Candidate { return logic.At(cell, 4) }
	got := arrowsOf([][]logic.Link{{
		{Candidate: at(8), On: true},
		{Candidate: at(0), Group: []logic.Candidate{at(1), at(2)}, From: []int{0}},
		{Candidate: at(18), On: true, From: []int{1}},
	}})
	if len(got) != 2 || got[0].to != at(2) || got[1].from != at(0) {
		t.Errorf("got %v", got)
	}
}

func TestACellHasTheLetterOfEachOfItsSets(t *testing.T) {
	t.Parallel()
	p := &Picture{Step: &logic.Step{Sets: [][]logic.Candidate{{logic.At(0, 8)}, {logic.At(1, 0)}, {logic.At(0, 8)}}}}
	p.Cells[0].Candidates = 1 << 6
	var got []string
	for _, match := range regexp.MustCompile(`x="(\d+)" y="(\d+)">([A-C])<`).FindAllStringSubmatch(string(p.SVG()), -1) {
		got = append(got, strings.Join(match[1:], " "))
	}
	// The first cell has its 7 and 9, so its letters stand in for 1 and 3.
	if diff := cmp.Diff([]string{"50 68 A", "206 68 C", "306 224 B"}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestArrowsFollowTheLinks(t *testing.T) {
	t.Parallel()
	got := arrowsOf([][]logic.Link{{
		{Candidate: 0, On: true},
		{Candidate: 1, From: []int{0}},
		{Candidate: 2, From: []int{0}},
		{Candidate: 3, On: true, From: []int{1, 2}},
		{Candidate: 4, From: []int{1, 2, 3}, Because: &logic.Step{}},
	}, {
		{Candidate: 5},
		{Candidate: 0, On: true, From: []int{0}},
		{Candidate: 1, From: []int{1}}, // already drawn, but now on a main line
	}})
	want := []arrow{
		{0, 1, toFalse, 0, true}, {0, 2, toFalse, 0, true}, {1, 3, toTrue, 0, false}, {2, 3, toTrue, 0, true},
		{3, 4, toNested, 0, true}, {5, 0, toTrue, 1, true},
	}
	if diff := cmp.Diff(want, got, cmp.AllowUnexported(arrow{})); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestArrowsRunFromRimToRim(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		ends := rapid.SliceOfNDistinct(anyCandidate, 2, 2, rapid.ID).Draw(t, "ends")
		from, to := markCentre(ends[0]), markCentre(ends[1])
		path := new(terrain).route(from, to, 47, 37)
		if a, b := path.from.minus(from).length(), path.to.minus(to).length(); a < 44 || a > 48 || b < 34 || b > 38 {
			t.Fatalf("%v ends %d and %d from its marks", path, a, b)
		}
	})
}

func TestArrowsGoRoundMarks(t *testing.T) {
	t.Parallel()
	from, between, to := logic.At(36, 4), logic.At(38, 4), logic.At(40, 4)
	h := newHighlight(&Picture{Step: &logic.Step{Pattern: []logic.Candidate{from, between, to}}})
	for p := range h.terrain().route(markCentre(from), markCentre(to), h.rim(from), h.rim(to)).points {
		if p.minus(markCentre(between)).length() <= markRadius {
			t.Fatalf("the arrow passes through %v", p)
		}
	}
}
