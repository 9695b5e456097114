package cli

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"cascadelab/engine/api"
	"cascadelab/engine/numeric"
	"cascadelab/engine/sheet"
)

// A layout turns any result into a sheet. Lists of structs, maps, and structs made of
// equally long columns become tables; everything else is a fact.
type layout struct {
	sheet.Sheet
	rounded bool // to about four digits, for people
}

func sheetOf(result any, rounded bool) sheet.Sheet {
	if t, ok := result.(api.Tabular); ok {
		result = t.Table()
	}
	if s, ok := result.(sheet.Sheet); ok {
		return s
	}
	l := layout{rounded: rounded}
	l.add("", reflect.ValueOf(result))
	return l.Sheet
}

var estimate = reflect.TypeFor[numeric.Estimate]()

type member struct {
	name  string
	value reflect.Value
}

func indirect(v reflect.Value) reflect.Value {
	for v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	return v
}

// members returns the fields of a struct that belong in a table.
func members(v reflect.Value) []member {
	var list []member
	for _, f := range api.JSONFields(v.Type()) {
		if value, err := v.FieldByIndexErr(f.Index); err == nil && f.Tag.Get("table") != "-" {
			list = append(list, member{f.Name, indirect(value)})
		}
	}
	return list
}

func isRecord(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && !t.Implements(reflect.TypeFor[fmt.Stringer]())
}

// isSplit reports whether a value of this type takes a cell for each of its fields.
// People read an estimate in one.
func (l *layout) isSplit(t reflect.Type) bool {
	return isRecord(t) && (!l.rounded || t != estimate)
}

func (l *layout) add(name string, v reflect.Value) {
	switch v = indirect(v); {
	case !v.IsValid(), v.Kind() == reflect.Bool && name == "partial" && !v.Bool():
	case (v.Kind() == reflect.Slice || v.Kind() == reflect.Map || v.Kind() == reflect.String) && v.Len() == 0:
	case name == "notes":
		for i := range v.Len() {
			l.Facts = append(l.Facts, [2]string{"note", v.Index(i).String()})
		}
	case l.isSplit(v.Type()):
		if fields := members(v); !l.addColumns(name, fields) {
			for _, m := range fields {
				l.add(strings.TrimPrefix(name+"."+m.name, "."), m.value)
			}
		}
	case v.Kind() == reflect.Map:
		t := sheet.Table{Name: name, Header: []string{"name", name}}
		for key, value := range v.Seq2() {
			t.Rows = append(t.Rows, []string{l.text(key), l.text(value)})
		}
		slices.SortFunc(t.Rows, func(a, b []string) int { return cmp.Compare(a[0], b[0]) })
		l.Tables = append(l.Tables, t)
	case v.Kind() == reflect.Slice && isRecord(v.Type().Elem()):
		t := sheet.Table{Name: name}
		for i := range v.Len() {
			var row []string
			t.Header, row = l.flatten("", v.Index(i))
			t.Rows = append(t.Rows, row)
		}
		l.Tables = append(l.Tables, t)
	case v.Kind() == reflect.Slice && v.Type().Elem().Kind() == reflect.Slice:
		t := sheet.Table{Name: name, Header: []string{"index", name}}
		for i := range v.Len() {
			t.Rows = append(t.Rows, []string{strconv.Itoa(i), l.text(v.Index(i))})
		}
		l.Tables = append(l.Tables, t)
	default:
		l.Facts = append(l.Facts, [2]string{name, l.text(v)})
	}
}

// addColumns adds a table if the members are equally long lists, and reports whether they are.
func (l *layout) addColumns(name string, columns []member) bool {
	if name == "" || len(columns) < 2 || slices.ContainsFunc(columns, func(m member) bool {
		return m.value.Kind() != reflect.Slice || m.value.Len() != columns[0].value.Len()
	}) {
		return false
	}
	t := sheet.Table{Name: name, Rows: make([][]string, columns[0].value.Len())}
	for _, m := range columns {
		t.Header = append(t.Header, m.name)
		for i := range t.Rows {
			t.Rows[i] = append(t.Rows[i], l.text(m.value.Index(i)))
		}
	}
	l.Tables = append(l.Tables, t)
	return true
}

// flatten returns the names and cells of one row.
func (l *layout) flatten(prefix string, v reflect.Value) (names, cells []string) {
	for _, f := range api.JSONFields(v.Type()) {
		switch value := v.FieldByIndex(f.Index); {
		case f.Tag.Get("table") == "-":
		case l.isSplit(f.Type):
			innerNames, inner := l.flatten(prefix+f.Name+".", value)
			names, cells = append(names, innerNames...), append(cells, inner...)
		default:
			names, cells = append(names, prefix+f.Name), append(cells, l.text(value))
		}
	}
	return names, cells
}

func (l *layout) text(v reflect.Value) string {
	switch v = indirect(v); {
	case !v.IsValid():
		return ""
	case v.CanFloat():
		return l.number(v.Float(), v.Type().Bits())
	case v.Kind() == reflect.Array && v.Len() == 2 && v.Index(0).CanFloat():
		return l.text(v.Index(0)) + " to " + l.text(v.Index(1))
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Array:
		cells := make([]string, v.Len())
		for i := range cells {
			cells[i] = l.text(v.Index(i))
		}
		return sheet.Row(cells)
	case l.rounded && v.Type() == estimate:
		e, _ := reflect.TypeAssert[numeric.Estimate](v)
		if e.Interval[0] == e.Interval[1] {
			return l.number(e.Mean, 64)
		}
		return l.number(e.Mean, 64) + " (" + l.text(reflect.ValueOf(e.Interval)) + ")"
	case isRecord(v.Type()):
		_, cells := l.flatten("", v)
		return strings.Join(cells, " ")
	}
	return fmt.Sprint(v.Interface())
}

func (l *layout) number(x float64, bits int) string {
	switch {
	case !l.rounded:
		return strconv.FormatFloat(x, 'g', -1, bits)
	case math.Abs(x) >= 100:
		return strconv.FormatFloat(math.Round(100*x)/100, 'f', -1, 64)
	}
	return strconv.FormatFloat(x, 'g', 4, 64)
}
