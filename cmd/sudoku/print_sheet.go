package main

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/sudoku/sudoku/cmd/sudoku/internal/files"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/sheet"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/stream"
	"github.com/sudoku/sudoku/internal/text"
	"github.com/sudoku/sudoku/variant"
)

func (p *printer) writeSheet(ctx context.Context, w io.Writer, puzzles []stream.Record) error {
	s := sheet.Sheet{Title: p.title, Book: p.book, Paper: p.paper, PerPage: p.perPage, Warn: p.warn}
	var inputs []*files.Input
	for i := range puzzles {
		r := &puzzles[i]
		if i == 0 || p.book && r.Input != puzzles[i-1].Input {
			s.Chapters, inputs = append(s.Chapters, sheet.Chapter{}), append(inputs, r.Input)
		}
		chapter := &s.Chapters[len(s.Chapters)-1]
		chapter.Puzzles = append(chapter.Puzzles, p.figure(ctx, r, i+1, false))
		if p.solutions || p.book {
			s.Solutions = append(s.Solutions, p.figure(ctx, r, i+1, true))
		}
	}
	if p.book {
		for i, name := range chapterNames(inputs) {
			s.Chapters[i].Name = name
		}
		s.Paper = cmp.Or(s.Paper, sheet.A4)
	}
	return s.Write(w)
}

// figure returns r's puzzle, or its solution, for a sheet.
func (p *printer) figure(ctx context.Context, r *stream.Record, number int, solved bool) sheet.Figure {
	puzzle, candidates := r.Puzzle(), p.candidates && !solved
	f := sheet.Figure{
		Number: number, Label: label(r), Title: puzzle.Title, Author: puzzle.Author, Prose: puzzle.Prose,
		Size: len(puzzle.Clues), Classic: r.Variant == nil, FinePrint: candidates || r.Variant != nil && len(puzzle.Rules) > 0,
		Draw: func() (string, error) {
			svg, err := p.draw(r, "", solved, candidates)
			return svg, cmp.Or(ctx.Err(), err)
		},
	}
	if p.column != "" {
		f.Title = r.Note.Label
		if !p.book && r.Fault == nil { // On a sheet the column may hold the user's own levels.
			f.Label = ""
		}
	}
	if solved && r.Outcome == stream.Ambiguous {
		f.Label = "one of several"
	}
	if p.book && !solved {
		f.Rules = variant.Describe(puzzle)
	}
	return f
}

// withoutSums leaves a killer's cages blank. A book can then print its solution smaller.
func withoutSums(p variant.Puzzle) variant.Puzzle {
	p.Rules = slices.Clone(p.Rules)
	for i, rule := range p.Rules {
		if cage, ok := rule.(variant.Cage); ok {
			p.Rules[i] = variant.Cage{Cells: cage.Cells}
		}
	}
	return p
}

// placePattern matches the number that gives a file its place among others, as in 01-easy.txt.
var placePattern = regexp.MustCompile(`^\d{1,3}[-_. ]+`)

// chapterNames makes "Easy killers" of 01-easy-killers.json. A number that has no zero before it
// and starts only one of the names, as in 17-clue.txt, is taken for a part of that name.
func chapterNames(inputs []*files.Input) (names []string) {
	numbered := 0
	for _, in := range inputs {
		name := ""
		if in.Regular {
			name = text.OneLine(strings.TrimSuffix(filepath.Base(in.Operand), filepath.Ext(in.Operand)))
		}
		if names = append(names, name); placePattern.MatchString(name) {
			numbered++
		}
	}
	for i, name := range names {
		if numbered > 1 || strings.HasPrefix(name, "0") {
			name = placePattern.ReplaceAllString(name, "")
		}
		if !strings.ContainsAny(name, "_ ") { // Otherwise a hyphen is meant as one.
			name = strings.ReplaceAll(name, "-", " ")
		}
		letters := []rune(cmp.Or(text.OneLine(strings.ReplaceAll(name, "_", " ")), "Puzzles"))
		letters[0] = unicode.ToTitle(letters[0])
		names[i] = string(letters)
	}
	return names
}
