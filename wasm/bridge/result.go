//go:build js

package bridge

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"syscall/js"

	"cascadelab/engine/api"
)

var (
	jsJSON = js.Global().Get("JSON")
	object = js.Global().Get("Object")
	array  = js.Global().Get("Array")
)

// Plain returns the JavaScript value of x's JSON.
func Plain(x any) (js.Value, error) {
	text, err := json.Marshal(x)
	if err != nil {
		return js.Undefined(), err
	}
	return jsJSON.Call("parse", string(text)), nil
}

// Value is like [Plain], but []byte, []int32 and []float32 become typed arrays, and
// a nil slice in a field of x becomes an empty one.
func Value(x any) (js.Value, error) { return valueOf(reflect.ValueOf(x)) }

func valueOf(v reflect.Value) (js.Value, error) {
	if !v.IsValid() {
		return js.Null(), nil
	}
	if class, ok := typedArrays[v.Type()]; ok {
		typed := class.New(v.Len())
		js.CopyBytesToJS(uint8Array.New(typed.Get("buffer")), memoryOf(v))
		return typed, nil
	}
	switch kind := v.Kind(); {
	case api.EncodesItself(v.Type()):
	case kind == reflect.Pointer || kind == reflect.Interface:
		return valueOf(v.Elem())
	case kind == reflect.Struct:
		return structOf(v)
	case kind == reflect.Slice && v.Len() == 0:
		return array.New(), nil
	case !holdsBulk(v.Type()):
	case kind == reflect.Slice || kind == reflect.Array:
		items := array.New(v.Len())
		for i := range v.Len() {
			item, err := valueOf(v.Index(i))
			if err != nil {
				return item, err
			}
			items.SetIndex(i, item)
		}
		return items, nil
	case kind == reflect.Map:
		entries := array.New()
		for key, value := range v.Seq2() {
			item, err := valueOf(value)
			if err != nil {
				return item, err
			}
			entries.Call("push", []any{fmt.Sprint(key), item})
		}
		return object.Call("fromEntries", entries), nil
	}
	return Plain(v.Interface())
}

func structOf(v reflect.Value) (js.Value, error) {
	out := object.New()
	for _, f := range api.JSONFields(v.Type()) {
		field, err := v.FieldByIndexErr(f.Index)
		if err != nil { // embedded by a nil pointer
			continue
		}
		empty := field.IsZero() || (field.Kind() == reflect.Slice || field.Kind() == reflect.Map) && field.Len() == 0
		if empty && strings.Contains(f.Tag.Get("json"), ",omit") {
			continue
		}
		item, err := valueOf(field)
		if err != nil {
			return item, fmt.Errorf("%s: %w", f.Name, err)
		}
		out.Set(f.Name, item)
	}
	return out, nil
}

var bulk = map[reflect.Type]bool{}

// holdsBulk reports whether a value of the type may hold a typed array.
func holdsBulk(t reflect.Type) bool {
	if known, ok := bulk[t]; ok {
		return known
	}
	bulk[t] = true // for a type that holds itself
	_, holds := typedArrays[t]
	switch t.Kind() {
	case reflect.Interface:
		holds = true
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		holds = holds || holdsBulk(t.Elem())
	case reflect.Struct:
		for _, f := range api.JSONFields(t) {
			holds = holds || holdsBulk(f.Type)
		}
	}
	bulk[t] = holds
	return holds
}
