//go:build !core

package graphio

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
)

func describeTag(name string, line int, attributes []xml.Attr) string {
	text := fmt.Sprint(name, " on line ", line)
	for _, a := range attributes {
		text += fmt.Sprintf(" %s=%q", a.Name.Local, a.Value)
	}
	return text
}

// libraryEvents reads the document with encoding/xml alone.
func libraryEvents(text string) (events []string, err error) {
	decoder, texts := xml.NewDecoder(strings.NewReader(text)), []string{""}
	decoder.Entity = xml.HTMLEntity
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return events, nil
		} else if err != nil {
			return nil, err
		}
		switch line, _ := decoder.InputPos(); token := token.(type) {
		case xml.StartElement:
			events, texts = append(events, describeTag(token.Name.Local, line, token.Attr)), append(texts, "")
		case xml.CharData:
			texts[len(texts)-1] += string(token)
		case xml.EndElement:
			events, texts = append(events, texts[len(texts)-1]), texts[:len(texts)-1]
		}
	}
}

func FuzzXMLAgreesWithTheLibrary(f *testing.F) {
	for _, text := range []string{
		"<?xml version='1.0' encoding='latin1'?>\r\n<!DOCTYPE a [<!ENTITY x 'y>'>]><a>one\r\ntwo\rthree<!-- <b> --></a>",
		"<y:a xmlns:y='u' y:b.c-1=\"it's\"\n\td = '\"&amp;&#65;&eacute;'><b/><c x='/' /><é ü='中'>x &lt; y<![CDATA[<]]></é ></y:a>",
		"<a x='1\r\n2'/>", "<a><b></a></b>", "<y:a></z:a>", "</a>", "<a>", "<a", "<a x='1", "<a x=1/>", "<a x='<'/>", "<a></a x='1'>",
		"<a>&x;</a>", "<a>]]></a>", "<a>\x01</a>", "<a>\xff</a>", "<a>\uFFFD\uFFFF</a>", "<1/>", "<a:/>", "<a:b:c/>", "<:a/>", "",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var got []string
		err := walkXML(text, func(e *element, opens bool) error {
			if opens {
				got = append(got, describeTag(e.name, e.line, e.attributes))
			} else {
				got = append(got, string(e.text))
			}
			return nil
		})
		want, wantErr := libraryEvents(text)
		if errors.Is(err, errTooDeep) {
			t.Skip()
		}
		if (err == nil) != (wantErr == nil) || err == nil && !slices.Equal(got, want) {
			t.Errorf("%q gives %q, %v; want %q, %v", text, got, err, want, wantErr)
		}
	})
}
