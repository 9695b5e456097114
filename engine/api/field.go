package api

import (
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// A Field describes one field of a request.
type Field struct {
	Name     string
	Help     string
	Default  string
	Min, Max string // as written in the tags; empty if there is none
	Options  []string
	Arg      int
	Type     reflect.Type // without any pointer

	index []int
}

// JSONFields returns the fields of a struct that encoding/json would write, those of
// embedded structs included, each renamed to its JSON name.
func JSONFields(t reflect.Type) []reflect.StructField {
	var fields []reflect.StructField
	for _, f := range reflect.VisibleFields(t) {
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		if !f.IsExported() || name == "-" || f.Anonymous && name == "" {
			continue
		}
		if name != "" {
			f.Name = name
		}
		fields = append(fields, f)
	}
	return fields
}

func fieldsOf(request reflect.Type) []Field {
	var fields []Field
	for _, f := range JSONFields(request) {
		field := Field{
			Name: f.Name, Help: f.Tag.Get("help"), Default: f.Tag.Get("default"),
			Min: f.Tag.Get("min"), Max: f.Tag.Get("max"), Type: f.Type, index: f.Index,
		}
		field.Arg, _ = strconv.Atoi(f.Tag.Get("arg")) // 0 if absent
		if options := f.Tag.Get("options"); options != "" {
			field.Options = strings.Split(options, ",")
		}
		if f.Type.Kind() == reflect.Pointer {
			field.Type = f.Type.Elem()
		}
		fields = append(fields, field)
	}
	return fields
}

// Field returns the field with the given name, whatever its case or hyphens.
func (op *Operation) Field(name string) (Field, error) {
	bare := strings.ReplaceAll(name, "-", "")
	for _, f := range op.Fields() {
		if strings.EqualFold(f.Name, bare) {
			return f, nil
		}
	}
	var names []string
	for _, f := range op.Fields() {
		names = append(names, f.Name)
	}
	return Field{}, fmt.Errorf("%s has no field %q; its fields are %s", op.Name, name, strings.Join(names, ", "))
}

// maxPoints is the most numbers in a list with a range: each is a point of a chart.
const maxPoints = 1000

// check tests a value against the field's options or range.
func (f Field) check(v reflect.Value) error {
	if f.Options != nil && v.Kind() == reflect.String {
		word := strings.ToLower(strings.TrimSpace(v.String()))
		if !slices.Contains(f.Options, word) {
			return fmt.Errorf("%s cannot be %q; choose from %s", f.Name, v.String(), strings.Join(f.Options, ", "))
		}
		v.SetString(word)
	}
	if v.Kind() == reflect.Slice && f.Range() != "" {
		if v.Len() > maxPoints {
			return fmt.Errorf("%s has %d values, and at most %d can be tried", f.Name, v.Len(), maxPoints)
		}
		for _, item := range v.Seq2() {
			if err := f.check(item); err != nil {
				return err
			}
		}
	}
	if !v.CanInt() && !v.CanFloat() {
		return nil
	}
	x := v.Convert(reflect.TypeFor[float64]()).Float()
	lo, noMin := strconv.ParseFloat(f.Min, 64)
	hi, noMax := strconv.ParseFloat(f.Max, 64)
	if noMin == nil && x < lo || noMax == nil && x > hi {
		return fmt.Errorf("%s is %v, but must be %s", f.Name, v, f.Range())
	}
	return nil
}

// Range describes the field's range in words, or is empty.
func (f Field) Range() string {
	switch {
	case f.Min != "" && f.Max != "":
		return "from " + f.Min + " to " + f.Max
	case f.Min != "":
		return "at least " + f.Min
	case f.Max != "":
		return "at most " + f.Max
	}
	return ""
}

// Depth is 1 for a request's own field, and more for one that it shares by embedding.
func (f Field) Depth() int { return len(f.index) }

// EncodesItself reports whether encoding/json leaves the writing of a type to the type.
func EncodesItself(t reflect.Type) bool {
	return t.Implements(reflect.TypeFor[json.Marshaler]()) || t.Implements(reflect.TypeFor[encoding.TextMarshaler]())
}
