package sat

import (
	"fmt"
	"strconv"
	"strings"

	"cascadelab/engine/words"
)

// ReadDIMACS reads a formula in the DIMACS CNF format. It stops at the % that ends
// SATLIB's files. The last clause may lack its 0.
func ReadDIMACS(name, text string) (*Formula, error) {
	r := words.NewReader(name, text)
	more := func() bool {
		word := r.Peek()
		for ; word != "" && (word[0] == 'c' || word[0] == 'C'); word = r.Peek() {
			r.SkipLine()
		}
		return word != "" && word[0] != '%'
	}
	if !more() {
		r.Failf("the file is empty, or holds only comments")
	}
	if !strings.EqualFold(r.Next(), "p") || !strings.EqualFold(r.Next(), "cnf") {
		r.Failf(`expected the header "p cnf VARIABLES CLAUSES"`)
	}
	f := New(r.Int("the number of variables", 0, MaxVariables))
	clauses := r.Int("the number of clauses", 0, MaxLiterals)
	open := false // whether a clause is waiting for its 0
	for more() {
		signed := r.Int("a literal", -f.Variables, f.Variables)
		switch {
		case f.Clauses() == clauses && signed == 0: // a stray 0 after the last clause
		case f.Clauses() == clauses:
			r.Failf("there are more clauses than the %d that the header announces", clauses)
		case signed == 0:
			f.Add()
			open = false
		case len(f.Literals) == MaxLiterals:
			r.Failf("there are more than %d literals, the most that can be read", MaxLiterals)
		default:
			f.Literals, open = append(f.Literals, LiteralOf(signed)), true
		}
	}
	if open {
		f.Add()
	}
	if f.Clauses() < clauses {
		r.Failf("the file ends after %d of the %d clauses that the header announces; each must end with 0", f.Clauses(), clauses)
	}
	if r.Err() != nil {
		return nil, r.Err()
	}
	return f, nil
}

// DIMACS returns the formula as a DIMACS CNF file.
func (f *Formula) DIMACS() string {
	text := fmt.Appendf(nil, "p cnf %d %d\n", f.Variables, f.Clauses())
	for a := range int32(f.Clauses()) {
		for _, l := range f.Clause(a) {
			text = append(strconv.AppendInt(text, int64(l.Signed()), 10), ' ')
		}
		text = append(text, "0\n"...)
	}
	return string(text)
}
