package stream

import (
	"github.com/sudoku/sudoku"
)

// longestBulk is enough to keep the lanes of [sudoku.SolveBatch] full.
const longestBulk = 2048

// A Bulk is plain classic puzzles that travel as one record, for work so quick that a
// record for each would cost as much again. That record's outcome counts for each of
// the grids that is not set apart.
type Bulk struct {
	Grids []sudoku.Grid
	lines []int
	apart []Record
}

// SetApart gives a grid of r's Bulk a record of its own, which is valid until the next call.
func (r *Record) SetApart(i int) *Record {
	b := r.Bulk
	b.apart = append(b.apart, Record{Input: r.Input, Line: b.lines[i], Index: r.Index + i, Table: r.Table, Grid: b.Grids[i]})
	return &b.apart[len(b.apart)-1]
}

// addToBulk adds a grid to the bulk that is being filled.
func (f *feed) addToBulk(g *sudoku.Grid, line int) error {
	if f.bulk == nil {
		if f.bulk, _ = f.spareBulks.Get().(*Bulk); f.bulk == nil {
			f.bulk = new(Bulk)
		}
	}
	f.bulk.Grids, f.bulk.lines = append(f.bulk.Grids, *g), append(f.bulk.lines, line)
	if len(f.bulk.Grids) < longestBulk {
		return nil
	}
	return f.sendBulk()
}

// sendBulk ends the bulk that is being filled, if there is one. It ends a batch too, so
// that the pool's bound on batches bounds the grids.
func (f *feed) sendBulk() error {
	b := f.bulk
	if b == nil {
		return nil
	}
	f.bulk = nil
	record := Record{Input: f.input, Index: f.records, Table: f.table, Bulk: b}
	f.records += len(b.Grids)
	defer f.queue.Flush()
	return f.add(func(r *Record) { *r = record })
}

func (a *account) takeBulk(r *Record) error {
	b := r.Bulk
	a.tally.add(r.Outcome, len(b.Grids)-len(b.apart))
	err := a.takeRecords(b.apart)
	a.line = b.lines[len(b.lines)-1]
	*b = Bulk{b.Grids[:0], b.lines[:0], nil}
	a.spareBulks.Put(b)
	return err
}
