package browsertest

import (
	"testing"

	"github.com/chromedp/chromedp"
)

func TestAPrintedPictureOpens(t *testing.T) {
	t.Parallel()
	puzzle := writeFile(t, "killer.json", sudoku(t, "generate", "-kind", "killer", "-seed", "1"))
	picture := puzzle + ".svg"
	sudoku(t, "print", "-o", picture, puzzle)
	var whole bool
	err := chromedp.Run(newTab(t), chromedp.Navigate("file://"+picture),
		chromedp.Evaluate(`!document.querySelector("parsererror") && document.querySelectorAll("text").length > 9`, &whole))
	if err != nil || !whole {
		t.Errorf("the picture did not open whole: %v", err)
	}
}
