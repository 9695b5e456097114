package exercise

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Answers, requests and results are handled as what encoding/json reads into an any.

// jsonOf writes a value that was itself read from JSON, or is made of such. Equal values give equal text.
func jsonOf(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

// plain returns a copy of a value in the types of encoding/json.
func plain(value any) (copied any) {
	_ = json.Unmarshal([]byte(jsonOf(value)), &copied)
	return copied
}

// At follows a path of field names and list indices. Index -1 is the last item, * takes the
// rest of the path from every item, and length counts the items. To *, a map is a list of [name, value].
func At(value any, path string) (any, bool) {
	if path == "" {
		return value, true
	}
	step, rest, _ := strings.Cut(path, ".")
	switch value := value.(type) {
	case map[string]any:
		if field, ok := value[step]; ok {
			return At(field, rest)
		}
		if step == "*" {
			pairs := []any{}
			for _, name := range slices.Sorted(maps.Keys(value)) {
				pairs = append(pairs, []any{name, value[name]})
			}
			return At(pairs, path)
		}
	case []any:
		if step == "length" {
			return At(float64(len(value)), rest)
		}
		if step == "*" {
			return each(value, func(item any) (any, bool) { return At(item, rest) })
		}
		if i, err := strconv.Atoi(step); err == nil && i >= -len(value) && i < len(value) {
			return At(value[(i+len(value))%len(value)], rest)
		}
	}
	return nil, false
}

// each converts all items of a list, or fails.
func each(items []any, convert func(any) (any, bool)) (any, bool) {
	converted := make([]any, len(items))
	for i, item := range items {
		var ok bool
		if converted[i], ok = convert(item); !ok {
			return nil, false
		}
	}
	return converted, true
}

// fill returns a template with every "$path" in it replaced by what lookup gives.
func fill(template any, lookup func(path string) any) any {
	switch template := template.(type) {
	case string:
		if path, ok := strings.CutPrefix(template, "$"); ok {
			return lookup(path)
		}
	case []any:
		filled, _ := each(template, func(item any) (any, bool) { return fill(item, lookup), true })
		return filled
	case map[string]any:
		filled := make(map[string]any, len(template))
		for name, field := range template {
			filled[name] = fill(field, lookup)
		}
		return filled
	}
	return template
}

// match notes what stands in value at each "$name" of a pattern, and reports whether all were found.
func match(pattern, value any, found map[string]any) bool {
	part := func(inner any, step string) bool {
		field, ok := At(value, step)
		return ok && match(inner, field, found)
	}
	switch pattern := pattern.(type) {
	case string:
		if name, ok := strings.CutPrefix(pattern, "$"); ok {
			found[name] = value
		}
	case []any:
		for i, inner := range pattern {
			if !part(inner, strconv.Itoa(i)) {
				return false
			}
		}
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(pattern)) {
			if !part(pattern[name], name) {
				return false
			}
		}
	}
	return true
}

// reshape rewrites every item of a list from one pattern to another. No pattern leaves it as it is.
func reshape(list, from, to any) (any, bool) {
	items, isList := list.([]any)
	if from == nil || !isList {
		return list, from == nil
	}
	return each(items, func(item any) (any, bool) {
		found := map[string]any{}
		ok := match(from, item, found)
		return fill(to, func(name string) any { return found[name] }), ok
	})
}

// leaves returns the texts and numbers in a value, in a fixed order.
func leaves(value any) (all []any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			all = append(all, leaves(item)...)
		}
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			all = append(all, leaves(value[name])...)
		}
	default:
		all = []any{value}
	}
	return all
}

// textOf returns a text as it is, and a number to four figures.
func textOf(value any) string {
	if x, ok := value.(float64); ok {
		if x != float64(int64(x)) {
			x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 4, 64), 64)
		}
		return strconv.FormatFloat(x, 'f', -1, 64)
	}
	return fmt.Sprint(value)
}
