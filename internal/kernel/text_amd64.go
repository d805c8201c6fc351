//go:build gc && !purego

package kernel

func readText(g *Grid, text *[81]byte) bool { return readTextSSE2(g, text) }

//go:noescape
func readTextSSE2(grid *[9][9]uint8, text *[81]byte) (ok bool)
