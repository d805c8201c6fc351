package lesson

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sudoku/sudoku/cmd/sudoku/internal/draw"
	"github.com/sudoku/sudoku/cmd/sudoku/internal/stream"
	"github.com/sudoku/sudoku/internal/text"
	"github.com/sudoku/sudoku/variant"
)

// AppendVariant is [Teacher.Append] for steps that start from the clues of p.
func (t Teacher) AppendVariant(out []byte, r *stream.Record, p variant.Puzzle, steps []variant.Step) []byte {
	if t.JSON {
		return stream.AppendJSON(out, stepsForm[variant.Step]{Answer: r.Answer(), Steps: append([]variant.Step{}, steps...)})
	}
	return appendUnderHeading(out, r, len(steps), func() string {
		board, _ := variant.NewBoard(p) // It has given the steps.
		var parts []string
		if regions := draw.Regions(p); regions != "" {
			parts = append(parts, "The regions:\n"+regions)
		}
		marksMatter := false // A step has removed some, so the placed digits no longer tell them.
		for done := 0; done < len(steps); {
			run := steps[done : done+alike(steps[done:])]
			var lines strings.Builder
			for _, step := range run {
				done++
				line := fmt.Sprintf("%d. %s: %v", done, step.Technique, step)
				if t.Wrap {
					line = wrapLine(line)
				}
				lines.WriteString(line + "\n")
			}
			marksMatter = marksMatter || run[0].Remove != nil
			parts = append(parts, lines.String(), draw.VariantSteps(p, board, run, marksMatter, t.Color))
			for _, step := range run {
				_ = board.Apply(step) // The library has taken these same steps.
			}
		}
		if t.Concludes && r.Fault == nil {
			parts = append(parts, fmt.Sprintf("Solved in %s.\n", text.Plural(len(steps), "step")))
		}
		return strings.Join(parts, "\n")
	})
}

// alike returns how many of the first steps go on one board: those that place digits, or those
// that remove some in one way and have no pattern or chain to show.
func alike(steps []variant.Step) int {
	steps = steps[:min(len(steps), mostOnABoard)]
	n := slices.IndexFunc(steps, func(s variant.Step) bool {
		if steps[0].Place != nil {
			return s.Place == nil
		}
		return s.Technique != steps[0].Technique || s.Place != nil || s.Pattern != nil || s.Chain != nil
	})
	if n < 0 {
		return len(steps)
	}
	return max(n, 1)
}

// AppendVariantNudge appends where to look for the first of the steps.
func (t Teacher) AppendVariantNudge(out []byte, r *stream.Record, steps []variant.Step) []byte {
	var nudges []string
	if len(steps) > 0 {
		nudges = append(nudges, steps[0].Nudge())
	}
	if t.JSON {
		return t.appendJSON(out, r, nil, nudges)
	}
	return appendUnderHeading(out, r, len(nudges), func() string { return nudges[0] + "\n" })
}
