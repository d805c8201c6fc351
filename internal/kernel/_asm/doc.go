// This program generates the assembly engines. Run it with "go generate ./internal/kernel".
//
// The rules are written once, in operations on vectors such as and, without and otherStacks:
//
//	rules.go         what every engine shares
//	search_rules.go  the sweep and the choice of a guess, for the searches of one board
//
// A back end supplies those operations, and the code round the rules. The one for amd64 is the default:
//
//	search*.go  one board at a time, in AVX2, and again with AVX-512's three-input logic
//	pool*.go    32 boards at a time, in AVX-512
//	text.go     a plain line to a grid, in SSE2
//	vector.go   the operations
//	fuse.go     the pass that turns two-input logic into three-input logic
//
// The build tag "neon" puts the one for arm64 in its place:
//
//	neon_search.go   one board at a time
//	neon_grid.go     a grid to a board, and back
//	neon_vector.go   the operations
//	neon_program.go  registers, constants and the text of the assembly
package main
