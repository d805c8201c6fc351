package sudoku

import (
	"context"
	"fmt"
	"iter"
	"reflect"
	"slices"
)

// Strategies may come from anywhere, so the solver checks the list and every step.

// nextStep sets step to the first that any of the strategies finds, and checks it against b.
func nextStep(ctx context.Context, strategies []Strategy, b *Board, step *Step) (found bool, err error) {
	for _, strategy := range strategies {
		// A call through the interface copies the board and the step twice, unless the
		// strategy is a pointer. This puts a Technique on a level with those.
		if t, ok := strategy.(Technique); ok {
			*step, found = t.Find(ctx, *b)
		} else {
			*step, found = strategy.Find(ctx, *b)
		}
		if found {
			step.Technique = Technique(strategy.Name())
			if err := b.check(step); err != nil {
				return false, fmt.Errorf("strategy %q: %w", step.Technique, err)
			}
			return true, nil
		}
	}
	return false, ctx.Err() // a strategy may have given up, not run out
}

// stepsOf yields all the steps of a technique, or the one that another strategy finds.
func stepsOf(ctx context.Context, strategy Strategy, b *Board) iter.Seq[Step] {
	if t, ok := strategy.(Technique); ok && !t.isSearch() {
		return t.steps(ctx, b)
	}
	return func(yield func(Step) bool) {
		if step, found := strategy.Find(ctx, *b); found {
			step.Technique = Technique(strategy.Name())
			yield(step.clone()) // a strategy may reuse its slices
		}
	}
}

func checkStrategies(strategies []Strategy) error {
	for i, strategy := range strategies {
		if isNil(strategy) {
			return strategyError(fmt.Sprintf("strategy %d of %d is nil", i+1, len(strategies)))
		}
		if t, ok := strategy.(Technique); ok && !t.Valid() {
			return strategyError(fmt.Sprintf("unknown strategy %q", t))
		}
	}
	return nil
}

func isNil(strategy Strategy) bool {
	v := reflect.ValueOf(strategy)
	return !v.IsValid() || (v.Kind() == reflect.Pointer || v.Kind() == reflect.Func) && v.IsNil()
}

// A strategyError is the ErrBadStep of a strategy that cannot be asked for a step at all.
type strategyError string

func (e strategyError) Error() string { return string(e) }
func (e strategyError) Unwrap() error { return ErrBadStep }

// soundOn leaves out the strategies that assume one solution, unless the placed digits have
// just one. Marks that rule out the others will not do: such a strategy may ignore them.
func soundOn(ctx context.Context, b *Board, strategies []Strategy) ([]Strategy, error) {
	if !slices.ContainsFunc(strategies, assumesUnique) {
		return strategies, nil
	}
	if n, err := Count(ctx, b.Grid(), 2); n == 1 || err != nil {
		return strategies, err
	}
	return slices.DeleteFunc(slices.Clone(strategies), assumesUnique), nil
}

func assumesUnique(strategy Strategy) bool {
	s, ok := strategy.(interface{ AssumesUnique() bool })
	return ok && s.AssumesUnique()
}
