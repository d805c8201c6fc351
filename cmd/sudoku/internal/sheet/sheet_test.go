package sheet

import (
	"io"
	"strings"
	"testing"
)

func TestTitlesKeepAnyScriptAndGiveNoOrders(t *testing.T) {
	figure := Figure{Number: 1, Label: "問\u2066題\x1b<b>", Draw: func(io.Writer) error { return nil }}
	var page strings.Builder
	if err := (Sheet{Title: "今日の\u202e数独\nr6c4", PerPage: 1, SolutionsPerPage: 1, Puzzles: []Figure{figure}}).Write(&page); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"<title>今日の数独 r6c4</title>", "問題\ufffd&lt;b&gt;"} {
		if !strings.Contains(page.String(), want) {
			t.Errorf("no %q in\n%s", want, &page)
		}
	}
}
