package text

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func TestPlural(t *testing.T) {
	t.Parallel()
	for n, want := range []string{"0 steps", "1 step", "2 steps"} {
		if got := Plural(n, "step"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWaysToBePrintable(t *testing.T) {
	t.Parallel()
	const given = " 数独\t\x1b[m \u202e é\xff\uffff\u2028"
	for _, c := range []struct{ got, want string }{
		{Escape(given), ` 数独\t\x1b[m \u202e é\xff` + "\uffff" + `\u2028`},
		{Printable(given), " 数独\ufffd\ufffd[m \ufffd é\ufffd\ufffd\ufffd"},
		{Blanked(given), " 数独  [m   é\ufffd  "},
		{OneLine(given), "数独 \ufffd[m é\ufffd\ufffd"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestNoCommandGetsThrough(t *testing.T) {
	t.Parallel()
	const commands = "\x00\a\b\t\n\r\x1b\x7f\u0085\u009b\u061c\u200e\u200f\u2028\u2029\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
	for _, command := range commands {
		for _, clean := range []func(string) string{Escape, Printable, Blanked, OneLine} {
			if got := clean("a" + string(command) + "b\x9b"); strings.ContainsAny(got, commands) || !utf8.ValidString(got) {
				t.Errorf("%U gives %q", command, got)
			}
		}
	}
}

func TestWidth(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]int{"": 0, "r6c4": 4, "数独": 4, "ｒ６": 4, "ﾅﾝ": 2, "e\u0301": 1, "a\u00adb": 3, "a\u200bb": 2, "🙂": 2} {
		if got := Width(line); got != want {
			t.Errorf("Width(%q) = %d, want %d", line, got, want)
		}
	}
}

func TestWrap(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		columns int
		want    string // with | for a cut, and _ for a cut that drops a space
	}{
		{5, "a, b,_cc,_ééééé|éé d"},
		{8, "今日の|r6c4は3|です"},
		{12, "今日の|ｒ６ｃ４です"},
		{6, "数独|だ。次"},
		{6, "数独|「上」"},
		{6, "数独|ルール"},
		{6, "ﾅﾝﾌﾟﾚ|r6c4"},
		{6, "数独_r6c4"},
		{4, "数|か\u3099き"},
		{1, "数|か\u3099|き"},
		{2, "ae\u0301|b"},
	} {
		got := Wrap(strings.NewReplacer("|", "", "_", " ").Replace(c.want), c.columns)
		want := strings.FieldsFunc(c.want, func(r rune) bool { return r == '|' || r == '_' })
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s in %d columns (-want +got):\n%s", c.want, c.columns, diff)
		}
	}
}

func TestWrappedLinesFitAndLoseOnlySpaces(t *testing.T) {
	t.Parallel()
	letter := rapid.OneOf(rapid.SampledFrom([]rune("ab1 ,(数の。「ー\u0301")), rapid.Rune())
	rapid.Check(t, func(t *rapid.T) {
		given, columns := OneLine(rapid.StringOf(letter).Draw(t, "text")), rapid.IntRange(2, 20).Draw(t, "columns")
		lines := Wrap(given, columns)
		for _, line := range lines {
			if line == "" || Width(line) > columns {
				t.Fatalf("%q does not fit", lines)
			}
		}
		if strings.ReplaceAll(strings.Join(lines, ""), " ", "") != strings.ReplaceAll(given, " ", "") {
			t.Fatalf("%q became %q", given, lines)
		}
	})
}

func TestEscape(t *testing.T) {
	t.Parallel()
	const ordinary = "C:\\数独 \"é\" می\u200cخواهم \ufffd.csv"
	for text, want := range map[string]string{
		ordinary:                 ordinary,
		"a\x1b[2J\r\n\a\x7f":     `a\x1b[2J\r\n\a\x7f`,
		"\u009b\u202e\u2028\x9b": `\u009b\u202e\u2028\x9b`,
	} {
		if got := Escape(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestSentence(t *testing.T) {
	t.Parallel()
	for clause, want := range map[string]string{"look here": "Look here.", "r1c2 is 3": "r1c2 is 3.", "é is left.": "é is left.", "": "."} {
		if got := Sentence(clause); got != want {
			t.Errorf("Sentence(%q) = %q, want %q", clause, got, want)
		}
	}
}
