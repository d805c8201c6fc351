package scan

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/sudoku/sudoku/internal/sudokutest"
)

func TestMain(m *testing.M) { sudokutest.Main(m) }

// The grids of the tests. Each is named in a result by its key.
var known = map[string]string{
	"A": "....3....4.2...........8.3..2.4....8.7.3...9...1.95..7.98..1.72...9...4........81",
	"B": "....2...5.3..1...4....63.7......185.31.......6...741.2.......67.....2..1.5.7..4.8",
	"S": "587134269432769815169258734923476158875312496641895327398541672216987543754623981", // solves A
	"T": ".........7...8....1....56.92.5.7.....1.5.24....6.1...76....98..5..42....9..7.15..", // top row empty
	"U": "7...8....1....56.92.5.7.....1.5.24....6.1...76....98..5..42....9..7.15...........", // bottom row empty
	"L": ".7.1.2.96.....5.1......6..7.8.7......1.5.24...6.1...7...5..98....42.......7.15..3", // left column empty
	"C": "123456789456......7.9.2...........9.3.......1.9...........9...8..8...5.......8...", // counts along its top
	"D": "1...5.7..2.......83..9.....4....8...5.1......6.....9..7...1....8.......39..2.....", // counts down its left
}

var a, b, s = known["A"], known["B"], known["S"]

// rowsOf writes a known grid with the given separator and blank, each row through the format.
func rowsOf(name, separator, blank string, format func(index int, row string) string) []string {
	var rows []string
	for i := range 9 {
		cells := strings.Split(known[name][9*i:9*i+9], "")
		for c := range cells {
			if cells[c] == "." {
				cells[c] = blank
			}
		}
		row := strings.Join(cells, separator)
		if format != nil {
			row = format(i, row)
		}
		rows = append(rows, row+"\n")
	}
	return rows
}

func join(rows []string) string                 { return strings.Join(rows, "") }
func grid(name, separator, blank string) string { return join(rowsOf(name, separator, blank, nil)) }
func zeros(name string) string                  { return grid(name, ",", "0") }
func empties(name string) string                { return grid(name, ",", "") }

// each writes every row through a format in which %[1]s is the row, %[2]d its index and %[3]d its number.
func each(name, separator, blank, format string) string {
	return join(rowsOf(name, separator, blank, func(i int, row string) string {
		return fmt.Sprintf(format+"%.0[1]s", row, i, i+1)
	}))
}

// drawn writes a known grid into a picture of a row, in which each # is a cell.
func drawn(name, blank, picture string) string {
	return join(rowsOf(name, "", ".", func(_ int, row string) string {
		text := picture
		for _, c := range row {
			text = strings.Replace(text, "#", strings.Replace(string(c), ".", blank, 1), 1)
		}
		return text
	}))
}

// between puts a line between each n lines of text.
func between(n int, line, text string) string {
	rows := strings.SplitAfter(text, "\n")
	for i := n; i < len(rows)-1; i += n {
		rows[i] = line + "\n" + rows[i]
	}
	return join(rows)
}

func without(index int, text string) string {
	rows := strings.SplitAfter(text, "\n")
	return join(rows[:index]) + join(rows[index+1:])
}

func spread(name, separator, blank string) string {
	return strings.ReplaceAll(strings.TrimSuffix(grid(name, separator, blank), "\n"), "\n", separator)
}

func nested(name, blank string) string {
	return "[" + strings.TrimSuffix(strings.ReplaceAll(each(name, ", ", blank, "[%s]"), "\n", ", "), ", ") + "]"
}

func names(format string, from, count int) string {
	var list []string
	for i := range count {
		list = append(list, fmt.Sprintf(format, from+i))
	}
	return strings.Join(list, ",")
}

func wide(text string, bigEndian bool) string {
	var out []byte
	for _, u := range utf16.Encode([]rune(text)) {
		if bigEndian {
			u = u<<8 | u>>8
		}
		out = append(out, byte(u), byte(u>>8))
	}
	return string(out)
}

func replace(text, old, with string) string { return strings.Replace(text, old, with, 1) }

const commas = ",,,,,,,,\n"

// nameOf returns the key of a known grid, or the cells of another.
func nameOf(g Grid) string {
	text := sudokutest.Line(g)
	for name, line := range known {
		if line == text {
			return name
		}
	}
	return text
}

// results describes each record: a grid by its name, a fault as "line: cause".
func results(tb testing.TB, source io.Reader) []string {
	tb.Helper()
	var list []string
	for scanner := New(source); ; {
		r, err := scanner.Next()
		if errors.Is(err, io.EOF) {
			return list
		} else if err != nil {
			tb.Fatal(err)
		}
		text := nameOf(r.Grid)
		if r.Fault != nil {
			text = fmt.Sprintf("%d: %s", r.Fault.Line, r.Fault.Cause)
		}
		list = append(list, text)
	}
}

// A form is a text and the start of each of its results, with " | " between them.
type form struct{ name, text, want string }

func check(t *testing.T, forms []form) {
	t.Helper()
	for _, f := range forms {
		got, want := results(t, strings.NewReader(f.text)), strings.Split(f.want, " | ")
		if f.want == "" {
			want = nil
		}
		same := len(got) == len(want)
		for i := 0; same && i < len(got); i++ {
			same = strings.HasPrefix(got[i], want[i])
		}
		if !same {
			t.Errorf("%s: %.70q\n got %.300s\nwant %s", f.name, f.text, strings.Join(got, " | "), f.want)
		}
	}
}

