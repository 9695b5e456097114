package graphio

import "strings"

// A gmlScanner splits GML (Himsolt, "GML: a portable graph file format", 1997) into
// brackets, words and texts in quotes.
type gmlScanner struct {
	text     string
	at, line int
}

// token returns the next token, with any quotes, or "" at the end.
func (s *gmlScanner) token() string {
	for s.at < len(s.text) && (s.text[s.at] <= ' ' || s.text[s.at] == '#') {
		if s.text[s.at] == '#' {
			s.at += len(firstLine(s.text[s.at:]))
			continue
		}
		if s.text[s.at] == '\n' {
			s.line++
		}
		s.at++
	}
	rest, end := s.text[s.at:], 1
	switch {
	case rest == "":
		return ""
	case rest[0] == '"':
		// GML has no escapes, yet some programs write \" inside a text.
		for end < len(rest) && (rest[end] != '"' || rest[end-1] == '\\' && end+1 < len(rest) && rest[end+1] != '\n' && strings.Contains(firstLine(rest[end+1:min(len(rest), end+1000)]), `"`)) {
			end++
		}
		end = min(end+1, len(rest))
		s.line += strings.Count(rest[:end], "\n")
	case rest[0] != '[' && rest[0] != ']':
		for end < len(rest) && rest[end] > ' ' && rest[end] != '[' && rest[end] != ']' && rest[end] != '"' {
			end++
		}
	}
	s.at += end
	return rest[:end]
}
