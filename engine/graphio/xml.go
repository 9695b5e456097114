//go:build !core

package graphio

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
)

// An element is an XML element that is open. Names are without their namespace.
type element struct {
	name, parent string
	line         int
	attributes   []xml.Attr
	text         []byte // what stands directly in it; complete when it closes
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
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.Entity = xml.HTMLEntity
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	stack := make([]element, MaxDepth+1)
	for depth := 0; ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		line, _ := decoder.InputPos()
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return errorAt(line, "the XML is broken or cut short: %s", syntax.Msg)
		} else if err != nil {
			return &lineError{line, err}
		}
		switch token := token.(type) {
		case xml.StartElement:
			if depth++; depth > MaxDepth {
				return &lineError{line, errTooDeep}
			}
			stack[depth] = element{token.Name.Local, stack[depth-1].name, line, token.Attr, stack[depth].text[:0]}
			err = visit(&stack[depth], true)
		case xml.CharData:
			stack[depth].text = append(stack[depth].text, token...)
		case xml.EndElement:
			err = visit(&stack[depth], false)
			depth--
		}
		if err != nil {
			return err
		}
	}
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