func TestEncodings(t *testing.T) {
	t.Parallel()
	crlf := strings.ReplaceAll("Rätsel 😀\n"+zeros("A"), "\n", "\r\n")
	check(t, []form{
		{"UTF-16 LE", wide("\ufeff"+crlf, false), "A"},
		{"UTF-16 BE", wide("\ufeff"+crlf, true), "A"},
		{"UTF-16 LE, unmarked", wide(crlf, false), "A"},
		{"UTF-16 BE, unmarked", wide(crlf, true), "A"},
		{"UTF-32", "\xff\xfe\x00\x00" + wide(wide(zeros("A"), false), false), "A"},
		{"UTF-16 cut in a character", wide("\ufeff"+empties("B"), false)[:len(empties("B"))*2-1], "9: cell 9"},
		{"Windows-1252", "R\xe4tsel \x96 f\xfcr M\xe4rz\n" + zeros("A"), "A"},
		{"Shift JIS", "\x90\x94\x93\xc6,,,,,,,,\n" + empties("A"), "A"},
		{"two files with marks, joined", "\ufeff" + zeros("A") + "\ufeff" + zeros("B"), "A | B"},
		{"doubled CR", strings.ReplaceAll(zeros("A")+"\n"+zeros("B"), "\n", "\r\r\n"), "A | B"},
		{"end-of-file mark", zeros("A") + "\x1a", "A"},
		{"no-break spaces", grid("A", "\u00a0", "·"), "A"},
		{"full-width", strings.NewReplacer("3", "３", ",", "，").Replace(zeros("A")), "A"},
		{"old workbook", "\xd0\xcf\x11\xe0\xa1\xb1", "1: a workbook"},
		{"gzip", "\x1f\x8b\x08\x00\n" + zeros("A"), "1: a compressed file"},
		{"UTF-32 BE", "\x00\x00\xfe\xff" + wide(wide(zeros("A"), true), true), "A"},
		{"PDF", "%PDF-1.4\n" + zeros("A"), "1: a picture or PDF"},
		{"a program", "\x7fELF\x02\n" + zeros("A"), "1: binary data"},
		{"such bytes in a later title", zeros("A") + "GIF8 puzzles\n" + zeros("B"), "A | B"},
		{"legacy no-break spaces", grid("A", "\xa0", "0"), "A"},
		{"typographic blanks", grid("A", " ", "–") + "\n" + grid("B", " ", "×"), "A | B"},
		{"typographic quotes", each("A", "”,“", "0", "“%s”"), "A"},
		{"nothing but NULs", strings.Repeat("\x00", 5*maxRecord), "1: binary data"},
	})
}

func TestSeparatorsAndCells(t *testing.T) {
	t.Parallel()
	check(t, []form{
		{"savetxt", strings.ReplaceAll(grid("A", ".000000000000000000e+00 ", "0"), "\n", ".000000000000000000e+00\n"), "A"},
		{"decimal commas", each("A", ",0;", "0", "%s,0"), "A"},
		{"quoted decimal commas", each("A", `,00","`, "0", `"%s,00"`), "A"},
		{"comma and tab", grid("A", ",\t", "0"), "A"},
		{"tabs and empty cells", grid("T", "\t", ""), "T"},
		{"indented by a tab", each("A", " ", "0", "\t%s"), "A"},
		{"a space for a blank", grid("T", ",", " "), "T"},
		{"single quotes", each("A", "','", "", "'%s'"), "A"},
		{"a row in one cell", each("A", ",", "0", `"%s"`), "A"},
		{"a row in one padded cell", each("A", "", "0", "%s;;;"), "A"},
		{"declared colon", "sep=:\n" + grid("T", ":", ""), "T"},
		{"declared bar", "\"sep=|\"\n" + grid("L", "|", ""), "L"},
		{"thirds", drawn("A", "0", "### ### ###"), "A"},
		{"tabs between the boxes", drawn("A", "0", "# # #\t# # #\t# # #"), "A"},
		{"commas and bars", drawn("A", "0", "#,#,# | #,#,# | #,#,#"), "A"},
		{"bars as fields", between(3, "-,-,-,+,-,-,-,+,-,-,-", drawn("A", "", "#,#,#,|,#,#,#,|,#,#,#")), "A"},
		{"spacer rows and columns", between(3, ",,,,,,,,,,", drawn("A", "", "#,#,#,,#,#,#,,#,#,#")), "A"},
		{"compact with spaces", grid("T", "", " "), "T"},
		{"spaced with spaces", grid("T", " ", " "), "T"},
		{"dashes", grid("T", "", "-"), "T"},
		{"stars", grid("U", " ", "*") + "\n" + grid("T", "", "x"), "U | T"},
		{"R", `"",` + names(`"V%d"`, 1, 9) + "\n" + each("A", ",", "NA", `"%[3]d",%[1]s`), "A"},
		{"R, write.table", strings.ReplaceAll(names(`"V%d"`, 1, 9), ",", " ") + "\n" + each("A", " ", "NA", `"%[3]d" %[1]s`), "A"},
		{"R, print of a matrix", "      [,1] [,2] [,3] [,4] [,5] [,6] [,7] [,8] [,9]\n" + each("A", "   ", "NA", " [%[3]d,]    %[1]s"), "A"},
		{"pandas, to_string", "   0  1  2  3  4  5  6  7  8\n" + each("A", "  ", "<NA>", "%[2]d  %[1]s") + "\n[9 rows x 9 columns]\n", "A"},
		{"comments after rows", each("A", ",", "", "%s # row %[3]d"), "A"},
		{"a cell of two digits", replace(grid("A", " ", "0"), "0 3", "03"), `1: cell 4: "03"`},
		{"a question mark", replace(zeros("A"), "3", "?"), `1: cell 5: "?"`},
		{"a negative number", replace(zeros("A"), "4", "-4"), `2: cell 1: "-4"`},
		{"thirty", replace(zeros("A"), "3", "3e1"), `1: cell 5: "3e1"`},
		{"a spreadsheet's error", replace(zeros("A"), "0", "#REF!"), `1: cell 1: "#REF!"`},
		{"a spreadsheet's error last", replace(grid("A", ", ", ""), ", \n", ", #N/A\n"), `1: cell 9: "#N/A"`},
		{"an unknown blank", grid("T", ",", "N/A"), `1: cell 1: "N/A"`},
		{"semicolons after commas", each("T", ",", "", "%s;;"), "T"},
		{"the letter O throughout", grid("A", ",", "O"), `1: cell 1: "O"`},
		{"escapes", replace(zeros("A"), "3", "\x1b[2J"+strings.Repeat("é", 40)), `1: cell 5: "\x1b[2Jéééééééé..."`},
	})
}

