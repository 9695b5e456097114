package main

import "slices"

// An emitter writes parts as nested blocks: a part that is branched to comes after the
// end of a block, which opens where the enclosing loop does.
//
// To resume inside a loop, the function's table leads to the loop, and a table at the
// loop's start leads on. That one acts only while the place is not 0, and the resumed
// segment sets it to 0.
type emitter struct {
	*function
	out       []byte
	labels    []int // the segment that each open block leads to, or a negative label
	loopTable bool  // whether any loop has a table
}

const (
	unwindLabel  = -1
	nowhereLabel = -2
	otherLabel   = -3
)

func (f *function) emit(top *part) []byte {
	e := &emitter{function: f, out: slices.Clone(f.locals)}
	e.loopTable = slices.ContainsFunc(top.parts, func(p *part) bool { return p.parts != nil && p.resumed != nil })
	e.write(opGlobalGet, 0, opLocalSet, 1)
	e.open(opBlock, unwindLabel)
	e.open(opBlock, nowhereLabel)
	e.sequence(top, false)
	e.end()
	e.write(opUnreachable)
	e.end()
	e.write(opI32Const, 1, opEnd)
	return e.out
}

func (e *emitter) write(code ...byte) { e.out = append(e.out, code...) }

func (e *emitter) open(op byte, label int) {
	e.write(op, noResult)
	e.labels = append(e.labels, label)
}

func (e *emitter) end() {
	e.write(opEnd)
	e.labels = e.labels[:len(e.labels)-1]
}

func (e *emitter) depthOf(label int) int {
	for depth := range e.labels {
		if e.labels[len(e.labels)-1-depth] == label {
			return depth
		}
	}
	panic("a jump leads to no open block")
}

func (e *emitter) branch(op byte, label int) {
	e.out = appendNumber(append(e.out, op), e.depthOf(label))
}

// sequence writes the parts of a loop or of the whole function.
func (e *emitter) sequence(whole *part, isLoop bool) {
	labelled := map[int]bool{}
	for i, p := range whole.parts {
		labelled[p.first] = labelled[p.first] || p.resumed != nil
		e.markTargets(p, whole.following(i), labelled)
	}
	for i, p := range slices.Backward(whole.parts) {
		// A jump to a loop's first segment goes back to the loop's own label.
		if labelled[p.first] = labelled[p.first] && (i > 0 || p.resumed != nil); labelled[p.first] {
			e.open(opBlock, p.first)
		}
	}
	if isLoop && whole.resumed != nil {
		e.write(opLocalGet, placeLocal)
		e.open(opIf, otherLabel)
		e.resume(whole)
		e.end()
	} else if !isLoop {
		e.resume(whole)
	}
	for i, p := range whole.parts {
		if labelled[p.first] {
			e.end()
		}
		if p.parts == nil {
			e.segment(e.segments[p.first], whole.following(i))
			continue
		}
		e.open(opLoop, p.first)
		e.sequence(p, true)
		e.end()
	}
}

// following returns the segment that part i runs into without a branch, if any.
func (p *part) following(i int) int {
	if i+1 < len(p.parts) && p.parts[i].parts == nil {
		return p.parts[i+1].first
	}
	return nowhereLabel
}

// markTargets marks the segments that a part branches to.
func (e *emitter) markTargets(p *part, following int, targets map[int]bool) {
	for _, inner := range p.parts {
		e.markTargets(inner, nowhereLabel, targets)
	}
	if code := e.segments[p.first].code; p.parts == nil {
		for i, in := range code {
			if in.op == opJump && (in.arg != following || i < len(code)-1) {
				targets[in.arg] = true
			}
		}
	}
}

// resume writes the table that leads from a place to the part that holds it. Any other place traps.
func (e *emitter) resume(whole *part) {
	depths := map[int]int{}
	for _, p := range whole.parts {
		for _, i := range p.resumed {
			depths[i] = e.depthOf(p.first)
		}
	}
	nowhere, table := e.depthOf(nowhereLabel), e.table
	resumes := func(segment int) bool { _, ok := depths[segment]; return ok }
	from := slices.IndexFunc(table, resumes)
	for !resumes(table[len(table)-1]) {
		table = table[:len(table)-1]
	}
	e.write(opLocalGet, placeLocal)
	if from > 0 {
		e.out = append(appendPositive(append(e.out, opI32Const), from), opI32Sub)
	}
	e.out = appendNumber(append(e.out, opBrTable), len(table)-from)
	for _, segment := range table[from:] {
		depth, ok := depths[segment]
		if !ok {
			depth = nowhere
		}
		e.out = appendNumber(e.out, depth)
	}
	e.out = appendNumber(e.out, nowhere)
}

func (e *emitter) segment(s segment, following int) {
	if s.resumed && e.loopTable {
		e.write(opI32Const, 0, opLocalSet, placeLocal)
	}
	for i := 0; i < len(s.code); i++ {
		switch in := s.code[i]; {
		case in.is(opIf, noResult) && s.code[i+1].op == opJump && s.code[i+2].op == opEnd:
			e.branch(opBrIf, s.code[i+1].arg)
			i += 2
		case in.op == opJump:
			if in.arg != following || i < len(s.code)-1 {
				e.branch(opBr, in.arg)
			}
		case in.op == opUnwind:
			e.branch(opBrIf, unwindLabel)
		case in.op == opEnd:
			e.end()
		default:
			if opBlock <= in.op && in.op <= opIf {
				e.labels = append(e.labels, otherLabel)
			}
			e.write(in.raw...)
		}
	}
}
