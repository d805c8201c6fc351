package variant_test

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sudoku/sudoku"
	"github.com/sudoku/sudoku/variant"
)

// drawn returns a picture and its texts, and checks that it is well formed and inert.
func drawn(t *testing.T, p variant.Puzzle, opts variant.SVGOptions) (svg string, texts []string) {
	t.Helper()
	var out strings.Builder
	if err := variant.WriteSVG(&out, p, opts); err != nil {
		t.Fatal(err)
	}
	for in := xml.NewDecoder(strings.NewReader(out.String())); ; {
		token, err := in.Token()
		if errors.Is(err, io.EOF) {
			return out.String(), texts
		}
		if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if !slices.Contains(strings.Fields("svg title g rect circle ellipse path text"), token.Name.Local) {
				t.Errorf("the picture has a <%s>", token.Name.Local)
			}
			for _, a := range token.Attr {
				if name := a.Name.Local; name == "id" || name == "style" || strings.HasPrefix(name, "on") || strings.Contains(a.Value, "url(") {
					t.Errorf("the picture has %s=%q", name, a.Value)
				}
			}
		case xml.CharData:
			if text := strings.TrimSpace(string(token)); text != "" {
				texts = append(texts, text)
			}
		}
	}
}

// No two rules may differ by colour alone.
func TestEveryRuleLeavesItsOwnMark(t *testing.T) {
	bare, _ := drawn(t, variant.Puzzle{Clues: variant.NewGrid(9)}, variant.SVGOptions{})
	seen := map[string]variant.Rule{bare: nil}
	line, one := named("11 12 13"), named("01")[0]
	for _, rule := range append(oneOfEachRule(), secretCage{variant.Cage{Cells: line}},
		variant.Thermometer{Cells: line}, variant.Palindrome{Cells: line}, variant.Whisper{Cells: line}, variant.Whisper{Gap: 4, Cells: line},
		variant.Renban{Cells: line}, variant.RegionSumLine{Cells: line}, variant.EntropicLine{Cells: line}, variant.BetweenLine{Cells: line},
		variant.ModularLine{Cells: line}, variant.Nabner{Cells: line}, variant.ZipperLine{Cells: line},
		variant.SlowThermometer{Cells: line}, variant.DoubleArrow{Cells: line}, variant.Lockout{Cells: line},
		variant.DoubleArrow{Cells: line[:1]}, variant.Lockout{Cells: line[:1]}, variant.ZipperLine{Cells: line[:1]},
		variant.Sandwich{Sum: 3, At: one}, variant.XSum{Sum: 3, At: one}, variant.Skyscraper{Visible: 3, At: one},
		variant.Odd{}, variant.Even{}, variant.Minimum{}, &variant.Maximum{},
		variant.BetweenLine{Cells: line[:1]}, variant.Arrow{Bulb: named("11 33"), Shaft: named("11")},
	) {
		svg, _ := drawn(t, variant.Puzzle{Clues: variant.NewGrid(9), Rules: []variant.Rule{rule}}, variant.SVGOptions{})
		svg = colours.ReplaceAllString(svg, "")
		if other, same := seen[svg]; same || svg == colours.ReplaceAllString(bare, "") {
			t.Errorf("%#v looks like %#v", rule, other)
		}
		seen[svg] = rule
	}
}

var colours = regexp.MustCompile(`#[0-9a-f]+`)

func TestPictureShowsItsNumbers(t *testing.T) {
	p := variant.Puzzle{Clues: variant.NewGrid(16), Rules: []variant.Rule{
		variant.Cage{Sum: 31, Cells: named("12 13")},
		variant.LittleKiller{Sum: 99, At: named("00")[0], Direction: variant.DownRight},
		variant.PencilMarks{Cell: named("22")[0], Digits: []uint8{2, 14}},
		variant.AntiKnight{},
	}}
	entries := variant.NewGrid(16)
	p.Clues[0][0], entries[0][0], entries[15][15] = 16, 5, 12
	_, texts := drawn(t, p, variant.SVGOptions{Entries: entries})
	if want := []string{"Sudoku", "31", "99", "2", "14", "16", "12", "• anti-knight"}; !slices.Equal(texts, want) {
		t.Errorf("got %q, want %q", texts, want)
	}
}