func TestDrawnGrids(t *testing.T) {
	t.Parallel()
	framed := func(n int, rule, text string) string { return rule + "\n" + between(n, rule, text) + rule + "\n" }
	markdown := "|---|:-:|---|---|---|---|---|---|---|\n"
	table := each("T", " | ", " ", "| %s |")
	check(t, []form{
		{"framed", framed(3, "+-------+-------+-------+", drawn("A", ".", "| # # # | # # # | # # # |")), "A"},
		{"framed, with spaces", framed(3, "+-------+-------+-------+", drawn("T", " ", "| # # # | # # # | # # # |")), "T"},
		{"unframed, with spaces", between(3, "------+-------+------", drawn("L", " ", "# # # | # # # | # # #")), "L"},
		{"narrow, with spaces", between(3, "---+---+---", drawn("T", " ", "###|###|###")), "T"},
		{"box characters", framed(1, "╟───┼───┼───╫───┼───┼───╫───┼───┼───╢", drawn("T", " ", "║ # │ # │ # ║ # │ # │ # ║ # │ # │ # ║")), "T"},
		{"doubled bars", drawn("A", "0", "|| # | # | # || # | # | # || # | # | # ||"), "A"},
		{"doubled bars, with spaces", drawn("A", " ", "|| # | # | # || # | # | # || # | # | # ||"), "A"},
		{"clues in brackets", framed(3, "├─────────┼─────────┼─────────┤", drawn("S", "", "│[#] # [#]│ #  #  # │[#][#] # │")), "S"},
		{"labels", "    1 2 3   4 5 6   7 8 9\n" + framed(3, "  +-------+-------+-------+", each("A", " ", ".", "%[3]d | %[1]s |")), "A"},
		{"letters", "  A B C  D E F  G H I\n" + between(3, "", each("A", " ", ".", "%[3]d %[1]s")), "A"},
		{"labels on every side", "  1 2 3 4 5 6 7 8 9\n" + each("A", " ", ".", "%[3]d %[1]s %[3]d") + "  1 2 3 4 5 6 7 8 9\n", "A"},
		{"two frames that touch", strings.Repeat(framed(3, "*-----------*", drawn("A", ".", "|###|###|###|")), 2), "A | A"},
		{"rules like empty rows", between(3, "---|---|---", drawn("A", ".", "###|###|###")), "A"},
		{"underlined title", "Puzzle 1\n---------\n" + grid("A", "", "0"), "A"},
		{"spacer lines", between(1, "|       |       |       |", drawn("A", ".", "| # # # | # # # | # # # |")), "A"},
		{"Markdown", "| A | B | C | D | E | F | G | H | I |\n" + markdown + table, "T"},
		{"Markdown, numbered", "| 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |\n" + markdown + table, "T"},
		{"Markdown, empty header", "| | | | | | | | | |\n" + markdown + each("A", " | ", " ", "| %s |"), "A"},
		{"Markdown, no header", replace(table, "\n", "\n"+markdown), "T"},
		{"Markdown, index", "|    | 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 |\n|---:" + markdown + each("A", " | ", "nan", "|  %[2]d | %[1]s |"), "A"},
		{"fenced", "```csv\n" + zeros("A") + "```\n", "A"},
		{"a missing dot", replace(drawn("A", ".", "# # # | # # # | # # #"), "4 . 2", "4 2"), "2: 8 cells"},
		{"a missing digit", replace(drawn("S", "", "# # # | # # # | # # #"), "4 3 2", "3 2"), "2: 8 cells"},
		{"a short row that could have spaces", replace(grid("S", " ", ""), " 6 9 8 1 5", " 6"), "2: 5 cells"},
	})
}

func TestTitlesHeadersAndLabels(t *testing.T) {
	t.Parallel()
	var forms []form
	for _, title := range []string{
		"Sudoku", "puzzle", "Puzzle,12", "Sudoku,Easy", "Sudoku 9 x 9", "1", "2024", "4.5", "9 9", "#1", "No. 12", "[Puzzle]", "(1)",
		"2019-05-01", "1/5/2019 12:30", "25.12.2020,,,,,,,,", "Puzzle 1,,,,,,,,", "Level,3,,,,,,,", ",,,,Sudoku,,,,", "*** Sudoku ***",
		`"Hard, very hard",,,,,,,,`, `"Unclosed`, "Puzzle 7 of 12 from page 3 of 9", "Sudoku [hard] (9x9)", "Seed 123456789", "数独",
		"one,two,three,four,five,six,seven,eight,nine", "A,B,C,D,E,F,G,H,I", "ABCDEFGHI", "0,1,2,3,4,5,6,7,8", "1,2,3,4,5,6,7,8,9",
		"Author,Anon\nDate,2020-01-01", "Sudoku,,,,,,,,\nby Anon,,,,,,,,\n,,,,,,,,", "Difficulty: 3", "Grid01", "9x9", "Sudoku - 1 - 2",
	} {
		forms = append(forms, form{"title", title + "\n" + zeros("A"), "A"}, form{"title", title + "\n\n" + empties("A"), "A"},
			form{"titles", title + "\n" + empties("A") + title + "\n" + empties("B"), "A | B"})
	}
	check(t, append(forms, []form{
		{"a row that counts", zeros("C"), "C"},
		{"a header above a row that counts", "1,2,3,4,5,6,7,8,9\n" + zeros("C"), "C"},
		{"a row that counts, and padding", zeros("C") + commas, "C"},
		{"a header or padding", empties("C") + commas, "1: cannot tell whether"},
		{"a header that clashes", "1,2,3,4,5,6,7,8,9\n" + empties("U"), "U"},
		{"a header above two grids", "0,1,2,3,4,5,6,7,8\n" + zeros("A") + zeros("B"), "A | B"},
		{"a header above bands", "1 2 3 4 5 6 7 8 9\n" + between(3, "", grid("A", " ", "0")), "A"},
		{"a header and padding", "0,1,2,3,4,5,6,7,8\n" + empties("A") + strings.Repeat(commas, 8), "A"},
		{"a blank in the corner", "0,1,2,3,4,5,6,7,8,9\n" + each("A", ",", "0", "%[3]d,%[1]s"), "A"},
		{"a header for ten columns", "0,1,2,3,4,5,6,7,8,9\n" + each("A", ",", "0", "5,%s"), "2: 10 cells"},
		{"an index", each("A", ",", "0", "%[2]d,%[1]s"), "A"},
		{"an index that runs on", "," + names("%d", 0, 9) + "\n" + each("A", ",", "", "%[2]d,%[1]s") + each("B", ",", "", "1%[2]d,%[1]s"), "A | B"},
		{"worded labels", "Puzzle 1,,,,,,,,,\n" + each("T", ",", "", "Row %[3]d,%[1]s"), "T"},
		{"labels of two words", each("A", " ", "0", "Row %[3]d: %[1]s"), "A"},
		{"labels on compact rows", each("A", "", "0", "r%[3]d %[1]s") + "\n" + each("B", "", ".", "Row%[3]d %[1]s"), "A | B"},
		{"named extra columns", "id,row," + names("c%d", 1, 9) + ",sum\n" + each("A", ",", "0", "7,%[3]d,%[1]s,45"), "A"},
		{"a header settles the columns", names("c%d", 1, 9) + ",\n" + each("L", ",", "", "%s,"), "L"},
		{"a column that counts", zeros("D"), "D"},
		{"a column that counts, and a trailing comma", each("D", ",", "0", "%s,"), "D"},
		{"an index or a trailing comma", each("D", ",", "", "%s,"), "1: 10 columns, some of them empty"},
		{"a mistyped row is no title", "0,0,0,0,l,0,0,0,0\n" + zeros("A"), "1: the block that starts here has 10 rows"},
		{"a short row is no title", "0,0,3\n" + zeros("A"), "1: the block"},
		{"a word in a sparse row", replace(empties("A"), "3", "three"), `1: cell 5: "three"`},
		{"a lone slip, and padding", replace(empties("A"), "3", "l") + commas, `1: cell 5: "l"`},
		{"a title and eight rows", "Grid 01\n" + without(3, grid("A", "", "0")), "2: the grid that starts here has 8 rows"},
		{"zeros lost in a spreadsheet", strings.NewReplacer("\n00", "\n", "\n0", "\n").Replace("\n" + grid("A", "", "0")), "2: 7 cells"},
	}...))
}

