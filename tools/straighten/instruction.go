package main

import "fmt"

const (
	opUnreachable  = 0x00
	opNop          = 0x01
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opElse         = 0x05
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opDrop         = 0x1a
	opSelect       = 0x1b
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opGlobalGet    = 0x23
	opGlobalSet    = 0x24
	opFirstAccess  = 0x28
	opLastAccess   = 0x3e
	opMemorySize   = 0x3f
	opI32Const     = 0x41
	opI64Const     = 0x42
	opF32Const     = 0x43
	opF64Const     = 0x44
	opI32Sub       = 0x6b
	opLastNumeric  = 0xc4
	opExtended     = 0xfc

	extendedCopy = 10
	extendedFill = 11

	noResult = 0x40 // the type of a block
)

// An instruction has its first immediate in arg.
type instruction struct {
	op  byte
	arg int
	raw []byte
}

func (in instruction) is(op byte, arg int) bool { return in.op == op && in.arg == arg }

func decode(r reader) (code []instruction) {
	for len(r) > 0 {
		start := r
		in := instruction{op: r.byte()}
		switch op := in.op; {
		case op == opBrTable:
			for range r.number() + 1 {
				r.number()
			}
		case op == opCallIndirect, opFirstAccess <= op && op <= opLastAccess:
			in.arg, _ = r.number(), r.number()
		case opBlock <= op && op <= opIf, op == opBr, op == opBrIf, op == opCall,
			opLocalGet <= op && op <= opGlobalSet, opMemorySize <= op && op <= opI64Const:
			in.arg = r.number()
		case op == opF32Const:
			r.take(4)
		case op == opF64Const:
			r.take(8)
		case op == opExtended:
			if in.arg = r.number(); in.arg == extendedCopy {
				r.take(2)
			} else if in.arg == extendedFill {
				r.take(1)
			} else if in.arg > 7 { // up to there, the conversions that saturate
				panic(fmt.Sprintf("unknown instruction %#x %d", op, in.arg))
			}
		case op <= opNop, op == opElse, op == opEnd, op == opReturn, op == opDrop, op == opSelect, opF64Const < op && op <= opLastNumeric:
		default:
			panic(fmt.Sprintf("unknown instruction %#x", op))
		}
		in.raw = start[:len(start)-len(r)]
		code = append(code, in)
	}
	return code
}
