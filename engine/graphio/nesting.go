//go:build !core

package graphio

import (
	"fmt"
	"iter"
)

// MaxDepth is the nesting past which XML, JSON, GML and DOT are refused.
const MaxDepth = 200

var errTooDeep = fmt.Errorf("it is nested more than %d levels deep, the most that can be read", MaxDepth)

// outsideQuotes yields the offsets in JSON or DOT that are not within a text in quotes.
// Such a text counts as its opening quote.
func outsideQuotes(text string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; at < len(text) && yield(at); at++ {
			if text[at] != '"' {
				continue
			}
			for at++; at < len(text) && text[at] != '"'; at++ {
				if text[at] == '\\' {
					at++
				}
			}
		}
	}
}

// checkNesting refuses brackets that nest past [MaxDepth].
func checkNesting(text, opening, closing string) error {
	var change [256]int
	for i := range len(opening) {
		change[opening[i]], change[closing[i]] = 1, -1
	}
	depth := 0
	for at := range outsideQuotes(text) {
		if depth += change[text[at]]; depth > MaxDepth {
			return &lineError{lineAt(text, at), errTooDeep}
		}
	}
	return nil
}