func TestPaddingAndGaps(t *testing.T) {
	t.Parallel()
	bands := func(name string) string { return between(3, "", zeros(name)) }
	check(t, []form{
		{"padding all round", commas + commas + each("A", ",", "", ",,%s,,,") + commas, "A"},
		{"a wide sheet", each("A", ",", "", "%s"+strings.Repeat(",", 1000)), "A"},
		{"an empty last row, and padding", empties("U") + strings.Repeat(commas, 30), "U"},
		{"an empty first row, and padding above", commas + empties("T"), "T"},
		{"an empty first row, and padding below", empties("T") + commas, "1: 10 rows, the first and last empty"},
		{"only the unclear grid is refused", empties("A") + commas + empties("T") + commas + empties("B"), "A | 11: 10 rows | B"},
		{"grids that touch", empties("T") + empties("U") + empties("T"), "T | U | T"},
		{"nine grids with separators", strings.Repeat(empties("A")+commas, 9), "A" + strings.Repeat(" | A", 8)},
		{"a stray row and padding", empties("A") + "1,,,,,,,,\n" + strings.Repeat(commas, 8), "1: the block"},
		{"seven rows between separators", without(1, without(1, empties("A"))) + strings.Repeat(commas+empties("B"), 2) + commas, "1: the block"},
		{"commas after a short grid with zeros", without(0, zeros("A")) + commas + zeros("B"), "1: the grid that starts here has 8 rows | B"},
		{"an empty grid", strings.Repeat(commas, 9), strings.Repeat(".", 81)},
		{"padding is no empty grid", zeros("A") + "\n" + strings.Repeat(commas, 9), "A"},
		{"a lone row and padding", "1,,3,,,,,,\n" + strings.Repeat(commas, 12), "1: the block"},
		{"a tenth row of dashes", "1,-,-,-,-,-,-,-,-\n" + grid("U", ",", "-"), "1: the block that starts here has 10 rows"},
		{"a row with a broken quote", commas + replace(each("A", `","`, "", `"%s"`), `"","8","1"`, `"",8","1"`), "1: 10 rows"},
		{"only padding", commas + commas, ""},
		{"an empty first column", empties("L"), "L"},
		{"an empty first column, and a trailing comma", each("L", ",", "", "%s,"), "1: 10 columns"},
		{"a comma too many", replace(empties("A"), "4,,2,", "4,,,2,"), "2: 10 cells"},
		{"a comma too few", replace(each("A", ",", "0", "%s,"), "4,0,2,", "4,2,"), "2: 8 cells"},
		{"some trailing commas", replace(zeros("A"), "\n", ",\n"), "A"},
		{"eight columns and padding", drawn("D", "0", "#,#,#,#,#,#,#,#,,"), "1: 8 cells"},
		{"bands", bands("A") + "\n" + bands("B"), "A | B"},
		{"every row", between(1, "", zeros("A")+zeros("B")), "A | B"},
		{"every row, in bands", between(1, "", bands("A")), "A"},
		{"one gap of the two", replace(bands("A"), "\n\n", "\n"), "A"},
		{"a comment inside", between(4, "# note", zeros("A")), "A"},
		{"a gap after row 4", between(5, "", zeros("A")), "1: the grid that starts here has a gap"},
		{"a short band", without(5, bands("A")) + "\n" + bands("B"), "1: the block that starts here has 17 rows"},
		{"bands of 3, 2 and 4", replace(replace(zeros("A"), "\n0,2,", "\n\n0,2,"), "\n0,0,1", "\n\n0,0,1"), "1: the grid that starts here has a gap"},
		{"six rows, then bands", join(rowsOf("A", ",", "0", nil)[:6]) + "\n" + bands("B"), "1: the block that starts here has 15 rows"},
		{"three rows, then a grid", join(rowsOf("A", ",", "0", nil)[:3]) + "\n" + zeros("B"), "1: the grid that starts here has 3 rows | B"},
		{"a missing band", bands("A")[55:] + "\n" + bands("B"), "1: the block that starts here has 15 rows"},
		{"a missing band and a wider gap", bands("A")[55:] + "\n\n" + bands("B"), "1: the grid that starts here has 6 rows | B"},
		{"a missing row in double spacing", between(1, "", without(2, zeros("A"))+zeros("B")), "1: the block that starts here has 17 rows"},
		{"a comment ends a short grid", without(2, zeros("A")) + "# next\n" + zeros("B"), "1: the grid that starts here has 8 rows | B"},
		{"a truncated second grid", grid("A", "", "0") + "000", "1: the block that starts here has 10 rows"},
		{"4x4, compact", "1004\n0410\n0140\n4001\n", "1: a 4x4 grid"},
		{"6x6 in bands", between(2, "------+------", strings.Repeat("1 . . | . 5 6\n", 6)), "1: a 6x6 grid"},
		{"16x16 with letters", strings.Repeat("1.3.5A7.9BC..F.G\n", 16), "1: a 16x16 grid"},
		{"12x12", strings.Repeat("1,0,3,0,5,0,7,0,9,10,0,12\n", 12), "1: a 12x12 grid"},
		{"4x4 on a line", "1..4.41..14.4..1\n", "1: 16 cells, want 81: a 4x4 grid"},
	})
}

