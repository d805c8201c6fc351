//go:build !neon

package main

import (
	"flag"
	"log"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	engine := flag.String("engine", "", "search, pool or text")
	flag.Parse()
	asm.ConstraintExpr("amd64,gc,!purego")
	switch *engine {
	case "search":
		vectorSize = 32
		searchFunction("searchAVX2")
		hasAVX512 = true
		searchFunction("searchAVX512")
	case "pool":
		vectorSize, hasAVX512 = 64, true
		readPage()
		moveLanes()
		sweepPage()
		guessPage()
		writePage()
	case "text":
		readText()
	default:
		log.Fatalf("unknown engine %q", *engine)
	}
	pass.Compile = pass.Concat(pass.FunctionPass(fuse), pass.Compile)
	asm.Generate()
}

func param(name string) reg.Register { return asm.Load(asm.Param(name), asm.GP64()) }

// aligned returns the address of size bytes in the frame, at a multiple of the vector size.
func aligned(size int) reg.Register {
	address := asm.GP64()
	asm.LEAQ(asm.AllocLocal(size+vectorSize).Offset(vectorSize-1), address)
	asm.ANDQ(operand.I8(-vectorSize), address)
	return address
}
