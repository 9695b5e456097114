package phylo

import (
	"fmt"
	"strings"
)

// A scanner reads the words, quotes and [comments] that Newick and NEXUS share.
type scanner struct {
	file, text string
	at, line   int
	err        error // the first; once it is set the text is at its end
}

func lineError(file string, line int, format string, args ...any) error {
	return fmt.Errorf("%s, line %d: %s", file, line, fmt.Sprintf(format, args...))
}

func (s *scanner) fail(format string, args ...any) {
	if s.err == nil {
		s.err, s.at = lineError(s.file, s.line, format, args...), len(s.text)
	}
}

// peek passes spaces and comments, and returns the next byte, or 0 at the end.
func (s *scanner) peek() byte {
	depth, opened := 0, 0
	for line := s.line; s.at < len(s.text); s.at++ {
		switch c := s.text[s.at]; {
		case c == '\n':
			line++
		case c == '[':
			if depth++; depth == 1 {
				opened = line
			}
		case c == ']' && depth > 0:
			depth--
		case depth == 0 && c > ' ':
			s.line = line
			return c
		}
	}
	if depth > 0 {
		s.line = opened
		s.fail("a comment opens with [ and never closes")
	}
	return 0
}

// take passes the next byte if it is c.
func (s *scanner) take(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.at++
	return true
}

// word returns a quoted text, or else all up to a space, a comment or one of the stops.
func (s *scanner) word(stops string) string {
	quote := s.peek()
	start := s.at
	if quote != '\'' && quote != '"' {
		for s.at < len(s.text) && s.text[s.at] > ' ' && s.text[s.at] != '[' && strings.IndexByte(stops, s.text[s.at]) < 0 {
			s.at++
		}
		return s.text[start:s.at]
	}
	mark := string(quote)
	for strings.HasPrefix(s.text[s.at:], mark) { // a doubled quote stands for itself
		end := strings.IndexByte(s.text[s.at+1:], quote)
		if end < 0 {
			s.fail("a quote opens and never closes")
			return ""
		}
		s.at += end + 2
	}
	word := s.text[start+1 : s.at-1]
	s.line += strings.Count(word, "\n")
	return strings.ReplaceAll(word, mark+mark, mark)
}