func TestTables(t *testing.T) {
	t.Parallel()
	zeroed := strings.ReplaceAll(a, ".", "0")
	hash := strings.Repeat("0123456789abcdef", 4)
	check(t, []form{
		{"other blanks", strings.ReplaceAll(a, ".", "_") + "\n" + strings.ReplaceAll(b, ".", "-") + "\n" + strings.ReplaceAll(a, ".", " "), "A | B | A"},
		{"counts", a + ":1:" + s + "\n" + b + ":1\n", "A | B"},
		{"a comment with no space", a + "#easy\n" + b + "#hard\n", "A | B"},
		{"a hash first", hash + "," + a + "\n" + hash + " " + b + "\n", "A | B"},
		{"Excel's marks for text", "puzzle,n\n'" + zeroed + ",1\n=\"" + zeroed + "\",2\n", "A | A"},
		{"the header decides", "Solution;Puzzle\n" + s + ";" + a + "\n" + s + ";" + b + "\n", "A | B"},
		{"a commented header", "# solution,puzzle\n" + s + "," + a + "\n", "A"},
		{"a spaced header", "solution puzzle\n" + s + " " + a + "\n", "A"},
		{"a title is no header", "My puzzle\n" + a + " " + s + "\n", "A"},
		{"a number, then the grid", "puzzle,grid\n1," + a + "\n2," + b + "\n", "A | B"},
		{"R's row names", "\"solution\" \"puzzle\"\n\"1\" \"" + s + "\" \"" + a + "\"\n", "A"},
		{"Kaggle", "id,puzzle,solution,clues,difficulty\n1," + a + "," + s + ",24,2.2\n2," + b + ",,25,0.0\n", "A | B"},
		{"only the solution is named", "solution,x\n" + s + "," + a + "\n" + s + ",\n", "A | 3: the puzzle is missing"},
		{"solutions alone", "id,solution\n1," + s + "\n2," + s + "\n", "S | S"},
		{"Markdown", "| solution | puzzle |\n|---|---|\n| " + s + " | " + a + " |\n", "A"},
		{"a repeated header", strings.Repeat("quizzes,solutions\n"+a+","+s+"\n,\n", 2), "A | A"},
		{"qqwing, CSV", "Puzzle,Givens,Difficulty,\n" + a + ",24,Easy,\n1 puzzle generated in 0.02 seconds.\n", "A"},
		{"qqwing, stats", a + "\nThe solution to the puzzle is unique.\nNumber of Box/Line Intersections: 0\n" +
			"1. Round: 1 - Mark given (Row: 1 - Column: 4 - Value: 6)\n" + b + "\n", "A | B"},
		{"titles", "Easy\n" + a + "\nHard\n" + b + "\n" + strings.Repeat("-", 80) + "\nGrid 03\n" + zeros("A"), "A | B | A"},
		{"an underlined header", "puzzle  solution\n" + strings.Repeat("-", 81) + "  " + strings.Repeat("-", 81) + "\n" + a + "  " + s, "A"},
		{"padding in a wide table", strings.Repeat(a+commas+commas, 10) + strings.Repeat(commas, 8), "A" + strings.Repeat(" | A", 9)},
		{"a header outlasts a stray row", "solution,puzzle\n" + s + "," + a + "\n" + s[:9] + "\n" + s + "," + b, "A | 3: | B"},
		{"a count first", "2\n" + a + "\n" + b + "\n", "A | B"},
		{"nine groups", strings.ReplaceAll(grid("A", "", "0"), "\n", " ") + "\n" + spread("B", "", ".") + "\n", "A | B"},
		{"a list in a field", "id,puzzle,solution\n1,\"" + nested("A", "0") + "\",\"" + nested("S", "") + "\"\n", "A"},
		{"rows in a field", "id,puzzle\n1,\"" + grid("A", "", "0") + "\"\n2," + b + "\n", "A | B"},
		{"a note of several lines", a + ",\"first\n\nsecond, \"\"x\"\"\"\n" + b + ",none\n", "A | B"},
		{"a quote left open", a + ",\"first\n" + b + ",none\n" + a + ",\"x\"\n", "1: the quote is not closed | B | A"},
		{"rubbish between", a + "\nnot a puzzle\n=1+2\n12345\nnot,a,puzzle\n" + b, `A | 2: "not a puzzle" | 3: "=1+2" | 4: 5 cells, want 81 | 5: | B`},
		{"rubbish first", "puzzle,solution\nabc,def\n" + a + "," + s + "\n", `2: "abc" is not | A`},
		{"a short line first", a[:30] + "\n" + a[:31] + "\n" + b, "1: 30 cells, want 81 | 2: 31 cells | B"},
		{"too long", a + "\n" + a + "1\n" + a + a + "\n", "A | 2: 82 cells | 3: 162 cells"},
		{"a short puzzle is not passed over", a[1:] + "," + s + "\n", "1: 80 cells"},
		{"nor a cut one", a[:40] + "," + a[41:] + "," + s + "\n", "1: 40 cells"},
		{"nor one with a space", a[:40] + " " + a[41:] + "," + s + "\n", "1: 40 cells"},
		{"nor one with strange blanks", strings.ReplaceAll(a, ".", "o") + " " + s + "\n", `1: cell 1: "o"`},
		{"nor a rounded one", "3,0E+76;" + s + "\n", "1: a spreadsheet rounded"},
		{"nor a missing one", a + "," + s + "\n," + s + "\n", "A | 2: the line has a solution but no puzzle"},
		{"nor a named one", "sudoku,solution\n," + s + "\n", "2: the puzzle is missing"},
		{"rounded to zeros", "300004020000001" + strings.Repeat("0", 62) + "\n", "1: a spreadsheet rounded"},
		{"16x16", strings.Repeat("1.3.5A7.9BC..F.G", 16), "1: 256 cells, want 81: a 16x16"},
	})
}

