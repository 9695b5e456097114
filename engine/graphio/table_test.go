//go:build !core

package graphio

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"strings"
	"testing"
)

func textFile(name, text string) File { return File{name, []byte(text)} }

func gzipped(text string) string {
	var out bytes.Buffer
	z := gzip.NewWriter(&out)
	_, _ = z.Write([]byte(text))
	_ = z.Close()
	return out.String()
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("the error is %v, and should mention %q", err, part)
		}
	}
}

func TestText(t *testing.T) {
	for _, data := range []string{"é\nb\n", "\xef\xbb\xbfé\r\nb\r", "\xff\xfe\xe9\x00\r\x00\n\x00b\x00\n\x00", gzipped("é\rb\r\n")} {
		if text, err := Text(textFile("f", data)); text != "é\nb\n" || err != nil {
			t.Errorf("%q gives %q, %v", data, text, err)
		}
	}
	packed := gzipped(strings.Repeat("a b\n", 100))
	for data, cause := range map[string]string{
		"a\n\xe9b":             "line 2: the text is not in the UTF-8",
		"a\x00b\x00":           "UTF-16",
		packed[:len(packed)-9]: "cut short",
		"\xd0\xcf\x11\xe0":     ".xlsx",
		packed + strings.Repeat(" ", 2<<20) + "\x01\x00\x00\x40": "more than 1024 MB",
	} {
		_, err := Text(textFile("f", data))
		wantError(t, err, cause)
	}
}

// readChances reads a table of names and numbers as a lab would.
func readChances(file File) (string, error) {
	table, err := ReadTable(file, TableOptions{Names: []string{"source", "customer", "p"}})
	if err != nil {
		return "", err
	}
	columns, err := table.Columns([]string{"source"}, []string{"customer"}, []string{"p"})
	if err != nil {
		return "", err
	}
	out := ""
	for _, row := range table.Rows {
		p, err := table.Number(row, columns[2])
		if err != nil {
			return "", err
		}
		out += fmt.Sprintf("%s>%s=%v ", row.Cells[columns[0]], row.Cells[columns[1]], p)
	}
	return out, nil
}

func TestTablesAsPeopleSaveThem(t *testing.T) {
	for name, text := range map[string]string{
		"clean":        "source,customer,p\ntv,ann,0.5\nweb,bo,1234\n",
		"no header":    "tv,ann,0.5\nweb,bo,1234",
		"other names":  "channel,person,chance\ntv,ann,0.5\nweb,bo,1234",
		"reordered":    "P , Customer,SOURCE,note\n0.5,ann,tv,x\n\n,,\n1234, bo ,web\n",
		"German":       "sep=;\nsource;customer;p\ntv;ann;0,5\nweb;bo;1.234\n",
		"French":       "source;customer;p\ntv;ann;0,5\nweb;bo;1\u00a0234\n",
		"thousands":    "source,customer,p\ntv,ann,50%\nweb,bo,\"1,234.0\"\n",
		"title":        "Our survey, 2020\n\nMade by,me\nsource,customer,p,\ntv,ann,.5,\nweb,bo,1234,\nTotal,,1234.5\n",
		"title alone":  "Our survey\n\ntv\tann\t0.5\nweb\tbo\t1234\n",
		"spaces":       "# remark\ntv   ann 0,5\nweb\tbo 1234 # big\n",
		"pandas":       ",source,customer,p\n0,tv,ann,0.5\n1,web,bo,1234\n",
		"pandas, bare": ",0,1,2\n0,tv,ann,0.5\n1,web,bo,1234\n",
		"write.table":  "\"source\" \"customer\" \"p\"\n\"1\" \"tv\" \"ann\" 0.5\n\"2\" \"web\" \"bo\" 1234\n",
		"numpy":        "# p source customer\n5e-1 tv ann\n1.234e3 web bo\n",
		"Markdown":     "```\n| source | customer | p |\n|---|---|--:|\n| tv | ann | 0.5 |\n| web | bo | 1234 |\n```\n",
	} {
		if got, err := readChances(textFile("t.csv", text)); got != "tv>ann=0.5 web>bo=1234 " {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestTableErrors(t *testing.T) {
	for text, cause := range map[string]string{
		"":                    "empty",
		"source,customer,p\n": "no rows",
		"source,p\na,1":       "no column named customer",
		"source,customer,p\n\"a\nb\",c,1\nd,e,NaN": `t.csv, line 4: "NaN" in column "p" is not a number`,
		"source,customer,p\na,b,1\na,c,0,5":        "line 3: the row has 4 cells",
		"source,customer,p\na,b,\"1,234\"":         "may mean 1234 or 1.234",
		"source,customer,p\na,b,1\n\"a,c,1":        "line 3: a quote",
	} {
		_, err := readChances(textFile("t.csv", text))
		wantError(t, err, cause)
	}
}
