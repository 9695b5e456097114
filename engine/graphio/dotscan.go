//go:build !core

package graphio

import "strings"

// A dotScanner splits Graphviz's language into tokens (Gansner, Koutsofios and North,
// "Drawing graphs with dot", 2015, appendix D).
type dotScanner struct {
	text     string
	at, line int

	kind  byte   // of the token in hand: one of those below, a punctuation mark, or 0 at the end
	token string // without its quotes
}

const (
	dotWord    = 'w' // a name, a keyword or a number
	dotQuoted  = 'q'
	dotHTML    = 'h'
	dotArrow   = 'a' // -> or --
	dotUnended = 'u' // a text or a comment that is never closed
)

func (s *dotScanner) atID() bool {
	return s.kind == dotWord || s.kind == dotQuoted || s.kind == dotHTML
}

func (s *dotScanner) atKeyword(word string) bool {
	return s.kind == dotWord && len(s.token) == len(word) && strings.EqualFold(s.token, word)
}

// skip passes over a token of the kind, and reports whether there was one.
func (s *dotScanner) skip(kind byte) bool {
	if s.kind != kind {
		return false
	}
	s.next()
	return true
}

// id passes over a name. Texts in quotes may be joined by a plus.
func (s *dotScanner) id() (string, error) {
	if !s.atID() {
		return "", s.expected("a name")
	}
	id, quoted := s.token, s.kind == dotQuoted
	if s.next(); !quoted || s.kind != '+' {
		return id, nil
	}
	parts := []string{id}
	for s.skip('+') {
		if s.kind != dotQuoted {
			return "", s.expected("a text in quotes")
		}
		parts = append(parts, s.token)
		s.next()
	}
	return strings.Join(parts, ""), nil
}

func (s *dotScanner) expected(what string) error {
	switch s.kind {
	case 0:
		return errorAt(lineAt(s.text, len(strings.TrimRight(s.text, "\n"))), "the DOT is cut short")
	case dotUnended:
		return errorAt(s.line, "the DOT is broken or cut short: %s is never closed", quote(s.token))
	}
	return errorAt(s.line, "the DOT is broken: %s stands where %s is expected", quote(s.token), what)
}

func isDOTLetter(c byte) bool {
	return c|0x20-'a' < 26 || c-'0' <= 9 || c == '_' || c == '.' || c >= 0x80
}

var dotEscapes = strings.NewReplacer("\\\n", "", `\"`, `"`, `\\`, `\\`)

// next takes the next token in hand.
func (s *dotScanner) next() {
	s.skipSpace()
	rest := s.text[s.at:]
	if rest == "" {
		s.kind, s.token = 0, ""
		return
	}
	size := 1
	switch s.kind = rest[0]; {
	case strings.HasPrefix(rest, "->") || strings.HasPrefix(rest, "--"):
		s.kind, size = dotArrow, 2
	case isDOTLetter(rest[0]) || rest[0] == '-' && len(rest) > 1 && (rest[1]-'0' <= 9 || rest[1] == '.'):
		for s.kind = dotWord; size < len(rest) && isDOTLetter(rest[size]); {
			size++
		}
	case rest[0] == '"':
		s.kind, size = dotQuoted, closingQuote(rest, 0)+1
	case rest[0] == '<':
		s.kind, size = dotHTML, closingAngle(rest)+1
	case strings.HasPrefix(rest, "/*"):
		size = len(rest) + 1
	}
	if size > len(rest) {
		s.kind, s.token, s.at = dotUnended, firstLine(rest), len(s.text)
		return
	}
	s.token, s.at = rest[:size], s.at+size
	if s.kind == dotQuoted || s.kind == dotHTML {
		s.token, s.line = rest[1:size-1], s.line+countLines(s.token)
	}
	if s.kind == dotQuoted && strings.Contains(s.token, `\`) {
		s.token = dotEscapes.Replace(s.token)
	}
}

// skipSpace passes over white space and closed comments.
func (s *dotScanner) skipSpace() {
	for s.at < len(s.text) {
		switch rest := s.text[s.at:]; {
		case rest[0] == '\n':
			s.at, s.line = s.at+1, s.line+1
		case rest[0] <= ' ':
			s.at++
		case rest[0] == '#' || strings.HasPrefix(rest, "//"):
			s.at += len(firstLine(rest))
		case strings.HasPrefix(rest, "/*"):
			comment, _, closed := strings.Cut(rest[2:], "*/")
			if !closed {
				return
			}
			s.at, s.line = s.at+len(comment)+len("/**/"), s.line+countLines(comment)
		default:
			return
		}
	}
}

// closingAngle returns the offset of the > that matches the < at the start, or one past the end.
func closingAngle(text string) int {
	depth := 0
	for at := range len(text) {
		switch text[at] {
		case '<':
			depth++
		case '>':
			if depth--; depth == 0 {
				return at
			}
		}
	}
	return len(text)
}