func TestSpreadTables(t *testing.T) {
	t.Parallel()
	fields := spread("A", ",", "0")
	check(t, []form{
		{"spaces", spread("A", " ", "0") + "\n" + spread("B", "\t", "") + "\n" + spread("T", "|", ""), "A | B | T"},
		{"a trailing comma", fields + ",\n" + spread("B", ",", "") + "\n", "A | B"},
		{"among words", "17,easy," + fields + ",2.5\nhard," + spread("T", ",", "") + "\n", "A | T"},
		{"with its solution", fields + "," + spread("S", ",", ""), "A"},
		{"pandas", "," + names("%d", 0, 81) + "\n0," + spread("T", ",", "") + "\n1," + fields + "\n", "T | A"},
		{"an old index", "Unnamed: 0," + names("c%d", 1, 81) + "\n0," + fields, "A"},
		{"one name for all", "id,puzzle,stars\n1," + fields + ",3", "A"},
		{"a counting header", names("%d", 1, 81) + "\n" + fields + "\n", "A"},
		{"named", "id," + names("s%d", 1, 81) + "," + names("p%d", 1, 81) + "\n1," + spread("S", ",", "") + "," + fields, "A"},
		{"padding", fields + "\n" + strings.Repeat(",", 80) + "\n", "A"},
		{"a padded title", "Export" + strings.Repeat(",", 80) + "\n" + strings.Repeat(",", 80) + "\n" + fields, "A"},
		{"an id or a cell too many", "1," + fields, "1: 82 cells, want 81"},
		{"an id and a slip", "1," + fields[:160] + "l", `1: cell 82: "l"`},
		{"a cell too few", fields[2:] + "\n" + fields, "1: 80 cells | A"},
		{"a cell too few under a header", "id," + names("c%d", 1, 81) + "\n1," + fields[2:], "2: 81 fields, but the header has 82"},
		{"two readings", spread("T", ",", "") + ",", "1: 82 fields, the first and last empty"},
		{"a ten", replace(fields, "3", "10"), `1: cell 5: "10"`},
	})
}

func TestNothingIsLostInSilence(t *testing.T) {
	t.Parallel()
	dots := strings.ReplaceAll(a, "...", "…")
	check(t, []form{
		{"ditto marks", "puzzle,level\n" + a + ",\"\n" + b + ",\"\n" + a + ",hard\n", "2: the quote is not closed | 3: the quote | A"},
		{"a stray quote", "name,puzzle\n\"x," + a + "\ny," + b + "\nz\"," + a + "\n", "2: the quote is not closed | B | A"},
		{"a grid in a quote", a + ",\"\n" + grid("B", "", "0") + "\"\n", "1: a second puzzle"},
		{"a second puzzle", a + " " + b + "\n" + a + "," + s + "," + b + "\n" + s + " " + s + "\n", "1: a second | 2: a second | 3: a second"},
		{"in a spare column", "puzzle,note\n" + a + ",x\n" + a + "," + b + "\n", "A | 3: a second puzzle"},
		{"in an empty solution's place", "puzzle,solution\n" + a + "," + b + ",\n", "2: a second puzzle"},
		{"under another file's header", "solution,puzzle\n" + s + "," + a + "\n" + a + "," + s, "A | A"},
		{"a labelled puzzle cut short", "Puzzle: " + a[:30] + "\n", "1: "},
		{"a puzzle in pieces", a[:23] + `"` + a[23:45] + `"` + a[45:], "1: "},
		{"a slip in an exponent's row", replace(each("A", ".000e+00;", "0", "%s.000e+00"), "4.", "O."), `2: cell 1: "O.000e+00"`},
		{"an id as long as the cells", "p12," + spread("A", ".0,", "0") + ".0", "A"},
		{"after a rating", a + " 2.3\n" + a + " 3.1" + b + " 1.2\n", "A | 2: a second puzzle"},
		{"after a remark", a + " # easy\n" + a + " # easy" + b + "\n", "A | 2: a second puzzle"},
		{"after a list", nested("A", "0") + b + "\n", "A | 1: there are cells beside"},
		{"after a comment", "# easy" + a + "\n" + b, "1: | B"},
		{"names with #", "name,puzzle\nx," + a + "\n#2 weekly," + b + "\n# a remark\n# 3," + a, "A | B | A"},
		{"numbers with #", "#1 " + a + "\n#2," + b + "\n", "A | B"},
		{"rows with #", each("A", ",", "0", "#%[3]d,%[1]s"), "A"},
		{"a # for a cell", a + "\n#" + b[1:] + "\n", `A | 2: cell 1: "#"`},
		{"commented out", "#" + a + "\n# " + a + "\n// was " + a + "\n# solution," + s + "\n" + each("A", ",", "0", "# %s") + b, "B"},
		{"autocorrected dots", dots + "\n" + b, `1: cell 1: "…" | B`},
		{"failures", "Puzzle is not possible.\n" + a + "\nPuzzle has no solution.\n" + grid("B", "", ".") + "\nPUZZLE HAS NO SOLUTION.\n", "1: not a puzzle | A | 3: not a puzzle | B | 14: not"},
		{"other failures", "Easy\n" + a + "\nNo solution\nerror: timed out\nnull\nNo. 4\n" + b, "A | 3: | 4: | 5: | B"},
		{"case decides nothing", "easy\n" + a + "\nhard\n" + b + "\ndifficulty: easy\ngrid 02\n" + a, "A | B | A"},
		{"nor does it for rubbish", a + "\nOops\noops\n" + b, "A | 2: | 3: | B"},
		{"rows in prose", each("A", "", "0", "and then comes %s which is a row"), "1: "},
		{"rows in markup", each("A", "", "0", "<row>%s</row>"), "A"},
		{"rows by key", "{" + each("A", ",", "0", `"r%[3]d": [%[1]s],`) + "}", "1: no puzzle"},
		{"objects without one", `{"puzzle": null}` + "\n" + `{"puzzle": "` + a + `"}` + "\n" + `{"id": 3}` + "\n" + `{"solution": "` + s + `"}`, "1: no puzzle | A | 3: no puzzle | 4: no puzzle"},
		{"null among grids", `["` + a + `", null, "` + b + `"]`, "A | 1: | B"},
		{"an object cut off", `{"puzzle": "` + a[:50] + "\n" + `{"id": 2, "solution": "x",` + "\n" + `{"puzzle": "` + b + `"}`, "1: the quote | 2: the list | B"},
		{"a game without data", `<game data="` + a + `"/>` + "\n" + `<game data=""/>`, "A | 2: "},
		{"a header for a lost row", "1,2,3,4,5,6,7,8,9\n" + without(4, zeros("A")), "1: the grid that starts here seems to lack a row"},
		{"a header from 0 for a lost row", "0,1,2,3,4,5,6,7,8\n" + without(4, empties("A")), "2: the grid that starts here has 8 rows"},
		{"padding for a lost row", without(0, empties("A")) + commas, "1: the grid that starts here seems"},
		{"two digits in a solution", replace(zeros("S"), "5", "35"), `1: cell 1: "35"`},
		{"a -1 among zeros", replace(zeros("A"), "3", "-1"), `1: cell 5: "-1"`},
	})
}

