package sudoku_test

import (
	"context"
	"fmt"
	"log"
	"slices"
	"strings"

	"github.com/sudoku/sudoku"
)

// inGerman words singles and subsets from a step's fields alone. Other steps stay in English.
func inGerman(s sudoku.Step) string {
	switch s.Technique {
	case sudoku.OnlyChoice, sudoku.Elimination:
		return fmt.Sprintf("%s. Also kommt die %s in %s.", singleInGerman(s), ziffern(s.Place), felder(s.Place))
	case sudoku.NakedTwins, sudoku.NakedTriple, sudoku.NakedQuad:
		return fmt.Sprintf("In %s teilen sich %s die Ziffern %s. %s", einheit(s.Units[0]), felder(s.Pattern), ziffern(s.Pattern), streiche(s.Remove))
	case sudoku.HiddenPair, sudoku.HiddenTriple, sudoku.HiddenQuad:
		return fmt.Sprintf("In %s passen %s nur in %s. %s", einheit(s.Units[0]), ziffern(s.Pattern), felder(s.Pattern), streiche(s.Remove))
	}
	return s.String()
}

func singleInGerman(s sudoku.Step) string {
	var reasons []string
	switch {
	case s.Detail == "last cell":
		return fmt.Sprintf("%s ist das letzte freie Feld in %s", felder(s.Place), einheit(s.Units[0]))
	case len(s.Blockers) == 0:
	case s.Technique == sudoku.OnlyChoice:
		reasons = append(reasons, fmt.Sprintf("Die %s in %s sperrt andere Felder in %s", ziffern(s.Place), felder(s.Blockers), einheit(s.Units[0])))
	default:
		reasons = append(reasons, fmt.Sprintf("%s sieht schon %s", felder(s.Place), ziffern(s.Blockers)))
	}
	if len(s.Pattern) > 0 { // Where the blockers are not enough, these are the marks that are left.
		reasons = append(reasons, fmt.Sprintf("Laut den Notizen ist in %s nur noch Platz für %s", felder(s.Pattern), ziffern(s.Pattern)))
	}
	return strings.Join(reasons, ". ")
}

func streiche(remove []sudoku.Candidate) string {
	return "Streiche " + und(remove, func(c sudoku.Candidate) string { return fmt.Sprint(c.Digit, " in ", feld(c)) }) + "."
}

// Rows, columns and units count from 0 in a step.
func feld(c sudoku.Candidate) string { return fmt.Sprintf("Z%dS%d", c.Cell.Row+1, c.Cell.Col+1) }

func einheit(u sudoku.Unit) string {
	return fmt.Sprint(map[sudoku.UnitKind]string{sudoku.Row: "Zeile ", sudoku.Column: "Spalte ", sudoku.Box: "Block "}[u.Kind], u.Index+1)
}

func felder(list []sudoku.Candidate) string { return und(list, feld) }

func ziffern(list []sudoku.Candidate) string {
	return und(list, func(c sudoku.Candidate) string { return fmt.Sprint(c.Digit) })
}

// und lists the names of some candidates, each once, as in "1, 2 und 3".
func und(list []sudoku.Candidate, name func(sudoku.Candidate) string) string {
	var names []string
	for _, c := range list {
		names = append(names, name(c))
	}
	slices.Sort(names)
	names = slices.Compact(names)
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " und " + names[last]
	}
	return strings.Join(names, "")
}

// A step's fields hold all that its sentence says, so a program can word it in any language.
// This one tells the first step of each kind in German.
func ExampleStep_translation() {
	puzzle := sudoku.MustParse("...1..2....2...73.9.7.2..8..71..2..5..83.......6......4.9..5.6..8...6..9....14...")
	steps, err := sudoku.Explain(context.Background(), puzzle,
		sudoku.WithStrategies(sudoku.Elimination, sudoku.OnlyChoice, sudoku.NakedTwins, sudoku.HiddenPair))
	if err != nil {
		log.Fatal(err)
	}
	told := map[string]bool{}
	for _, step := range steps {
		if kind := fmt.Sprint(step.Technique, step.Detail, len(step.Pattern) > 0); !told[kind] {
			told[kind] = true
			fmt.Println(inGerman(step))
		}
	}
	// Output:
	// Z3S6 sieht schon 1, 2, 4, 5, 6, 7, 8 und 9. Also kommt die 3 in Z3S6.
	// Die 9 in Z3S1 und Z8S9 sperrt andere Felder in Block 3. Also kommt die 9 in Z1S8.
	// In Block 4 teilen sich Z5S1 und Z6S1 die Ziffern 2 und 5. Streiche 2 in Z5S2, 2 in Z6S2, 5 in Z5S2 und 5 in Z6S2.
	// Die 5 in Z3S7 und Z7S6 sperrt andere Felder in Spalte 2. Laut den Notizen ist in Z5S2, Z6S2 und Z9S2 nur noch Platz für 2, 4, 6 und 9. Also kommt die 5 in Z2S2.
	// Z1S5 ist das letzte freie Feld in Zeile 1. Also kommt die 5 in Z1S5.
	// In Block 5 passen 4 und 7 nur in Z5S5 und Z6S5. Streiche 6 in Z5S5, 8 in Z6S5, 9 in Z5S5 und 9 in Z6S5.
	// Z8S5 sieht schon 1, 2, 4, 5, 6, 8 und 9. Laut den Notizen ist in Z8S5 nur noch Platz für 3. Also kommt die 3 in Z8S5.
}
