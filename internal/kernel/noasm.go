//go:build !amd64 || !gc || purego

package kernel

func attempt(g *Grid, b ban, limit int, first *Grid) run { return attemptPortable(g, b, limit, first) }

func newStack(g *Grid) stack { return newPortableStack(g) }