func TestPartsOfARecord(t *testing.T) {
	t.Parallel()
	rows := func(name string) string { return grid(name, "", ".") }
	sorted := strings.Split(names("c%d", 1, 81), ",")
	cells := strings.Split(spread("A", ",", "0"), ",")
	for i := range 40 {
		sorted[i], sorted[80-i], cells[i], cells[80-i] = sorted[80-i], sorted[i], cells[80-i], cells[i]
	}
	check(t, []form{
		{"the solution first", s + "," + a + "\n" + s + " " + b, "A | B"},
		{"a mask and moves", "puzzle,mask,moves\n" + a + "," + strings.Repeat("001", 27) + "," + strings.Repeat("r1c1=5 ", 57), "A"},
		{"an empty row among zeros", replace(zeros("T"), "0,0,0,0,0,0,0,0,0\n", commas), "T"},
		{"a comment in XML", "<puzzles>\n<p>" + a + "</p>\n<!-- two -->\n<p>" + b + "</p>\n</puzzles>", "A | B"},
		{"an attempt", a + "," + "5" + a[1:], "A"},
		{"an id under the name", "puzzle,givens\n1," + a + "\n2,\n3," + b, "A | 3: the puzzle is missing | B"},
		{"a state is no puzzle", "puzzle,state\n" + a + "," + a + "\n," + b, "A | 3: the puzzle is missing"},
		{"names out of order", strings.Join(sorted, ",") + "\n" + strings.Join(cells, ","), "A"},
		{"labelled lines", strings.Repeat("Puzzle: "+a+"\nSolution: "+s+"\n", 2) + "puzzle: " + b, "A | A | B"},
		{"labelled rows", "Puzzle 1\n" + rows("A") + "\nSolution:\n" + rows("S") + "\nPuzzle 2\n" + rows("B"), "A | B"},
		{"labels above lines", "Puzzle:\n" + a + "\nSolution:\n" + s + "\n", "A"},
		{"a lost puzzle", "Puzzle: " + a + "\nSolution: " + s + "\nSolution: " + s, "A | 3: a solution without"},
		{"a label that lies", "Puzzle: " + a + "\nSolution: " + b, "A | B"},
		{"a saved game", "[Puzzle]\n" + rows("A") + "[State]\n" + rows("S") + "[PencilMarks]\n" + strings.Repeat("12,,3,,,,,,\n", 9) + "[Puzzle]\n" + rows("B"), "A | B"},
		{"OpenSudoku on one line", `<opensudoku><game data="` + a + `"/><game data="` + b + `"/></opensudoku>`, "A | B"},
		{"rows in a string", `{"p": "` + strings.ReplaceAll(grid("A", " ", "-"), "\n", `\n`) + `"}`, "A"},
		{"entries", replace(a, "3", "+3") + "\n" + replace(zeros("A"), "3", "+3"), "A | A"},
	})
}

func TestFormsThatAreNotRead(t *testing.T) {
	t.Parallel()
	var columns []string
	for c := range 9 {
		columns = append(columns, fmt.Sprintf(`"%d":{"0":0,"1":4,"2":0,"3":0,"4":0,"5":0,"6":0,"7":0,"8":0}`, c))
	}
	for name, text := range map[string]string{
		"a flat savetxt": spread("A", ".000000000000000000e+00\n", "0"),
		"a cell a line":  spread("A", "\n", "0"),
		"to_json":        "{" + strings.Join(columns, ",") + "}",
		"side by side":   each("A", ",", "0", "%[1]s,,%[1]s"),
	} {
		got := results(t, strings.NewReader(text))
		if len(got) == 0 || slices.ContainsFunc(got, func(r string) bool { return !strings.Contains(r, ": ") }) {
			t.Errorf("%s gives %.200q, want faults alone", name, got)
		}
	}
}

func TestLists(t *testing.T) {
	t.Parallel()
	list, other := nested("A", "0"), nested("B", "None")
	check(t, []form{
		{"numpy, print", "[" + strings.TrimSpace(each("A", " ", "0", " [%s]")) + "]\n", "A"},
		{"numpy, floats", "[" + strings.TrimSpace(each("A", ". ", "0", " [%s.]")) + "]\n", "A"},
		{"numpy, repr", "array(" + list + ", dtype=int8)\n", "A"},
		{"numpy, scalars", "[" + each("A", "), np.int64(", "0", "[np.int64(%s)],") + "]", "A"},
		{"a list of arrays", "[\n  np.array(" + list + ", dtype=int),\n  np.array(" + other + "),\n]", "A | B"},
		{"tuples", "grid = (\n" + each("A", ", ", "0", "  (%s),  # row %[3]d") + ")\n", "A"},
		{"C", "int grid[9][9] = {\n" + each("A", ",", "0", "  {%s}, // row") + "};\n", "A"},
		{"Go", "var g = [9][9]uint8{" + each("A", ",", "0", "{%s},") + "}\n", "A"},
		{"MATLAB", "A = [" + each("A", " ", "0", "%s;") + "];\n", "A"},
		{"strings", "[" + each("A", `","`, ".", `["%s"],`) + "]", "A"},
		{"empty strings", "[" + each("T", "', '", "", "['%s'],") + "]", "T"},
		{"rows as strings", "[" + each("A", "", "0", `"%s",`) + "]", "A"},
		{"grids as strings", `["` + a + `", "` + b + `"]`, "A | B"},
		{"flat", "[" + spread("A", ", ", "null") + "]", "A"},
		{"a row a line", each("A", ", ", "0", "[%s]"), "A"},
		{"a value a line", strings.NewReplacer("[", "[\n", ", ", ",\n", "]", "\n]").Replace(list), "A"},
		{"a list of grids", "[" + list + ", " + other + "]", "A | B"},
		{"a grid a line", list + "\n" + other + "\n" + zeros("A"), "A | B | A"},
		{"an object", `{"size": [9, 9], "solution": ` + nested("S", "") + `, "puzzle": ` + list + `, "tags": ["a"]}`, "A"},
		{"objects", "[\n {\n  \"id\": 1,\n  \"puzzle\": \"" + a + "\",\n  \"solution\": \"" + s + "\"\n }\n]\n" + `{"grid":"` + b + `"}`, "A | B"},
		{"a short row", replace(list, "4, 0, 2", "4, 2") + other, "1: 8 cells | B"},
		{"a moved cell", replace(list, "0], [4", "0, 4], [") + other, "1: | B"},
		{"a short grid among others", "[" + replace(list, "[0, 0, 0, 0, 3, 0, 0, 0, 0], ", "") + ",\n" + other + "]", "1: the grid that starts here has 8 rows | B"},
		{"a bad cell", replace(list, "3", "13"), `1: cell 5: "13"`},
		{"a hole", replace(list, "0, 3", "0,, 3"), "1: a value is missing"},
		{"a row left open", replace(list, "], ", ", ") + "\n" + other, "1: the row that starts here is not closed | B"},
		{"a grid left open", list[:len(list)-1] + "\n" + zeros("B"), "1: the list that starts here is not closed | B"},
		{"a grid left open before another", list[:len(list)-1] + "\n" + other, "1: the list has other things | B | 1: the list that starts here is not closed"},
		{"cut off", "[" + list + ", " + other[:50], "A | 1: the list that starts here is not closed"},
		{"too deep", "[[" + list + "]]\n" + other, "1: the lists are nested deeper | B"},
		{"only brackets", strings.Repeat("[", 100000) + "\n" + zeros("B"), "1: the lists are nested deeper | B"},
		{"4x4", "[[1,0,0,4],[0,4,1,0],[0,1,4,0],[4,0,0,1]]", "1: a 4x4 grid"},
	})
}

