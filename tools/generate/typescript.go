//go:build !js

package main

import (
	"encoding"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"cascadelab/engine/api"
	"cascadelab/engine/scenario"
)

// fixed holds the types that the page does not see as their JSON.
var fixed = map[reflect.Type]string{
	reflect.TypeFor[[]byte]():          "Uint8Array",
	reflect.TypeFor[[]int32]():         "Int32Array",
	reflect.TypeFor[[]float32]():       "Float32Array",
	reflect.TypeFor[json.RawMessage](): "any",
}

// declared holds the declarations of named structs.
type declared map[string]string

// declarations returns the TypeScript of the table of operations. A struct of package
// api keeps its name; any other, such as spread.Trace, gets one like SpreadTrace.
func declarations() []byte {
	var out strings.Builder
	d := declared{}
	out.WriteString("export type FileField = { name: string; data: Uint8Array | ArrayBuffer | string };\n")
	out.WriteString("export interface Operations {\n")
	for _, op := range api.Operations() {
		fmt.Fprintf(&out, "  /** %s */\n  %q: {\n    request: {\n", op.Help, op.Name)
		for _, f := range op.Fields() {
			fmt.Fprintf(&out, "      /** %s */\n      %q?: %s;\n", strings.ReplaceAll(f.Help, "*/", "* /"), f.Name, d.requested(f.Type))
		}
		fmt.Fprintf(&out, "    };\n    result: %s;\n  };\n", d.typeOf(op.Result))
	}
	out.WriteString("}\n")
	fmt.Fprintf(&out, "export type Scenario = %s;\n", d.typeOf(reflect.TypeFor[scenario.Scenario]()))
	for _, name := range slices.Sorted(maps.Keys(d)) {
		fmt.Fprintf(&out, "export interface %s %s\n", name, d[name])
	}
	return []byte(out.String())
}

// requested returns the type of a request's field, which is wider than a result's.
func (d declared) requested(t reflect.Type) string {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch {
	case t == reflect.TypeFor[api.File]():
		return "FileField"
	case fixed[t] != "":
		return fixed[t] + " | number[]"
	case reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		return d.typeOf(t) + " | string"
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		return "(" + d.requested(t.Elem()) + ")[]"
	case t.Kind() == reflect.Struct:
		return "Partial<" + d.typeOf(t) + ">"
	}
	return d.typeOf(t)
}

func (d declared) typeOf(t reflect.Type) string {
	if name := fixed[t]; name != "" {
		return name
	}
	if t.Kind() == reflect.Pointer {
		return d.typeOf(t.Elem())
	}
	zero := reflect.Zero(t)
	if own, ok := zero.Interface().(interface{ TypeScript() string }); ok {
		return own.TypeScript()
	}
	switch kind := t.Kind(); {
	case api.EncodesItself(t) || kind == reflect.Interface:
		return "any"
	case kind == reflect.Bool:
		return "boolean"
	case kind == reflect.String:
		return "string"
	case kind == reflect.Slice:
		return "(" + d.typeOf(t.Elem()) + ")[]"
	case kind == reflect.Array:
		return "[" + strings.Join(slices.Repeat([]string{d.typeOf(t.Elem())}, t.Len()), ", ") + "]"
	case kind == reflect.Map:
		return "Record<string, " + d.typeOf(t.Elem()) + ">"
	case kind != reflect.Struct:
		return "number"
	case t.Name() == "" || strings.Contains(t.Name(), "["):
		return d.members(t)
	}
	name := t.Name()
	if pkg := path.Base(t.PkgPath()); pkg != "api" {
		name = strings.ToUpper(pkg[:1]) + pkg[1:] + name
	}
	if _, ok := d[name]; !ok {
		d[name] = "" // for a type that holds itself
		d[name] = d.members(t)
	}
	return name
}

func (d declared) members(t reflect.Type) string {
	var out strings.Builder
	for _, f := range api.JSONFields(t) {
		name := strconv.Quote(f.Name)
		if strings.Contains(f.Tag.Get("json"), ",omit") {
			name += "?"
		}
		fmt.Fprintf(&out, "  %s: %s;\n", name, d.typeOf(f.Type))
	}
	return "{\n" + out.String() + "}"
}
