package api

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
)

// A request is a call as a test writes it.
type request struct {
	line    string // the operation and some fields, as in "walks network=ring k=3"
	fields  []any  // further pairs of a name and its text or value; the text of a file field is its content
	session *Session
	listen  func(Progress)
}

func ask(line string, fields ...any) request { return request{line: line, fields: fields} }

// askTexts is ask for pairs of texts.
func askTexts(line string, pairs ...string) request {
	r := request{line: line}
	for _, text := range pairs {
		r.fields = append(r.fields, text)
	}
	return r
}

// askJSON is ask for fields as a JSON object.
func askJSON(line, object string) request {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal([]byte(object), &fields); err != nil {
		panic(err)
	}
	r := request{line: line}
	for name, raw := range fields {
		r.fields = append(r.fields, name, raw)
	}
	return r
}

// withFile gives the field file this content, unless it is empty.
func (r request) withFile(text string) request {
	if text != "" {
		r.fields = append(slices.Clip(r.fields), "file", text)
	}
	return r
}

func (r request) call() (*Call, error) {
	words := strings.Fields(r.line)
	op, err := Lookup(words[0])
	if err != nil {
		return nil, err
	}
	var pairs []any
	for _, word := range words[1:] {
		name, text, _ := strings.Cut(word, "=")
		pairs = append(pairs, name, text)
	}
	call := op.NewCall()
	for pair := range slices.Chunk(append(pairs, r.fields...), 2) {
		name := fmt.Sprint(pair[0])
		switch value := pair[1].(type) {
		case json.RawMessage:
			err = call.SetJSON(name, value)
		case string:
			if err = call.Set(name, File{Name: name + ".txt", Data: []byte(value)}); err != nil {
				err = call.SetText(name, value)
			}
		default:
			err = call.Set(name, value)
		}
		if err != nil {
			return nil, err
		}
	}
	return call, nil
}

// try runs a request. A result that cannot be JSON, for a NaN or an infinity, is a panic.
func try[Result any](ctx context.Context, r request) (*Result, error) {
	call, err := r.call()
	if err != nil {
		return nil, err
	}
	if r.session == nil {
		r.session = new(Session)
	}
	result, err := call.Run(ctx, r.session, r.listen)
	if _, err := json.Marshal(result); err != nil {
		panic(fmt.Sprintf("%s: %v", r.line, err))
	}
	typed, _ := result.(*Result)
	return typed, err
}

func must[Result any](t *testing.T, r request) *Result {
	t.Helper()
	result, err := try[Result](t.Context(), r)
	if err != nil {
		t.Fatalf("%s %.80v: %v", r.line, r.fields, err)
	}
	return result
}
