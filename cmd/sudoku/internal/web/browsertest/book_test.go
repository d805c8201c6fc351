package browsertest

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// printToPDF prints a file as docs/printing.md says to.
func printToPDF(t *testing.T, path string) []byte {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--user-data-dir=" + t.TempDir(), "--no-pdf-header-footer", "--print-to-pdf=" + path + ".pdf",
	}
	if os.Geteuid() == 0 { // Chromium's sandbox refuses root.
		args = append(args, "--no-sandbox")
	}
	if output, err := exec.CommandContext(ctx, cmp.Or(os.Getenv("CHROMIUM"), "chromium"), append(args, "file://"+path)...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	pdf, err := os.ReadFile(path + ".pdf")
	if err != nil {
		t.Fatal(err)
	}
	return pdf
}

func TestThePDFHasThePagesOfTheBook(t *testing.T) {
	t.Parallel()
	killer := sudoku(t, "generate", "-kind", "killer", "-difficulty", "easy", "-seed", "1")
	wordy := func(sentences int) string {
		words := fmt.Sprintf(`{"title":%q,"author":"A. Setter","ruleset":%q,`, strings.Repeat("W", sentences), strings.Repeat("Mind the cages, and no more. ", sentences))
		return strings.Replace(killer, "{", words, 1)
	}
	chapters := []string{
		writeFile(t, "01-classic.txt", sudoku(t, "generate", "-n", "7", "-seed", "1")),
		writeFile(t, "02-"+strings.Repeat("wordy-", 20)+"killers.json", killer+wordy(1)+wordy(20)+wordy(300)+killer),
	}
	// Each page of a PDF has a box, whose width and height are in points.
	for flags, box := range map[string]string{"-book -paper 6x9in -black": "432 648", "-book": `59[45]\S* 84[12]\S*`, "-solutions": `\S+ \S+`} {
		html := sudoku(t, append(strings.Fields("print "+flags), chapters...)...)
		path := writeFile(t, "book.html", html)
		pages := regexp.MustCompile(`/MediaBox \[0 0 `+box+`\]`).FindAll(printToPDF(t, path), -1)
		if want := strings.Count(html, "<section>"); len(pages) != want || want < 5 {
			t.Errorf("%s: the PDF has %d pages of its size, and the HTML %d", flags, len(pages), want)
		}
		// A page clips what spills over it, so their number alone would not show that.
		var spills []string
		err := chromedp.Run(newTab(t), chromedp.EmulateViewport(1200, 900), chromedp.Navigate("file://"+path), chromedp.Evaluate(`
			[...document.querySelectorAll("section, figure")].filter(box => {
				const bottom = box.getBoundingClientRect().bottom - parseFloat(getComputedStyle(box).paddingBottom);
				return box.lastElementChild.getBoundingClientRect().bottom > bottom + 1 || box.scrollWidth > box.clientWidth + 1;
			}).map(box => box.innerText.slice(0, 40))`, &spills))
		if err != nil || len(spills) > 0 {
			t.Errorf("%s: %v, and these spill: %q", flags, err, spills)
		}
	}
}
