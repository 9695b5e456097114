package exercise

import (
	"reflect"
	"strings"
	"testing"
)

func codeOf(t testing.TB, name string, answers ...any) string {
	t.Helper()
	code, err := HandIn{name, "0123abcd", answers}.Code()
	if err != nil {
		t.Fatal(err)
	}
	return code
}

func TestCodeKeepsAnyName(t *testing.T) {
	answers := []any{[]any{"a.b", "é"}, nil, 3.5}
	for _, name := range []string{"A", "Zoë O’Neil-Smith Jr.", "王 小明", "a+b %41 _c_ CL1.x", "=1+1"} {
		code := codeOf(t, name, answers...)
		if h, err := ParseCode(code); err != nil || h.Name != name || !reflect.DeepEqual(h.Answers, answers) {
			t.Errorf("%s reads as %+v, %v", code, h, err)
		}
	}
	for _, name := range []string{" \n", strings.Repeat("x", MaxName+1)} {
		if _, err := (HandIn{Name: name}).Code(); err == nil {
			t.Errorf("the name %q was accepted", name)
		}
	}
}

func TestDamageIsNoticed(t *testing.T) {
	code := codeOf(t, "Student 1", []any{"Oak", "Willow"})
	want, _ := ParseCode(code)
	for i := range code {
		for _, damaged := range []string{code[:i], code[:i] + "7" + code[i+1:], code[:i] + code[i+1:]} {
			if h, err := ParseCode(damaged); err == nil && !reflect.DeepEqual(h, want) {
				t.Errorf("%s reads as %+v", damaged, h)
			}
		}
	}
	if h, err := ParseCode(code[:len(code)-9]); err == nil || h.Name != "Student 1" {
		t.Errorf("a code that is cut short reads as %+v, %v", h, err)
	}
}

func TestScanFindsCodesAsTheyArrive(t *testing.T) {
	a, b := codeOf(t, "A", []any{"Oak", "Willow"}), codeOf(t, "B", []any{"Elm"})
	for form, text := range map[string]string{
		"lines":     a + "\n" + b,
		"one line":  a + " " + b,
		"commas":    a + "," + b,
		"sentences": "Mine is " + a + ". And (" + b + ")!",
		"table":     "time;code\n1;\"" + a + "\"\n\n2;" + b + ";\n",
		"capitals":  strings.ToUpper(a + "\n" + b),
		"wrapped":   "> " + a[:9] + "\n> " + a[9:30] + "\n> " + a[30:] + "\n> Thanks\n" + b,
	} {
		entries, _ := Scan("x", text)
		if len(entries) != 2 || entries[0].Err != nil || entries[1].Err != nil || entries[0].Name != "A" || entries[1].Name != "B" {
			t.Errorf("%s: %+v", form, entries)
		}
	}
	entries, skipped := Scan("x", "name,code\nA,"+a[:20]+"\nC,forgot\nB,"+b+",late\n")
	if want := []string{"x, line 1: name,code", "x, line 3: C,forgot"}; !reflect.DeepEqual(skipped, want) {
		t.Errorf("skipped %q, want %q", skipped, want)
	}
	if len(entries) != 2 || entries[0].Err == nil || entries[0].Name != "A" || entries[1].Source != "x, line 4" {
		t.Errorf("entries %+v", entries)
	}
}

func FuzzScan(f *testing.F) {
	f.Add("x\n" + codeOf(f, "A", 1.0) + "\nCL1.%.\nCL2.")
	f.Fuzz(func(t *testing.T, text string) {
		entries, _ := Scan("x", text)
		if len(entries) == 0 {
			t.Fatal("a file was dropped")
		}
		for _, e := range entries {
			if e.Err == nil && e.Name == "" {
				t.Fatal("a hand-in without a name was accepted")
			}
		}
	})
}
