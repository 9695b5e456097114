// Package words reads the formats that are words and numbers between white space,
// such as UAI, alist and DIMACS, and names the line of whatever is wrong.
package words

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// A Reader hands out the words of a text. Its first error sticks: from then on it
// gives no words and every number is the lowest allowed.
type Reader struct {
	name, rest string
	line       int // of rest
	last       int // the line of the last word
	err        error
}

// NewReader returns a reader of the named file's text. A word that starts with #
// begins a comment, which runs to the end of its line.
func NewReader(name, text string) *Reader {
	return &Reader{name: name, rest: lineEnds.Replace(text), line: 1, last: 1}
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// isSpace also takes in the end-of-file mark of DOS.
func isSpace(r rune) bool { return unicode.IsSpace(r) || r == 0x1a }

// Peek returns the next word without taking it, or "" at the end.
func (r *Reader) Peek() string {
	for r.err == nil {
		trimmed := strings.TrimLeftFunc(r.rest, isSpace)
		r.line += strings.Count(r.rest[:len(r.rest)-len(trimmed)], "\n")
		if r.rest = trimmed; strings.HasPrefix(trimmed, "#") {
			r.SkipLine()
		} else if end := strings.IndexFunc(trimmed, isSpace); end >= 0 {
			return trimmed[:end]
		} else {
			return trimmed
		}
	}
	return ""
}

// Next takes the next word, or returns "" at the end.
func (r *Reader) Next() string {
	word := r.Peek()
	if word != "" {
		r.rest, r.last = r.rest[len(word):], r.line
	}
	return word
}

// SkipLine drops what is left of the current line.
func (r *Reader) SkipLine() {
	if end := strings.IndexByte(r.rest, '\n'); end >= 0 {
		r.rest = r.rest[end:]
	} else {
		r.rest = ""
	}
}

// Left returns the most words that can still come, to check a count before allocating.
func (r *Reader) Left() int { return (len(r.rest) + 1) / 2 }

// Int takes a whole number from lo to hi. what names it in an error.
func (r *Reader) Int(what string, lo, hi int) int {
	word := r.Next()
	x, err := strconv.Atoi(word)
	if err != nil || x < lo || x > hi {
		r.expected(fmt.Sprintf("%s, a whole number from %d to %d", what, lo, hi), word)
		return lo
	}
	return x
}

// Weight takes a finite number that is not negative.
func (r *Reader) Weight(what string) float64 {
	word := r.Next()
	x, err := strconv.ParseFloat(word, 64)
	if err != nil || !(x >= 0) || math.IsInf(x, 0) {
		r.expected(what+", a number like 0.25 that is not negative", word)
		return 0
	}
	return x
}

// End fails if a word is left.
func (r *Reader) End() {
	if word := r.Next(); word != "" {
		r.expected("the end of the file", word)
	}
}

func (r *Reader) expected(what, found string) {
	if found == "" {
		r.Failf("the file ends too soon: expected %s", what)
	}
	r.Failf("found %.40q, but expected %s", found, what)
}

// Failf records an error at the line of the last word, unless there is one already.
func (r *Reader) Failf(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("%s, line %d: %s", r.name, r.last, fmt.Sprintf(format, args...))
	}
}

// Err returns the first error.
func (r *Reader) Err() error { return r.err }
