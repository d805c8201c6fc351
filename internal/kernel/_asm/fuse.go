//go:build !neon

package main

import (
	"log"
	"slices"
	"strings"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
	"github.com/mmcloughlin/avo/x86"
)

// The rules are written with and, or, xor and without. AVX-512 can compute any function
// of three inputs in one instruction, VPTERNLOGD, so this pass merges those operations
// wherever the result of one goes only into another. It also applies the aliases.

// gates are the two-input operations.
var gates = map[string]func(a, b uint8) uint8{
	"VPANDD":  func(a, b uint8) uint8 { return a & b },
	"VPANDND": func(a, b uint8) uint8 { return a &^ b },
	"VPORD":   func(a, b uint8) uint8 { return a | b },
	"VPXORD":  func(a, b uint8) uint8 { return a ^ b },
}

// A formula is a function of its inputs. Given an order for them, it has a truth table.
type formula struct {
	inputs []operand.Op
	table  func(order []operand.Op) uint8
}

func input(x operand.Op) formula {
	return formula{[]operand.Op{x}, func(order []operand.Op) uint8 {
		return [3]uint8{0xf0, 0xcc, 0xaa}[slices.Index(order, x)]
	}}
}

func combine(gate func(a, b uint8) uint8, a, b formula) formula {
	inputs := slices.Clone(a.inputs)
	for _, x := range b.inputs {
		if !slices.Contains(inputs, x) {
			inputs = append(inputs, x)
		}
	}
	return formula{inputs, func(order []operand.Op) uint8 { return gate(a.table(order), b.table(order)) }}
}

// aliases gives the register that stands in for a vector, to save a copy.
var aliases = map[reg.ID]vector{}

func fuse(f *ir.Function) error {
	if !strings.HasSuffix(f.Name, "AVX512") {
		return nil
	}
	formulas := merge(f)
	var nodes []ir.Node
	for i, node := range f.Nodes {
		if formula, ok := formulas[node]; ok {
			nodes = append(nodes, lower(f, i, formula)...)
		} else {
			nodes = append(nodes, node)
		}
	}
	f.Nodes = nodes
	for _, in := range f.Instructions() {
		for _, operands := range [][]operand.Op{in.Operands, in.Inputs, in.Outputs} {
			for i, x := range operands {
				operands[i] = resolve(x)
			}
		}
	}
	return nil
}

// merge deletes each operation that the next can take in, and returns the formulas of
// those that took one in. For now such an instruction only lists its operands.
func merge(f *ir.Function) map[ir.Node]formula {
	type source struct {
		formula
		node ir.Node
	}
	merged, gone := map[ir.Node]formula{}, map[ir.Node]bool{}
	offered := map[operand.Op]source{} // the results whose inputs still stand
	for _, node := range f.Nodes {
		in, ok := node.(*ir.Instruction)
		if _, label := node.(ir.Label); label {
			clear(offered)
		}
		if !ok {
			continue
		}
		for result, s := range offered {
			if slices.ContainsFunc(s.inputs, func(x operand.Op) bool { return mayChange(in, x) }) {
				delete(offered, result)
			}
		}
		gate := gates[in.Opcode]
		if gate == nil {
			continue
		}
		sides, result := [2]formula{input(in.Operands[0]), input(in.Operands[1])}, in.Operands[2]
		whole := combine(gate, sides[0], sides[1])
		for _, side := range []int{0, 1, 0} { // taking in the second may make room for the first
			s, ok := offered[in.Operands[side]]
			if !ok {
				continue
			}
			wider := sides
			wider[side] = s.formula
			if w := combine(gate, wider[0], wider[1]); fits(w) {
				sides, whole, merged[in], gone[s.node] = wider, w, w, true
			}
		}
		if _, ok := merged[in]; ok {
			in.Operands = append(slices.Clone(whole.inputs), result)
		}
		if len(mentions(f, result)) == 2 && !pinned(result) {
			offered[result] = source{whole, in}
		}
	}
	f.Nodes = slices.DeleteFunc(f.Nodes, func(n ir.Node) bool { return gone[n] })
	return merged
}

func mayChange(in *ir.Instruction, x operand.Op) bool {
	return slices.ContainsFunc(in.Outputs, func(out operand.Op) bool {
		if m, ok := x.(operand.Mem); ok {
			return !m.Symbol.Static && (operand.IsMem(out) || same(out, m.Base))
		}
		return same(resolve(out), resolve(x))
	})
}

// same reports whether a and b are one register, in whole or in part.
func same(a, b operand.Op) bool {
	return operand.IsRegister(a) && operand.IsRegister(b) && a.(reg.Register).ID() == b.(reg.Register).ID()
}

// mentions returns the positions of the instructions that name the register r, once for each time.
func mentions(f *ir.Function, r operand.Op) (positions []int) {
	for i, node := range f.Nodes {
		if in, ok := node.(*ir.Instruction); ok {
			for _, x := range in.Operands {
				if same(x, r) {
					positions = append(positions, i)
				}
			}
		}
	}
	return positions
}

// fits reports whether one instruction can take f's inputs: three, one of them in memory.
func fits(f formula) bool {
	return len(f.inputs) <= 3 && len(slices.DeleteFunc(slices.Clone(f.inputs), operand.IsRegister)) <= 1
}

// lower turns node i into a VPTERNLOGD. That overwrites its first input, so it takes one
// that is needed no more, of which the result becomes an alias, or failing that a copy.
func lower(f *ir.Function, i int, formula formula) (nodes []ir.Node) {
	operands := f.Nodes[i].(*ir.Instruction).Operands
	result := operands[len(operands)-1].(vector)
	dies := func(x operand.Op) bool {
		uses := mentions(f, x)
		return !pinned(x) && uses[len(uses)-1] == i && !slices.ContainsFunc(f.Nodes[uses[0]:i], func(n ir.Node) bool {
			_, label := n.(ir.Label)
			return label // a loop may need it again
		})
	}
	place := func(x operand.Op) int {
		switch {
		case same(x, result):
			return -1
		case operand.IsMem(x):
			return 2
		case dies(x):
			return 0
		}
		return 1
	}
	order := slices.SortedStableFunc(slices.Values(formula.inputs), func(a, b operand.Op) int { return place(a) - place(b) })
	if dies(order[0]) && mentions(f, result)[0] == i && !pinned(result) {
		aliases[result.ID()] = order[0].(vector)
	} else if !same(order[0], result) {
		nodes = append(nodes, must(x86.VMOVDQA64(order[0], result)))
	}
	return append(nodes, must(x86.VPTERNLOGD(operand.U8(formula.table(order)), order[len(order)-1], order[1], result)))
}

// pinned reports whether x lives in a register that was chosen by name.
func pinned(x operand.Op) bool { return reg.ToPhysical(resolve(x).(reg.Register)) != nil }

func resolve(x operand.Op) operand.Op {
	r, ok := x.(reg.Register)
	if !ok || aliases[r.ID()] == nil {
		return x
	}
	if v := aliases[r.ID()]; v.Size() == r.Size() {
		return resolve(v)
	}
	return resolve(aliases[r.ID()].AsX())
}

func must(in *ir.Instruction, err error) *ir.Instruction {
	if err != nil {
		log.Fatal(err)
	}
	return in
}
