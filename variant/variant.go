// Package variant solves, checks, makes and draws sudoku of other sizes and rules.
package variant
