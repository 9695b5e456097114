//go:build !core

package graphio

import (
	"encoding/json"
	"errors"
	"strings"
)

// validJSON returns the text as one valid document, with its lines where they were. Python's bare
// NaN becomes a text, and JSON Lines, with an object or a list on each line, become a list.
func validJSON(text string) (string, error) {
	var mended []byte
	copied, depth, values := 0, 0, 0
	for at := 0; at < len(text); at++ {
		switch text[at] {
		case '"':
			at = closingQuote(text, at)
		case '{', '[':
			if depth == 0 {
				if values++; values > 1 {
					mended, copied = append(append(mended, text[copied:at]...), ','), at
				}
			}
			if depth++; depth > MaxDepth {
				return "", &lineError{lineAt(text, at), errTooDeep}
			}
		case '}', ']':
			depth--
		case 'N':
			if strings.HasPrefix(text[at:], "NaN") {
				mended, copied = append(append(mended, text[copied:at]...), `"NaN"`...), at+len("NaN")
			}
		}
	}
	if mended != nil {
		text = string(mended) + text[copied:]
	}
	if values > 1 {
		text = "[" + strings.TrimRight(text, "\n") + "]"
	}
	data := []byte(text)
	if json.Valid(data) {
		return text, nil
	}
	fault, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data, new(struct{})))
	if !ok || depth > 0 && int(fault.Offset) >= len(strings.TrimRight(text, "\n")) {
		return "", errorAt(lineAt(text, len(strings.TrimRight(text, "\n"))), "the JSON is cut short")
	}
	return "", errorAt(lineAt(text, max(0, int(fault.Offset)-1)), "the JSON is broken: %v", fault)
}