func TestDutchWhisperIsOrange(t *testing.T) {
	for size, want := range map[int]bool{9: true, 6: false} {
		p := variant.Puzzle{Clues: variant.NewGrid(size), Rules: []variant.Rule{variant.Whisper{Gap: 4, Cells: named("11 12")}}}
		svg, texts := drawn(t, p, variant.SVGOptions{})
		if strings.Contains(svg, "#ff9a00") != want || slices.Contains(texts, "Dutch whisper") != want || !slices.Contains(texts, "≥4") {
			t.Errorf("at size %d: %s", size, svg)
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const text = `"><script>x</script>&`
	quoted, _ := json.Marshal(text)
	drawings := strings.ReplaceAll(`{"cage":[{"cells":["R1C1"],"value":T,"outlineC":T}],`+
		`"circle":[{"cells":["R1C1"],"value":T,"baseC":"url(#a)","fontC":T,"width":1e300}],"line":[{"lines":[["R1C1"],[]],"outlineC":T}]}`, "T", string(quoted))
	_, texts := drawn(t, variant.Puzzle{Clues: variant.NewGrid(4), Drawings: json.RawMessage(drawings)}, variant.SVGOptions{Title: text})
	if want := slices.Repeat([]string{text}, 4); !slices.Equal(texts, want) {
		t.Errorf("got %q, want %q", texts, want)
	}
	drawn(t, variant.Puzzle{Clues: variant.NewGrid(4)}, variant.SVGOptions{Title: "\x00\xff\uffff"})
}

func TestWriteSVGRefuses(t *testing.T) {
	var out bytes.Buffer
	p, entries := variant.Puzzle{Clues: variant.NewGrid(4)}, variant.NewGrid(4)
	entries[1][1] = 5
	if err := variant.WriteSVG(&out, p, variant.SVGOptions{Entries: entries}); !errors.Is(err, sudoku.ErrRange) {
		t.Errorf("an entry out of range: %v", err)
	}
	for _, d := range []uint8{0, 5} {
		if err := variant.WriteSVG(&out, p, variant.SVGOptions{Marks: func(sudoku.Cell) []uint8 { return []uint8{d} }}); !errors.Is(err, sudoku.ErrRange) {
			t.Errorf("the mark %d: %v", d, err)
		}
	}
	p.Rules = []variant.Rule{variant.Thermometer{}}
	if err := variant.WriteSVG(&out, p, variant.SVGOptions{}); !errors.As(err, new(*variant.RuleError)) {
		t.Errorf("a malformed rule: %v", err)
	}
	if out.Len() > 0 {
		t.Errorf("wrote %q", &out)
	}
}

func TestPictureShowsAPlayersOwnMarks(t *testing.T) {
	t.Parallel()
	p := variant.Puzzle{Clues: variant.NewGrid(4), Symbols: "ABCD", Rules: []variant.Rule{variant.PencilMarks{Cell: sudoku.Cell{Col: 2}, Digits: []uint8{2, 4}}}}
	entries := variant.NewGrid(4)
	entries[0][0], entries[0][1] = 1, 1
	marks := map[sudoku.Cell][]uint8{{Col: 1}: {3}, {Col: 2}: {1, 2}} // The first is under an entry.
	svg, texts := drawn(t, p, variant.SVGOptions{Entries: entries, Marks: func(c sudoku.Cell) []uint8 { return marks[c] }})
	if got, want := strings.Join(texts, " "), "Sudoku A A D A B"; got != want {
		t.Errorf("the picture has %q, want %q", got, want)
	}
	if strings.Count(svg, "underline") != 1 || !strings.Contains(svg, `"underline">D<`) {
		t.Errorf("want only the setter's D underlined:\n%s", svg)
	}
}

func TestTagsNameThePartsAndChangeNothing(t *testing.T) {
	t.Parallel()
	p := variant.Puzzle{Clues: variant.NewGrid(4), Rules: []variant.Rule{variant.AntiKing{}, variant.Sandwich{Sum: 5, At: sudoku.Cell{Row: -1}}}}
	opts := variant.SVGOptions{Marks: func(sudoku.Cell) []uint8 { return []uint8{3} }}
	plain, _ := drawn(t, p, opts)
	opts.Tagged = true
	tagged, _ := drawn(t, p, opts)
	for tag, want := range map[string]int{`"grid" width="400" height="400"`: 1, `"mark" data-digit="3"`: 16, `"key"`: 2} {
		if got := strings.Count(tagged, "data-part="+tag); got != want {
			t.Errorf("%d parts are %s, want %d", got, tag, want)
		}
	}
	if tags := regexp.MustCompile(`<\w+ data-part.*\n|</g>\n`); tags.ReplaceAllString(tagged, "") != tags.ReplaceAllString(plain, "") {
		t.Errorf("tags changed the picture from\n%s\nto\n%s", plain, tagged)
	}
}
