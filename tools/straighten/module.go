package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
)

const (
	header        = "\x00asm\x01\x00\x00\x00"
	customSection = 0
	codeSection   = 10
	functionNames = 1 // a part of the name section
)

// straighten returns the new module, and the share of the functions with a table that it rewrote.
func straighten(module []byte, keepNames bool) (out []byte, share float64, err error) {
	sections, ok := bytes.CutPrefix(module, []byte(header))
	if !ok {
		return nil, 0, errors.New("not a WebAssembly module")
	}
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("not a module as Go links them: %v", fault)
		}
	}()
	names := namesIn(sections)
	if len(names) == 0 {
		return nil, 0, errors.New("the module has no names; link it without -s")
	}
	out = []byte(header)
	for r := reader(sections); len(r) > 0; {
		id, content := r.byte(), r.sized()
		if id == codeSection {
			content, share = straightenCode(content, names)
		}
		if id != customSection || keepNames {
			out = appendSized(append(out, id), content)
		}
	}
	return out, share, nil
}

// namesIn returns the functions' names by their numbers.
func namesIn(sections reader) map[int]string {
	names := map[int]string{}
	for len(sections) > 0 {
		id, content := sections.byte(), sections.sized()
		if id != customSection || string(content.sized()) != "name" || content.byte() != functionNames {
			continue
		}
		list := content.sized()
		for range list.number() {
			function := list.number()
			names[function] = string(list.sized())
		}
	}
	return names
}

func straightenCode(code reader, names map[int]string) (out []byte, share float64) {
	count := code.number()
	out = appendNumber(out, count)
	tables, rewritten := 0, 0
	for range count {
		body := code.sized()
		if f := parse(body, names); f != nil {
			tables++
			if top := f.nest(); top != nil {
				body = f.emit(top)
				rewritten++
			}
		}
		out = appendSized(out, body)
	}
	return out, float64(rewritten) / float64(max(tables, 1))
}

// A reader takes values off the front of some bytes. It panics at their end.
type reader []byte

func (r *reader) take(n int) reader {
	taken := (*r)[:n:len(*r)]
	*r = (*r)[n:]
	return taken
}

func (r *reader) byte() byte { return r.take(1)[0] }

// number reads LEB128. A negative number is skipped rightly, but its value is wrong.
func (r *reader) number() (value int) {
	for shift := 0; ; shift += 7 {
		b := r.byte()
		if value |= int(b&0x7f) << shift; b < 0x80 {
			return value
		}
	}
}

func (r *reader) sized() reader { return r.take(r.number()) }

func appendNumber(out []byte, n int) []byte { return binary.AppendUvarint(out, uint64(n)) }

func appendSized(out, content []byte) []byte {
	return append(appendNumber(out, len(content)), content...)
}

// appendPositive writes a number that is not negative as signed LEB128.
func appendPositive(out []byte, n int) []byte {
	for ; n >= 0x40; n >>= 7 {
		out = append(out, byte(n)|0x80)
	}
	return append(out, byte(n))
}
