//go:build !core

package graphio

import "fmt"

// MaxDepth is the nesting past which XML, JSON, GML and DOT are refused.
const MaxDepth = 200

var errTooDeep = fmt.Errorf("it is nested more than %d levels deep, the most that can be read", MaxDepth)

// closingQuote returns the offset of the quote that ends a text of JSON or DOT, or one past the end.
func closingQuote(text string, opening int) int {
	at := opening + 1
	for ; at < len(text) && text[at] != '"'; at++ {
		if text[at] == '\\' {
			at++
		}
	}
	return at
}
