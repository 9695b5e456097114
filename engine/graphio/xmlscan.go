//go:build !core

package graphio

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"
	"unicode/utf8"
)

// An xmlToken is a tag or a stretch of text. The zero token is anything else, such as a comment.
type xmlToken struct {
	name          xml.Name // with its prefix as the space
	opens, closes bool     // an empty element does both
	attributes    []xml.Attr
	text          string
}

// An xmlScanner splits XML into tokens. Nearly all are plain: it cuts those out of the text
// itself, several times faster than encoding/xml, and leaves the others to that package.
type xmlScanner struct {
	rest  string
	line  int      // at which the rest starts
	token xmlToken // its attributes are overwritten by the next
}

// next reads a token. There must be some text left.
func (s *xmlScanner) next() (err error) {
	s.token = xmlToken{attributes: s.token.attributes[:0]}
	length := s.plainToken()
	if length == 0 {
		length, err = s.anyToken()
	}
	s.line += strings.Count(s.rest[:length], "\n")
	s.rest = s.rest[length:]
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return brokenXML(s.line, syntax.Msg)
	} else if err != nil {
		return &lineError{s.line, err}
	}
	return nil
}

func brokenXML(line int, cause string) error {
	return errorAt(line, "the XML is broken or cut short: %s", cause)
}

func (s *xmlScanner) anyToken() (length int, err error) {
	decoder := xml.NewDecoder(strings.NewReader(s.rest))
	decoder.Entity = xml.HTMLEntity
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	token, err := decoder.RawToken()
	length = int(decoder.InputOffset())
	s.token = xmlToken{}
	switch token := token.(type) {
	case xml.StartElement:
		s.token = xmlToken{name: token.Name, opens: true, closes: s.rest[length-2] == '/', attributes: token.Attr}
	case xml.EndElement:
		s.token = xmlToken{name: token.Name, closes: true}
	case xml.CharData:
		s.token.text = string(token)
	}
	return length, err
}

// plainToken returns the length of the next token, or 0 if it is not plain.
func (s *xmlScanner) plainToken() int {
	text, t := s.rest, &s.token
	if text[0] != '<' {
		if strings.HasPrefix(text, "\r\n") { // the line feed stands for both
			return 1
		}
		t.text = text[:plainLength(text, '<')]
		return len(t.text)
	}
	text, t.closes = strings.CutPrefix(text[1:], "/")
	t.opens = !t.closes
	if t.name, text = cutXMLName(text); t.name.Local == "" {
		return 0
	}
	for {
		for text != "" && (text[0] == ' ' || text[0] == '\t' || text[0] == '\n' || text[0] == '\r') {
			text = text[1:]
		}
		switch {
		case strings.HasPrefix(text, ">"):
			return len(s.rest) - len(text) + 1
		case t.closes:
			return 0
		case strings.HasPrefix(text, "/>"):
			t.closes = true
			return len(s.rest) - len(text) + 2
		}
		name, value := cutXMLName(text)
		if name.Local == "" || !strings.HasPrefix(value, `="`) && !strings.HasPrefix(value, `='`) {
			return 0
		}
		end := 2 + plainLength(value[2:], value[1])
		if end == len(value) || value[end] != value[1] {
			return 0
		}
		t.attributes, text = append(t.attributes, xml.Attr{Name: name, Value: value[2:end]}), value[end+1:]
	}
}

// plainLength returns how much of the text, up to the end mark, stands for itself.
func plainLength(text string, end byte) int {
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == end || c == '<' || c == '&' || c < ' ' && c != '\n' && c != '\t' || c == ']' && strings.HasPrefix(text[i:], "]]>"):
			return i
		case c >= utf8.RuneSelf:
			r, size := utf8.DecodeRuneInString(text[i:])
			if r >= utf8.RuneError && r <= 0xFFFF {
				return i
			}
			i += size - 1
		}
	}
	return len(text)
}

// cutXMLName takes a name of ASCII characters, with at most one prefix. Without one, the local name is empty.
func cutXMLName(text string) (name xml.Name, rest string) {
	start, i := 0, 0
	for ; i < len(text); i++ {
		switch c := text[i]; {
		case c|0x20-'a' < 26 || c == '_' || i > start && (c-'0' < 10 || c == '.' || c == '-'):
		case c == ':' && start == 0 && i > 0:
			name.Space, start = text[:i], i+1
		case c == ':' || c >= utf8.RuneSelf:
			return xml.Name{}, text
		default:
			name.Local = text[start:i]
			return name, text[i:]
		}
	}
	return xml.Name{}, text
}
