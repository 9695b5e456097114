//go:build js

// Package bridge carries requests and results between JavaScript and Go. Large
// arrays cross in bulk, as typed arrays; all else crosses as JSON.
package bridge

import (
	"encoding/json"
	"reflect"
	"syscall/js"
	"unsafe"

	"cascadelab/engine/api"
)

var uint8Array = js.Global().Get("Uint8Array")

// typedArrays holds the constructor for each type that crosses in bulk.
var typedArrays = map[reflect.Type]js.Value{
	reflect.TypeFor[[]byte]():    uint8Array,
	reflect.TypeFor[[]int32]():   js.Global().Get("Int32Array"),
	reflect.TypeFor[[]float32](): js.Global().Get("Float32Array"),
}

// memoryOf returns the bytes that a slice of numbers lies in.
func memoryOf(slice reflect.Value) []byte {
	return unsafe.Slice((*byte)(slice.UnsafePointer()), slice.Len()*int(slice.Type().Elem().Size()))
}

// Bytes copies a Uint8Array.
func Bytes(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

// Call fills in a call from {simple, others}. Every crossing costs microseconds, so
// numbers and words come in one JSON list of [name, text]. Each other field has a
// name, and either a file {name, data}, or a value and a function json that encodes it.
func Call(op *api.Operation, fields js.Value) (*api.Call, error) {
	call, others := op.NewCall(), fields.Get("others")
	var simple [][2]string
	if err := json.Unmarshal([]byte(fields.Get("simple").String()), &simple); err != nil {
		return nil, err
	}
	for _, field := range simple {
		if err := call.SetText(field[0], field[1]); err != nil {
			return nil, err
		}
	}
	for i := range others.Length() {
		if err := set(op, call, others.Index(i)); err != nil {
			return nil, err
		}
	}
	return call, nil
}

func set(op *api.Operation, call *api.Call, given js.Value) error {
	field, err := op.Field(given.Get("name").String())
	if err != nil {
		return err
	}
	if file := given.Get("file"); file.Truthy() {
		name, data := file.Get("name").String(), file.Get("data")
		if err := api.CheckFileSize(name, int64(data.Length())); err != nil {
			return err
		}
		return call.Set(field.Name, api.File{Name: name, Data: Bytes(data)})
	}
	value := given.Get("value")
	if class, ok := typedArrays[field.Type]; ok && value.InstanceOf(class) {
		slice := reflect.MakeSlice(field.Type, value.Length(), value.Length())
		js.CopyBytesToGo(memoryOf(slice), uint8Array.New(value.Get("buffer"), value.Get("byteOffset"), value.Get("byteLength")))
		return call.Set(field.Name, slice.Interface())
	}
	return call.SetJSON(field.Name, []byte(given.Call("json").String()))
}
