package main

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/sudoku/sudoku"
)

// A grade says how hard a puzzle is.
type grade struct {
	Rating     sudoku.Rating     `json:"rating"`
	Difficulty sudoku.Difficulty `json:"difficulty"`
	Technique  sudoku.Technique  `json:"technique,omitempty"` // of the first step with that rating
}

func gradeSteps(steps []sudoku.Step) (g grade) {
	for _, step := range steps {
		if step.Rating > g.Rating {
			g.Rating, g.Technique = step.Rating, step.Technique
		}
	}
	g.Difficulty = g.Rating.Difficulty()
	return g
}

// rateBudget bounds the work that may be done twice.
const rateBudget = 50 * time.Millisecond

// gradePuzzle returns the grade of the steps of sudoku.Explain, but sooner. Rate is
// several times faster on most puzzles, and its answer mostly names the technique.
// On slow puzzles it neither gains much nor names it, so it gets only a moment.
func gradePuzzle(ctx context.Context, g sudoku.Grid) (grade, error) {
	moment, cancel := context.WithTimeout(ctx, rateBudget)
	defer cancel()
	rating, err := sudoku.Rate(moment, g)
	if errors.Is(err, context.DeadlineExceeded) {
		steps, err := sudoku.Explain(ctx, g)
		return gradeSteps(steps), err
	}
	technique := soleTechnique(rating)
	if err == nil && technique == "" {
		technique, err = firstRated(ctx, g, rating)
	}
	return grade{rating, rating.Difficulty(), technique}, err
}

// firstRated takes the steps of sudoku.Explain only as far as one with the rating,
// and returns its technique.
func firstRated(ctx context.Context, g sudoku.Grid, rating sudoku.Rating) (sudoku.Technique, error) {
	board, err := sudoku.NewBoard(g)
	rungs := sudoku.Ladder()
	for i := 0; i < len(rungs) && err == nil; {
		switch step, found := rungs[i].Find(ctx, board); {
		case !found:
			i, err = i+1, ctx.Err()
		case step.Rating == rating:
			return step.Technique, nil
		default:
			i, err = 0, board.Apply(step)
		}
	}
	return "", err
}

// soleTechnique returns the one technique whose steps can have the rating, or "".
func soleTechnique(rating sudoku.Rating) sudoku.Technique {
	for _, span := range soleSpans {
		if span.low <= rating && rating <= span.high {
			return span.technique
		}
	}
	return ""
}

// soleSpans leaves out 5.0 to 5.4, 6.2 and all from 7.5 up, where techniques overlap.
var soleSpans = [...]struct {
	low, high sudoku.Rating
	technique sudoku.Technique
}{
	{1.0, 1.5, sudoku.OnlyChoice},
	{1.7, 1.9, sudoku.DirectLockedCandidates},
	{2.0, 2.0, sudoku.DirectHiddenPair},
	{2.3, 2.3, sudoku.Elimination},
	{2.5, 2.5, sudoku.DirectHiddenTriple},
	{2.6, 2.8, sudoku.LockedCandidates},
	{3.0, 3.0, sudoku.NakedTwins},
	{3.2, 3.2, sudoku.XWing},
	{3.4, 3.4, sudoku.HiddenPair},
	{3.6, 3.6, sudoku.NakedTriple},
	{3.8, 3.8, sudoku.Swordfish},
	{4.0, 4.0, sudoku.HiddenTriple},
	{4.2, 4.2, sudoku.XYWing},
	{4.4, 4.4, sudoku.XYZWing},
	{4.5, 4.9, sudoku.UniqueLoop},
	{5.6, 6.1, sudoku.BUG},
	{6.5, 7.4, sudoku.Chain},
}

// difficultyOf is quick on any puzzle, since it climbs only as far as UniqueLoop:
// every later rung is diabolical. So are the longest loops, whose ratings show it.
func difficultyOf(ctx context.Context, g sudoku.Grid) (sudoku.Difficulty, error) {
	rungs := sudoku.Ladder()
	rungs = rungs[:slices.Index(rungs, sudoku.Strategy(sudoku.UniqueLoop))+1]
	steps, err := sudoku.Explain(ctx, g, sudoku.WithStrategies(rungs...))
	if errors.Is(err, sudoku.ErrStuck) {
		return sudoku.Diabolical, nil
	}
	return gradeSteps(steps).Difficulty, err
}
