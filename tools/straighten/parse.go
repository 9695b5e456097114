package main

import (
	"regexp"
	"slices"
)

// Go emits a function in this shape (cmd/internal/obj/wasm). Local 0 is the place to go
// to, and a call that returns 1 asks its caller to unwind.
//
//	global.get 0, local.set 1
//	block                         the exit for unwinding, if there is a call
//	  loop                        if there is a jump
//	    block block … block  local.get 0, br_table  end
//	    segment 0  end
//	    segment 1  end  …
//	    last segment
//	  end  unreachable
//	end  i32.const 1
//
// A jump is i32.const PLACE, local.set 0, br to the loop.
const placeLocal = 0

// Two instructions of our own stand for Go's ways of leaving a segment.
const (
	opJump   = 0xf0 // to segment arg
	opUnwind = 0xf1 // if the value on the stack is 1
)

type function struct {
	locals   []byte // their declaration
	table    []int  // the segment of each place; the last one stands for all later places
	segments []segment
}

type segment struct {
	code    []instruction // ends in a jump, return or unreachable
	next    []int         // the segments that it jumps to
	resumed bool          // whether the runtime may enter here
}

// neverReturns matches calls that can only unwind: for a larger stack, and at dead ends.
// Where a panic is missing, the only harm is that its dead end seems to lead on to the next segment.
var neverReturns = regexp.MustCompile(
	`^runtime\.(morestack(_noctxt)?|sigpanic|goPanic(Index|Slice).*|gopanic|throw|panic(divide|shift|dottype.|rangestate|makeslice...))$`)

// parse returns nil for a function that is not of Go's shape or has no jump.
func parse(body reader, names map[int]string) *function {
	r := body
	for range r.number() {
		r.number()
		r.byte()
	}
	f, code := &function{locals: body[:len(body)-len(r)]}, decode(r)
	skip := func(op byte, arg int) bool {
		found := len(code) > 0 && code[0].is(op, arg)
		if found {
			code = code[1:]
		}
		return found
	}
	if !skip(opGlobalGet, 0) || !skip(opLocalSet, 1) {
		return nil
	}
	skip(opBlock, noResult)
	if !skip(opLoop, noResult) {
		return nil
	}
	count := 0
	for skip(opBlock, noResult) {
		count++
	}
	if !skip(opLocalGet, placeLocal) || code[0].op != opBrTable || code[1].op != opEnd {
		return nil
	}
	table := reader(code[0].raw[1:])
	for range table.number() + 1 {
		f.table = append(f.table, table.number())
	}
	code, f.segments = code[2:], make([]segment, count)
	f.segments[0].resumed = true
	for i := range f.segments {
		if code = f.parseSegment(i, code, names); code == nil {
			return nil
		}
	}
	return f
}

// parseSegment returns the code after segment i, or nil if it branches in an unknown way.
func (f *function) parseSegment(i int, code []instruction, names map[int]string) []instruction {
	s, toLoop := &f.segments[i], len(f.segments)-1-i
	callee := ""
	for depth := 0; depth > 0 || code[0].op != opEnd; code = code[1:] {
		in := code[0]
		switch {
		case in.op == opNop:
			continue
		case opBlock <= in.op && in.op <= opIf:
			depth++
		case in.op == opEnd:
			depth--
		case in.op == opCallIndirect:
			callee = ""
		case in.op == opCall:
			// After a recovered panic, the runtime enters just before this call.
			callee = names[in.arg]
			s.resumed = s.resumed || callee == "runtime.deferreturn"
		case in.op == opI32Const && code[1].is(opLocalSet, placeLocal) && code[2].is(opBr, depth+toLoop):
			in, code = instruction{op: opJump, arg: f.table[min(in.arg, len(f.table)-1)]}, code[2:]
		case in.is(opBrIf, depth+toLoop+1) && neverReturns.MatchString(callee):
			in = instruction{op: opReturn, raw: []byte{opReturn}}
		case in.is(opBrIf, toLoop+1) && depth == 0 && toLoop > 0 && code[1].op == opEnd:
			in, f.segments[i+1].resumed = instruction{op: opUnwind}, true
		case in.op == opBrTable, (in.op == opBr || in.op == opBrIf) && in.arg >= depth:
			return nil
		}
		s.code = append(s.code, in)
	}
	if last := len(s.code) - 1; last < 0 || !slices.Contains([]byte{opJump, opReturn, opUnreachable}, s.code[last].op) {
		if toLoop > 0 {
			s.code = append(s.code, instruction{op: opJump, arg: i + 1})
		} else {
			s.code = append(s.code, instruction{op: opUnreachable, raw: []byte{opUnreachable}})
		}
	}
	for _, in := range s.code {
		if in.op == opJump {
			s.next = append(s.next, in.arg)
		}
	}
	return code[1:]
}
