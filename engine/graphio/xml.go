//go:build !core

package graphio

import (
	"encoding/xml"
	"errors"
	"fmt"
	"strings"
)

// An element is an XML element that is open. Names are without their namespace.
type element struct {
	name, prefix, parent string
	line                 int
	attributes           []xml.Attr
	text                 []byte // what stands directly in it; complete when it closes
}

func (e *element) lookup(name string) (value string, ok bool) {
	for _, a := range e.attributes {
		if a.Name.Local == name {
			return a.Value, true
		}
	}
	return "", false
}

func (e *element) attribute(name string) string {
	value, _ := e.lookup(name)
	return value
}

func (e *element) content() string { return strings.TrimSpace(string(e.text)) }

// walkXML streams through decoded text, and calls visit as each element opens and closes.
// Entities that a document declares are never expanded.
func walkXML(text string, visit func(e *element, opens bool) error) error {
	s, stack, depth := xmlScanner{rest: text, line: 1}, make([]element, MaxDepth+1), 0
	for t := &s.token; s.rest != ""; {
		if err := s.next(); err != nil {
			return err
		}
		if t.opens {
			if depth++; depth > MaxDepth {
				return &lineError{s.line, errTooDeep}
			}
			e := &stack[depth]
			*e = element{t.name.Local, t.name.Space, stack[depth-1].name, s.line, append(e.attributes[:0], t.attributes...), e.text[:0]}
			if err := visit(e, true); err != nil {
				return err
			}
		}
		e := &stack[depth]
		if e.text = append(e.text, t.text...); !t.closes {
			continue
		}
		if e.name != t.name.Local || e.prefix != t.name.Space {
			return brokenXML(s.line, "the closing tag "+quote(t.name.Local)+" matches no opening tag")
		}
		if err := visit(e, false); err != nil {
			return err
		}
		depth--
	}
	if depth > 0 {
		return brokenXML(s.line, "the element "+quote(stack[depth].name)+" is never closed")
	}
	return nil
}

func detectXML(text string) (string, error) {
	root := ""
	err := walkXML(text, func(e *element, _ bool) error {
		root = strings.ToLower(e.name)
		return errEnough
	})
	switch {
	case root == "graphml" || root == "gexf":
		return root, nil
	case root == "html" || strings.Contains(strings.ToLower(text[:min(len(text), 200)]), "<!doctype html"):
		return "", errors.New("it is a web page; download the raw file that the page shows")
	case root != "":
		return "", fmt.Errorf("it is XML of the kind %s; only GraphML and GEXF can be read", quote(root))
	case err == nil:
		return "", errors.New("the XML has no elements")
	}
	return "", err
}
