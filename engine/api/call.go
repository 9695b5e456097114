package api

import (
	"bytes"
	"cmp"
	"context"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"strconv"
	"strings"
)

// A Call is a request being filled in, field by field.
type Call struct {
	op      *Operation
	request reflect.Value
	given   map[string]bool
}

// NewCall returns a call with no field set.
func (op *Operation) NewCall() *Call {
	return &Call{op, reflect.New(op.Request), map[string]bool{}}
}

// set lets fill write the named field, and then checks it.
func (c *Call) set(name string, fill func(Field, reflect.Value) error) error {
	f, err := c.op.Field(name)
	if err != nil {
		return err
	}
	c.given[f.Name] = true
	v := c.request.Elem().FieldByIndex(f.index)
	if v.Kind() == reflect.Pointer {
		v.Set(reflect.New(f.Type))
		v = v.Elem()
	}
	if err := fill(f, v); err != nil {
		return fmt.Errorf("%s: %w", f.Name, err)
	}
	return f.check(v)
}

// SetText sets a field from text as typed on the command line. A list grows if it is set again.
func (c *Call) SetText(name, text string) error {
	return c.set(name, func(_ Field, v reflect.Value) error { return parseText(v, text) })
}

// SetJSON sets a field from JSON. A string is taken as by SetText, and null sets nothing.
func (c *Call) SetJSON(name string, raw []byte) error {
	var text string
	switch {
	case string(raw) == "null":
		_, err := c.op.Field(name)
		return err
	case raw[0] != '[' && raw[0] != '{':
		if text = string(raw); raw[0] == '"' {
			if err := json.Unmarshal(raw, &text); err != nil {
				return err
			}
		}
		return c.SetText(name, text)
	}
	return c.set(name, func(_ Field, v reflect.Value) error { return parseJSON(v, raw) })
}

// Set sets a field to a value of its own type, such as a file or an array. A list
// of that type grows by the value.
func (c *Call) Set(name string, value any) error {
	return c.set(name, func(f Field, v reflect.Value) error {
		switch given := reflect.ValueOf(value); {
		case given.Type().AssignableTo(f.Type):
			v.Set(given)
		case f.Type.Kind() == reflect.Slice && given.Type().AssignableTo(f.Type.Elem()):
			v.Set(reflect.Append(v, given))
		default:
			return fmt.Errorf("it cannot be a %s", given.Type())
		}
		return nil
	})
}

// Run fills in the defaults and runs the operation. listen may be nil. If ctx ends,
// the result is marked partial, or the error is ctx's.
func (c *Call) Run(ctx context.Context, session *Session, listen func(Progress)) (any, error) {
	for _, f := range c.op.Fields() {
		if f.Default != "" && !c.given[f.Name] {
			if err := c.SetText(f.Name, f.Default); err != nil {
				return nil, err
			}
		}
	}
	result, err := c.op.run(ctx, &Job{session, listen}, c.request.Interface())
	if err != nil {
		return nil, err
	}
	return result, nil
}

func parseJSON(v reflect.Value, raw []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(v.Addr().Interface())
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("the %.40s is of the wrong kind or size for %s", wrong.Value, cmp.Or(wrong.Field, "this field"))
	}
	if _, ok := errors.AsType[*json.SyntaxError](err); ok || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("%.40q is not JSON, which this field is written in", raw)
	}
	return err
}

func parseText(v reflect.Value, text string) error {
	if u, ok := v.Addr().Interface().(encoding.TextUnmarshaler); ok {
		return u.UnmarshalText([]byte(text))
	}
	trimmed := strings.TrimSpace(text)
	switch {
	case v.Kind() == reflect.String:
		v.SetString(text)
	case v.Kind() == reflect.Bool:
		value, ok := map[string]bool{"true": true, "yes": true, "1": true, "false": false, "no": false, "0": false}[strings.ToLower(trimmed)]
		if !ok {
			return fmt.Errorf("%q is neither true nor false", text)
		}
		v.SetBool(value)
	case v.CanInt():
		x, err := parseNumber(trimmed)
		if err != nil || x != math.Trunc(x) || math.Abs(x) > 1<<53 || v.OverflowInt(int64(x)) {
			return fmt.Errorf("%q is not a whole number within reach", text)
		}
		v.SetInt(int64(x))
	case v.CanFloat():
		x, err := parseNumber(trimmed)
		if v.OverflowFloat(x) {
			return fmt.Errorf("%q is not a number within reach", text)
		}
		v.SetFloat(x)
		return err
	case v.Kind() == reflect.Slice && !strings.HasPrefix(trimmed, "["):
		cells, err := splitRow(text)
		for _, cell := range cells {
			v.Set(reflect.Append(v, reflect.Zero(v.Type().Elem())))
			if err := parseText(v.Index(v.Len()-1), cell); err != nil {
				return err
			}
		}
		return err
	default:
		return parseJSON(v, []byte(text))
	}
	return nil
}

func parseNumber(text string) (float64, error) {
	x, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
		return 0, fmt.Errorf("%q is not a number", text)
	}
	return x, nil
}