func TestRareBlanks(t *testing.T) {
	t.Parallel()
	var forms []form
	for _, blank := range []string{"?", "+"} {
		line := strings.ReplaceAll(known["T"], ".", blank)
		forms = append(forms, []form{
			{"fields", grid("T", ",", blank) + "\n" + grid("U", " ", blank), "T | U"},
			{"compact rows", grid("T", "", blank) + "\n" + drawn("A", blank, "### ### ###"), "T | A"},
			{"drawn", between(3, "---+---+---", drawn("T", blank, "###|###|###")), "T"},
			{"lines", line + "\n7," + line + "," + s, "T | T"},
			{"a list", nested("T", `"`+blank+`"`), "T"},
			{"one among zeros", replace(zeros("A"), "0", blank), `1: cell 1: "` + blank},
			{"some among empty fields", strings.Replace(empties("A"), "3", blank, 2), `1: cell 5: "` + blank},
			{"one in a full grid", replace(zeros("S"), "5", blank), `1: cell 1: "` + blank},
			{"a small grid", strings.ReplaceAll("1..4\n.41.\n.14.\n4..1\n", ".", blank), "1: a 4x4 grid"},
		}...)
		for _, title := range []string{"??", "????", "?????? 1", "??????1", "???,???,,,,,,,", "?????????", strings.Repeat("?????? ??? ", 20)} {
			forms = append(forms, form{"a title in the wrong encoding", strings.ReplaceAll(title, "?", blank) + "\n" + zeros("A"), "A"})
		}
	}
	check(t, append(forms, form{"entries in a full row", replace(grid("S", "", ""), "587", "+5+87"), "S"}))
}

func TestDrawnLinesAreNoEmptyGrids(t *testing.T) {
	t.Parallel()
	var forms []form
	for width := minGridText; width <= 150; width++ {
		border := "." + strings.Repeat("-", width/2) + "." + strings.Repeat("-", width-width/2-3) + ".\n"
		forms = append(forms, form{"a border", border + drawn("A", ".", "| # # # | # # # | # # # |") + strings.ReplaceAll(border, ".", "*"), "A"})
	}
	check(t, append(forms, form{"an empty 7x7", strings.Repeat(".", 49), "1: 49 cells, want 81: a 7x7"}))
}

func TestLostPuzzles(t *testing.T) {
	t.Parallel()
	pair := a + "," + s + "\n"
	check(t, []form{
		{"empty", "," + s + "\n" + pair, "1: the line has a solution but no puzzle | A"},
		{"several", "NA," + s + "\n#VALUE!," + s + "\n" + a[60:] + "," + s + "\n" + pair, "1: the line has | 2: the line has | 3: the line has | A"},
		{"after an id", "1,," + s + "\n2," + pair, "1: the line has | A"},
		{"with blank lines between", "," + s + "\n\n" + pair + "\n," + s, "1: the line has | A | 5: the line has"},
		{"solutions in a second column", strings.Repeat(","+s+"\n", 30) + "," + a, strings.Repeat("S | ", 30) + "A"},
		{"solutions first", s + "," + a + "\n" + s + ",\n" + s + ",NA\n" + s + "\n", "A | 2: the line has | 3: the line has | S"},
		{"a full puzzle without a solution", pair + s + ",\n", "A | S"},
		{"a numbered solution", "1," + s + "\n" + pair, "S | A"},
	})
}

func TestGridsBeyondTheLargestSize(t *testing.T) {
	t.Parallel()
	for _, size := range []int{26, 30, 36, 49, 64, 81, 100} {
		var rows, indexed []string
		for row := range size {
			cells := slices.Repeat([]string{"0"}, size)
			for col := range cells {
				if (row*row+col)%3 != 0 {
					cells[col] = fmt.Sprint((7*row+col+3)%size + 1)
				}
			}
			rows, indexed = append(rows, strings.Join(cells, ",")), append(indexed, fmt.Sprint(row, ",", strings.Join(cells, ",")))
		}
		csv, want := strings.Join(rows, "\n")+"\n", fmt.Sprintf("1: the grid that starts here is %dx%[1]d", size)
		check(t, []form{
			{"CSV", csv + a, want + " | A"},
			{"in bands", between(5, "", strings.ReplaceAll(csv, ",", " ")), want},
			{"with dashes between bands", between(5, strings.Repeat("-", 3*size), csv), want},
			{"with drawn lines", between(5, strings.Repeat("+----------", size/5), strings.ReplaceAll(csv, ",", " ")), want},
			{"with a header and an index", "," + names("%d", 0, size) + "\n" + strings.Join(indexed, "\n"), want},
			{"a list", "[[" + strings.Join(rows, "],\n [") + "]]", want},
			{"a line", strings.Repeat("1.2", size*size)[:size*size], want},
		})
	}
}

// Only under a header that names the puzzle is a first row without one a bad record.
func TestNamesOfThePuzzleColumn(t *testing.T) {
	t.Parallel()
	var forms []form
	for _, name := range []string{"puzzle_string", "Puzzle text", "quiz_grid", "SudokuPuzzle", "sudokus", "grid", "board", "initial_board"} {
		forms = append(forms, form{name, name + ",level\n,easy\n" + a + ",easy\n", "2: the puzzle is missing | A"})
	}
	check(t, forms)
}
